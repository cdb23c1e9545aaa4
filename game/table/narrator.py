"""A round's moves in whole sentences, told to one seat."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.engine.moves import Event, Play, Stuck
from game.engine.rules import Rules
from game.table import words
from game.table.seating import SeatView

Wording = tuple[str, str]
"""A sentence about the reader, and the same about someone else."""

LED = gettext_noop("You led %(tile)s."), gettext_noop("%(name)s led %(tile)s.")
LED_FOR = (
    gettext_noop("You led %(tile)s for %(points)s."),
    gettext_noop("%(name)s led %(tile)s for %(points)s."),
)
PLAYED = gettext_noop("You played %(tile)s."), gettext_noop("%(name)s played %(tile)s.")
PLAYED_FOR = (
    gettext_noop("You played %(tile)s for %(points)s."),
    gettext_noop("%(name)s played %(tile)s for %(points)s."),
)
PLAYED_ON = (
    gettext_noop("You played %(tile)s on the %(number)s."),
    gettext_noop("%(name)s played %(tile)s on the %(number)s."),
)
PLAYED_ON_FOR = (
    gettext_noop("You played %(tile)s on the %(number)s for %(points)s."),
    gettext_noop("%(name)s played %(tile)s on the %(number)s for %(points)s."),
)
DREW = gettext_noop("You drew %(count)s."), gettext_noop("%(name)s drew %(count)s.")
DREW_LACKING = (
    gettext_noop("You drew %(count)s (no %(suits)s)."),
    gettext_noop("%(name)s drew %(count)s (no %(suits)s)."),
)
DREW_AND_PLAYED = (
    gettext_noop("You drew %(count)s and played %(tile)s."),
    gettext_noop("%(name)s drew %(count)s and played %(tile)s."),
)
DREW_AND_PLAYED_FOR = (
    gettext_noop("You drew %(count)s and played %(tile)s for %(points)s."),
    gettext_noop("%(name)s drew %(count)s and played %(tile)s for %(points)s."),
)
DREW_AND_PASSED = (
    gettext_noop("You drew %(count)s and passed."),
    gettext_noop("%(name)s drew %(count)s and passed."),
)
PASSED = gettext_noop("You passed."), gettext_noop("%(name)s passed.")
PASSED_LACKING = (
    gettext_noop("You passed (no %(suits)s)."),
    gettext_noop("%(name)s passed (no %(suits)s)."),
)


def runs(events: Sequence[Event]) -> list[tuple[Event, ...]]:
    """The events as they are told: one at a time, except that a seat's draws go together."""
    return [tuple(run) for _key, run in groupby(events, lambda event: (event.seat, event.move))]


