"""One round, from the deal to its outcome. A move returns a new round or raises."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

from game.engine.deal import Deal
from game.engine.errors import IllegalMoveError, gettext_noop
from game.engine.line import Line
from game.engine.moves import Event, Move, Play, Stuck
from game.engine.position import Position, Scores, legal_moves, with_points
from game.engine.rules import Rules
from game.engine.tiles import HAND_SIZE, Tile, total_pips

Hands = tuple[tuple[Tile, ...], tuple[Tile, ...]]


class Ending(StrEnum):
    OUT = "out"
    BLOCKED = "blocked"
    TARGET = "target"


class Outcome(NamedTuple):
    ending: Ending
    winner: int | None
    award: int = 0


@dataclass(frozen=True, slots=True)
class Round:
    rules: Rules
    deal: Deal
    start_scores: Scores
    leader: int
    forced_lead: Tile | None
    hands: Hands
    boneyard: tuple[Tile, ...]
    turn: int
    scores: Scores
    line: Line
    events: tuple[Event, ...] = ()
    outcome: Outcome | None = None

    @classmethod
    def start(
        cls, rules: Rules, deal: Deal, scores: Scores = (0, 0), last_winner: int | None = None
    ) -> Self:
        """The last round's winner leads any tile; without one, the highest tile must be led."""
        hands = (deal[:HAND_SIZE], deal[HAND_SIZE : 2 * HAND_SIZE])
        forced, leader = None, last_winner
        if leader is None:
            forced = max(hands[0] + hands[1], key=lambda tile: tile.lead_rank)
            leader = int(forced in hands[1])
        boneyard = deal[2 * HAND_SIZE :]
        return cls(rules, deal, scores, leader, forced, hands, boneyard, leader, scores, Line())

    @property
    def match_winner(self) -> int | None:
        best = max(self.scores)
        return self.scores.index(best) if best >= self.rules.target else None

    @property
    def legal(self) -> tuple[Move, ...]:
        if self.outcome:
            return ()
        if self.forced_lead and not self.events:
            return (Play(self.forced_lead),)
        return legal_moves(self.rules, self.line, self.hands[self.turn], len(self.boneyard))

    def after(self, move: Move) -> Self:
        if self.outcome:
            raise IllegalMoveError(gettext_noop("the round is over"))
        moved = self._after_play(move) if isinstance(move, Play) else self._after_stuck(move)
        outcome = moved._find_outcome(self.turn)
        if outcome is None:
            return moved
        scores = with_points(moved.scores, outcome.winner or 0, outcome.award)
        return replace(moved, outcome=outcome, scores=scores)

    def following(self, deal: Deal) -> Self:
        """The next round of the same match."""
        if self.match_winner is not None:
            raise IllegalMoveError(gettext_noop("the match is over"))
        if self.outcome is None:
            raise IllegalMoveError(gettext_noop("the last round is not over yet"))
        return self.start(self.rules, deal, self.scores, self.outcome.winner)

    def history(self) -> Iterator[Self]:
        """The round as dealt, then as it stood after each move."""
        last_winner = None if self.forced_lead else self.leader
        state = self.start(self.rules, self.deal, self.start_scores, last_winner)
        yield state
        for event in self.events:
            state = state.after(event.move)
            yield state

    def position(self, seat: int) -> Position:
        return Position(
            rules=self.rules,
            start_scores=self.start_scores,
            seat=seat,
            leader=self.leader,
            forced_lead=self.forced_lead is not None,
            dealt=self.deal[seat * HAND_SIZE : (seat + 1) * HAND_SIZE],
            events=tuple(
                event._replace(drawn=None) if event.drawn and event.seat != seat else event
                for event in self.events
            ),
            hand=self.hands[seat],
            line=self.line,
            legal=self.legal if seat == self.turn else (),
        )

    def _after_play(self, play: Play) -> Self:
        hand = self.hands[self.turn]
        if play.tile not in hand:
            # One wording wherever a hidden tile lies, so that a refusal gives nothing away.
            played = any(laid.tile == play.tile for laid in self.line.laid)
            raise IllegalMoveError(
                gettext_noop("%(tile)s is already on the table")
                if played
                else gettext_noop("%(tile)s is not in the hand"),
                tile=play.tile,
            )
        if self.forced_lead and not self.events and play.tile != self.forced_lead:
            raise IllegalMoveError(gettext_noop("%(tile)s must be led"), tile=self.forced_lead)
        line = self.line.after(play)
        points = self.rules.points(line.count)
        return replace(
            self,
            hands=self._holding(tuple(tile for tile in hand if tile != play.tile)),
            line=line,
            turn=1 - self.turn,
            scores=with_points(self.scores, self.turn, points),
            events=(*self.events, Event(self.turn, play, self.line.ends, points)),
        )

    def _after_stuck(self, move: Stuck) -> Self:
        self._check_stuck(move)
        event = Event(self.turn, move, self.line.ends)
        if move == Stuck.PASS:
            return replace(self, turn=1 - self.turn, events=(*self.events, event))
        drawn = self.boneyard[0]
        return replace(
            self,
            hands=self._holding((*self.hands[self.turn], drawn)),
            boneyard=self.boneyard[1:],
            events=(*self.events, event._replace(drawn=drawn)),
        )

    def _check_stuck(self, move: Stuck) -> None:
        if move == Stuck.DRAW and not self.rules.draws:
            raise IllegalMoveError(gettext_noop("nobody draws in this game"))
        due = self.legal[0]
        if isinstance(due, Play):
            raise IllegalMoveError(
                gettext_noop("%(tile)s can be played, so there is no drawing or passing"),
                tile=due.tile,
            )
        if move != due:
            raise IllegalMoveError(
                gettext_noop("the boneyard is empty")
                if move == Stuck.DRAW
                else gettext_noop("there is no passing while the boneyard has tiles")
            )

    def _holding(self, hand: tuple[Tile, ...]) -> Hands:
        return (self.hands[0], hand) if self.turn else (hand, self.hands[1])

    def _find_outcome(self, mover: int) -> Outcome | None:
        if self.scores[mover] >= self.rules.target:
            return Outcome(Ending.TARGET, mover)
        if not self.hands[mover]:
            return Outcome(Ending.OUT, mover, self.rules.award(total_pips(self.hands[1 - mover])))
        if (self.rules.draws and self.boneyard) or self.line.fits(self.hands[0] + self.hands[1]):
            return None
        pips = [total_pips(hand) for hand in self.hands]
        if pips[0] == pips[1]:
            return Outcome(Ending.BLOCKED, None)
        return Outcome(Ending.BLOCKED, pips.index(min(pips)), self.rules.award(max(pips)))
