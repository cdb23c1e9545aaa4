"""What one viewer sees. Every tile on a table's page comes from here, and none is secret."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.engine.board import Board
from game.engine.knowledge import lacking
from game.engine.moves import End, Move, Play, Stuck
from game.engine.outcome import Ending, Outcome, compared_seats, counted_seats
from game.engine.position import Position
from game.engine.round import RoundState
from game.engine.rules import Rules, Scores
from game.engine.tiles import NUMBERS, TILES, Hand, Tile, total_pips
from game.table import words
from game.table.drawing import DrawnLine, draw
from game.table.endings import MatchEnd, Summary, match_summary, round_summary
from game.table.hand import HeldTile, held_tiles
from game.table.narrator import Narrator
from game.table.seating import SeatView
from game.table.steps import Json, passers, steps_since


class Phase(StrEnum):
    YOUR_TURN = "your-turn"
    WAITING = "waiting"
    ROUND_OVER = "round-over"
    MATCH_OVER = "match-over"


class Advice(NamedTuple):
    """Words in place of the status, and the play to mark, if any."""

    text: str
    play: Play | None = None


class HandView(NamedTuple):
    number: int
    seat: SeatView
    size: int
    tiles: Hand | None
    """None while they are secret."""
    pips: int | None
    """None unless the round has ended, and pips decided its winner or its award."""
    counted: bool
    """Those pips go into the award."""
    compared: bool
    """They settled a block."""
    partner: bool
    led: bool
    on_turn: bool
    passed: bool
    mood: str
    """Of the result, which everyone can see."""

    @property
    def label(self) -> str:
        sentence = ngettext(
            "%(name)s holds %(size)s tile.", "%(name)s holds %(size)s tiles.", self.size
        )
        return sentence % {"name": self.seat.name, "size": self.size}


@dataclass(frozen=True)
class TableView:
    board: Board
    narrator: Narrator
    position: Position | None = None
    """The viewer's own tiles and moves. Someone with no seat has only the board."""
    number: int = 1
    """The round's."""
    seen: int | None = None
    """How many of the moves the viewer has been shown; None if not even the deal."""
    outcome: Outcome | None = None
    face_up: tuple[Hand, ...] | None = None
    """Everyone's tiles, once they are no secret."""
    match_end: MatchEnd | None = None
    advice: Advice | None = None

    @classmethod
    def of(
        cls,
        state: RoundState,
        narrator: Narrator,
        *,
        number: int = 1,
        seen: int | None = None,
        face_up: bool = False,
        match_end: MatchEnd | None = None,
    ) -> Self:
        """A round as the narrator's reader may see it."""
        position = None if narrator.you is None else state.position(narrator.you)
        return cls(
            board=state.board,
            narrator=narrator,
            position=replace(position, legal=()) if position and match_end else position,
            number=number,
            seen=seen,
            outcome=state.outcome,
            face_up=state.hands if state.outcome or match_end or face_up else None,
            match_end=match_end,
        )

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def legal(self) -> tuple[Move, ...]:
        return self.position.legal if self.position else ()

    @property
    def phase(self) -> Phase:
        if self.match_end:
            return Phase.MATCH_OVER
        if self.outcome:
            return Phase.ROUND_OVER
        return Phase.YOUR_TURN if self.legal else Phase.WAITING

    @cached_property
    def scores(self) -> Scores:
        return self.outcome.scores(self.board) if self.outcome else self.board.scores

    @property
    def sides(self) -> list[tuple[int, str, int]]:
        """Each side's number, name and score: the viewer's, then the others from left to right."""
        narrator = self.narrator
        return [(side, narrator.side_name(side), self.scores[side]) for side in narrator.sides]

    @cached_property
    def hands(self) -> list[HandView]:
        """The one at the bottom of the screen, then clockwise."""
        board, rules, outcome = self.board, self.rules, self.outcome
        order, tiles = self.narrator.clockwise, self.face_up or [None] * rules.players
        with_count = outcome is not None and (outcome.ending == Ending.BLOCKED or outcome.pips > 0)
        winner = outcome.winner if outcome else None
        counted = [] if winner is None else counted_seats(rules, winner)
        passed = [] if self.summary else passers(board)
        winners = self._winners
        return [
            HandView(
                number=number,
                seat=self.narrator.seats[number],
                size=board.hand_sizes[number],
                tiles=tiles[number],
                pips=total_pips(hand) if with_count and (hand := tiles[number]) else None,
                counted=number in counted,
                compared=number in self._compared,
                partner=number == rules.partner_of(order[0]),
                led=number == board.leader and rules.players > 2,
                on_turn=number == board.turn and not self.summary,
                passed=number in passed,
                mood="" if not winners else "cheer" if number in winners else "wince",
            )
            for number in order
        ]

    @property
    def _winners(self) -> Sequence[int]:
        if self.match_end:
            return self.match_end.winners
        winner = self.outcome.winner if self.outcome else None
        return [] if winner is None else self.rules.seats_of(self.rules.side_of(winner))

    @cached_property
    def _compared(self) -> list[int]:
        if not (self.outcome and self.face_up and self.outcome.ending == Ending.BLOCKED):
            return []
        pips = [total_pips(hand) for hand in self.face_up]
        return compared_seats(self.rules, pips, self.board.last_player or 0)

    @property
    def final_scores(self) -> list[int]:
        """The winners' first, as the result names them."""
        first = {self.rules.side_of(seat) for seat in self._winners}
        return [
            self.scores[side]
            for side in sorted(self.narrator.sides, key=lambda side: side not in first)
        ]

    def lacks(self, seat: int) -> tuple[int, ...]:
        """The numbers that everyone knows this seat to be without."""
        return lacking(self.board, seat)

    @cached_property
    def held(self) -> list[HeldTile]:
        return held_tiles(self.position) if self.position else []

    @cached_property
    def line(self) -> DrawnLine:
        return draw(self.board.line)

    def end_name(self, end: End) -> str:
        return words.end_name(end, self.board.line.ends[end.order])

    @property
    def has_boneyard(self) -> bool:
        return self.rules.players * self.rules.hand < len(TILES)

    @property
    def count(self) -> str:
        return words.count(self.board.line)

    @cached_property
    def stuck(self) -> Stuck | None:
        return next((move for move in self.legal if isinstance(move, Stuck)), None)

    @property
    def last_turn(self) -> str:
        return self.narrator.last_turn(self.board.events)

    @property
    def turns_since_yours(self) -> list[str]:
        return self.narrator.turns_since_yours(self.board.events)

    @property
    def prompt(self) -> str:
        if self.position and self.legal:
            return words.prompt(self.position)
        sentence = _("Waiting for %(name)s.")
        return sentence % self.narrator.naming(sentence, name=self.board.turn)

    @property
    def misfit(self) -> str:
        if self.summary:
            return _("The round is over.")
        return words.misfit(self.position) if self.position else ""

    @cached_property
    def summary(self) -> Summary | None:
        summary = None
        if self.outcome and self.face_up:
            pips = [total_pips(hand) for hand in self.face_up]
            summary = round_summary(self.narrator, self.board, self.outcome, pips)
        return match_summary(self.narrator, self.match_end, summary) if self.match_end else summary

    @property
    def title(self) -> str:
        if self.summary:
            return self.summary.heading
        return _("Your turn") if self.legal else _("Waiting")

    @cached_property
    def steps(self) -> Json:
        drawn: list[Tile | None] = [None] * len(self.board.events)
        if self.position:
            drawn = [tile for _event, tile in self.position.events_with_draws()]
        return steps_since(self.board, drawn, self.narrator, self.seen)

    @property
    def log(self) -> list[tuple[bool, str]]:
        """The round's moves: whether each is a play, and its words."""
        return self.narrator.log(self.board.events)

    @property
    def unseen(self) -> Hand:
        return self.position.unseen if self.position and not self.face_up else ()

    @property
    def unseen_by_number(self) -> list[tuple[int, int]]:
        unseen = self.unseen
        return [(number, sum(number in tile for tile in unseen)) for number in NUMBERS]