@dataclass(frozen=True)
class Narrator:
    rules: Rules
    seats: tuple[SeatView, ...]
    you: int | None
    """The seat that is spoken to; None for a visitor."""
    stand_in_moves: frozenset[int] = frozenset()
    timed_out_moves: frozenset[int] = frozenset()

    def name(self, seat: int) -> str:
        return self.seats[seat].name

    def naming(self, sentence: str, **seats: int) -> dict[str, str]:
        """The words for a translated sentence's placeholders that stand for these seats."""
        return {
            key: _placed(view.mention, key, sentence) if view.mention else view.name
            for key, view in ((key, self.seats[seat]) for key, seat in seats.items())
        }

    @property
    def sides(self) -> list[int]:
        """In the order of their seats."""
        return list(dict.fromkeys(map(self.rules.side_of, self.clockwise)))

    @property
    def clockwise(self) -> list[int]:
        """The seat at the bottom of the screen, then the others round it."""
        return sorted(range(self.rules.players), key=lambda seat: self.seats[seat].spot.order)

    def is_yours(self, side: int) -> bool:
        return self.you is not None and side == self.rules.side_of(self.you)

    def side_name(self, side: int) -> str:
        if not self.rules.partners:
            return self.name(side)
        if self.you is not None:
            return _("Us") if self.is_yours(side) else _("Them")
        name, partner = map(self.name, self.rules.seats_of(side))
        return words.joined(_("%(name)s & %(partner)s") % {"name": name, "partner": partner})

    def say(self, seat: int, wording: Wording, **values: object) -> str:
        sentence = _(wording[seat != self.you])
        return sentence % {**self.naming(sentence, name=seat), **values}

    def say_of_last(self, events: Sequence[Event], wording: Wording, **values: object) -> str:
        """Of whoever made the last of these moves, who may have been a stand-in."""
        seat = events[-1].seat
        if len(events) - 1 not in self.stand_in_moves:
            return self.say(seat, wording, **values)
        mover = _("your stand-in") if seat == self.you else _("the stand-in for %(name)s")
        sentence = _(wording[1])
        name = _placed(mover % {"name": self.name(seat)}, "name", sentence)
        said = sentence % {"name": name, **values}
        late = _("Time ran out.") if len(events) - 1 in self.timed_out_moves else ""
        return f"{late} {said}".lstrip()

    def log(self, events: Sequence[Event]) -> list[tuple[bool, str]]:
        """Whether each run of moves is a play, and its words."""
        ends = accumulate(map(len, runs(events)))
        return [(isinstance(events[end - 1].move, Play), self.logged(events[:end])) for end in ends]

    def logged(self, events: Sequence[Event]) -> str:
        """The last play with its end, or the last pass or draws with what they gave away."""
        run = runs(events)[-1]
        event = run[0]
        if not isinstance(event.move, Play):
            wording = DREW_LACKING if event.move == Stuck.DRAW else PASSED_LACKING
            return self.say_of_last(events, wording, count=len(run), suits=words.suits(event.ends))
        if event.move.end is None:
            return self._play(events, LED, LED_FOR)
        return self._play(events, PLAYED_ON, PLAYED_ON_FOR, number=event.ends[event.move.end.order])

    def last_turn(self, events: Sequence[Event]) -> str:
        if not events:
            return ""
        last, *earlier = next(groupby(reversed(events), lambda event: event.seat))[1]
        draws = len(earlier)
        if last.move == Stuck.DRAW:
            return self.say_of_last(events, DREW, count=draws + 1)
        if last.move == Stuck.PASS:
            return self.say_of_last(events, DREW_AND_PASSED if draws else PASSED, count=draws)
        if draws:
            return self._play(events, DREW_AND_PLAYED, DREW_AND_PLAYED_FOR, count=draws)
        return self._play(events, *((PLAYED, PLAYED_FOR) if last.ends else (LED, LED_FOR)))

    def turns_since_yours(self, events: Sequence[Event]) -> list[str]:
        """Once round the table at most. The player's own is told if it scored or was not theirs."""
        turns = groupby(events, lambda event: event.seat)
        ends = list(accumulate(len(list(turn)) for _seat, turn in turns))[-self.rules.players :]
        since = max((end for end in ends if events[end - 1].seat == self.you), default=0)
        own_told = since and (events[since - 1].points or since - 1 in self.stand_in_moves)
        return [self.last_turn(events[:end]) for end in ends if end >= since + (not own_told)]

    def _play(
        self, events: Sequence[Event], plain: Wording, scoring: Wording, **values: object
    ) -> str:
        event = events[-1]
        tile = event.move.tile if isinstance(event.move, Play) else None
        wording = scoring if event.points else plain
        said = self.say_of_last(events, wording, tile=tile, points=event.points, **values)
        if not event.bonus:
            return said
        bonus = _(words.BONUSES[event.bonus].sentence) % {"bonus": event.bonus_points}
        return f"{said} {bonus}"


def _placed(mention: str, key: str, sentence: str) -> str:
    """With a capital, if its placeholder begins a sentence."""
    return capfirst(mention) if re.search(rf"(^|[.!?] )[¡¿]?%\({key}\)s", sentence) else mention
