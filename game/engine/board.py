"""All that everyone at the table can see of a round, and the rules for one move on it."""

from dataclasses import dataclass, field
from typing import Self

from game.engine.errors import IllegalMoveError, gettext_noop
from game.engine.line import Line
from game.engine.moves import Bonus, Event, Move, Play, Stuck
from game.engine.rules import Rules, Scores
from game.engine.tiles import TILES, Hand, highest


@dataclass(frozen=True, slots=True)
class Board:
    rules: Rules
    start_scores: Scores
    leader: int
    forced_lead: bool
    """The leader holds the highest tile that was dealt, and must lead it."""
    turn: int
    scores: Scores
    """With this round's plays counted, and no award."""
    hand_sizes: tuple[int, ...]
    boneyard_size: int
    line: Line
    events: tuple[Event, ...] = ()
    last_player: int | None = None
    """The seat that laid the last tile."""
    before: "Board | None" = field(default=None, compare=False, repr=False)

    @classmethod
    def start(cls, rules: Rules, scores: Scores, leader: int, *, forced_lead: bool) -> Self:
        sizes = (rules.hand,) * rules.players
        boneyard, line = len(TILES) - sum(sizes), Line(rules.spinner)
        return cls(rules, scores, leader, forced_lead, leader, scores, sizes, boneyard, line)

    @property
    def can_draw(self) -> bool:
        return self.rules.draw and self.boneyard_size > 0

    @property
    def bonus(self) -> tuple[Bonus | None, int]:
        """The bonus that any play earns on this turn, and its points."""
        rules = self.rules
        if rules.all_pass and self.last_player == self.turn:
            return Bonus.ALL_PASS, rules.all_pass
        only_lead = len(self.line.laid) == 1
        if rules.opening_pass and only_lead and self.turn == rules.partner_of(self.leader):
            return Bonus.OPENING_PASS, rules.opening_pass
        return None, 0

    def points(self, play: Play) -> int:
        """What a play would earn on this turn."""
        _, bonus_points = self.bonus
        return self.rules.points(self.line.after(play).count) + bonus_points

    def legal(self, hand: Hand) -> tuple[Move, ...]:
        """A player who can play must; one who cannot draws if the rules and the boneyard allow."""
        if self.forced_lead and not self.events:
            return (Play(highest(hand)),)
        return self.line.plays(hand) or (Stuck.DRAW if self.can_draw else Stuck.PASS,)

    def after(self, move: Move, hand: Hand | None = None) -> "Board":
        """Given the mover's hand, this also refuses what only that hand can show to be wrong."""
        if isinstance(move, Play):
            self._check_play(move, hand)
        else:
            self._check_stuck(move, hand)
        rules, seat, line, scores = self.rules, self.turn, self.line, self.scores
        sizes, last_player = list(self.hand_sizes), self.last_player
        event, drawn = Event(seat, move, line.ends), move == Stuck.DRAW
        if isinstance(move, Play):
            line, last_player = line.after(move), seat
            sizes[seat] -= 1
            bonus, bonus_points = self.bonus
            if points := rules.points(line.count) + bonus_points:
                event = event._replace(points=points, bonus=bonus, bonus_points=bonus_points)
                scores = rules.with_points(scores, seat, points)
        sizes[seat] += drawn
        return Board(
            rules,
            self.start_scores,
            self.leader,
            self.forced_lead,
            seat if drawn else rules.seat_after(seat),
            scores,
            tuple(sizes),
            self.boneyard_size - drawn,
            line,
            (*self.events, event),
            last_player,
            self,
        )

    def history(self) -> list["Board"]:
        """The board as dealt, then as it stood after each move."""
        return [*self.before.history(), self] if self.before else [self]

    def _check_play(self, play: Play, hand: Hand | None) -> None:
        tile = play.tile
        if hand is None or tile not in hand:
            if any(laid.tile == tile for laid in self.line.laid):
                raise IllegalMoveError(gettext_noop("%(tile)s is already on the table"), tile=tile)
            if hand is not None:
                # One wording wherever a hidden tile lies, so that a refusal gives nothing away.
                raise IllegalMoveError(gettext_noop("%(tile)s is not in the hand"), tile=tile)
        elif self.forced_lead and not self.events and tile != highest(hand):
            raise IllegalMoveError(gettext_noop("%(tile)s must be led"), tile=highest(hand))

    def _check_stuck(self, move: Stuck, hand: Hand | None) -> None:
        if move == Stuck.DRAW and not self.rules.draw:
            raise IllegalMoveError(gettext_noop("nobody draws in this game"))
        if hand and isinstance(due := self.legal(hand)[0], Play):
            raise IllegalMoveError(
                gettext_noop("%(tile)s can be played, so there is no drawing or passing"),
                tile=due.tile,
            )
        if not self.events:
            raise IllegalMoveError(gettext_noop("the leader must lay a tile"))
        if move == Stuck.DRAW and not self.can_draw:
            raise IllegalMoveError(gettext_noop("the boneyard is empty"))
        if move == Stuck.PASS and self.can_draw:
            raise IllegalMoveError(gettext_noop("there is no passing while the boneyard has tiles"))
        # Everyone else has passed since this seat's own tile, so a block came before this.
        if move == Stuck.PASS and self.last_player == self.turn:
            raise IllegalMoveError(gettext_noop("the round is over"))
