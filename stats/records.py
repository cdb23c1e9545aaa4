"""Sums of a player's results."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby, product
from typing import NamedTuple, Self

from django.db.models import Count, Q, Sum

from stats.choices import GameMode, Opponent, Seating
from stats.ladder import Ladder
from stats.models import Result

PLAIN = (GameMode.DRAW, GameMode.BLOCK, GameMode.FIVES)
RECENT = 20
WINS, LOSSES = Count("pk", Q(won=True)), Count("pk", Q(won=False))


class Record(NamedTuple):
    won: int = 0
    lost: int = 0

    @property
    def played(self) -> int:
        return self.won + self.lost

    @property
    def percent(self) -> int:
        """The share won, which is 0 only without a win and 100 only without a loss."""
        if not self.won or not self.lost:
            return 100 if self.won else 0
        return min(max(round(100 * self.won / self.played), 1), 99)


class Streak(NamedTuple):
    won: bool
    length: int


class Category(NamedTuple):
    """What a result is counted under."""

    mode: str
    opponent: str
    seating: str = Seating.TWO


Records = dict[Category, Record]
Grid = list[tuple[Opponent, list[tuple[GameMode, Record]]]]


class OtherTable(NamedTuple):
    mode: GameMode
    seating: Seating
    cells: list[tuple[Opponent, Record]]


class Standing(NamedTuple):
    """In one game, at any table and against anyone."""

    mode: GameMode
    record: Record
    ladder: Ladder


def _added(records: Collection[Record]) -> Record:
    return Record(sum(each.won for each in records), sum(each.lost for each in records))


def record_of(player: int | None, mode: str, opponent: str, seating: str) -> Record:
    results = Result.objects.filter(player=player, mode=mode, opponent=opponent, seating=seating)
    sums = results.aggregate(wins=WINS, losses=LOSSES)
    return Record(sums["wins"], sums["losses"])


def grid(records: Records) -> Grid:
    """The plain games for two: a row for each level with a cell for each game, played or not."""
    return [
        (level, [(mode, records.get(Category(mode, level), Record())) for mode in PLAIN])
        for level in Opponent
    ]


def beyond_grid(records: Records) -> list[OtherTable]:
    """A row for every other game and seating that has been played, with a cell for each level."""
    played = {(under.mode, under.seating) for under in records} - set(product(PLAIN, [Seating.TWO]))
    return [
        OtherTable(
            mode,
            seating,
            [(level, records.get(Category(mode, level, seating), Record())) for level in Opponent],
        )
        for mode, seating in product(GameMode, Seating)
        if (mode, seating) in played
    ]


@dataclass(frozen=True)
class Career:
    """All that the stats page shows, read in four queries however long it is."""

    records: Records
    rounds: Record
    streaks: list[Streak]
    """Oldest first, as `recent` is."""
    recent: list[Result]

    @classmethod
    def of(cls, player_id: int | None) -> Self:
        results = Result.objects.filter(player=player_id)
        sums = results.values_list(*Category._fields).annotate(wins=WINS, losses=LOSSES)
        rounds = results.aggregate(
            taken=Sum("rounds_won", default=0), dealt=Sum("rounds_played", default=0)
        )
        in_order = results.order_by("finished_at", "pk")
        runs = groupby(in_order.values_list("won", flat=True))
        return cls(
            records={Category(*under): Record(won, lost) for *under, won, lost in sums},
            rounds=Record(rounds["taken"], rounds["dealt"] - rounds["taken"]),
            streaks=[Streak(won, len(list(run))) for won, run in runs],
            recent=list(in_order.reverse()[:RECENT])[::-1],
        )

    @property
    def total(self) -> Record:
        return _added(self.records.values())

    @property
    def games(self) -> list[Standing]:
        """Every named game, the most played first."""
        named = (self._standing(mode) for mode in GameMode if mode != GameMode.CUSTOM)
        return sorted(named, key=lambda game: -game.record.played)

    def _standing(self, mode: GameMode) -> Standing:
        own = {under: record for under, record in self.records.items() if under.mode == mode}
        beaten = (under.opponent for under, record in own.items() if record.won)
        return Standing(mode, _added(own.values()), Ladder.after(beaten))

    @property
    def best_streak(self) -> int:
        return max((streak.length for streak in self.streaks if streak.won), default=0)

    @property
    def has_faced_computer(self) -> bool:
        return any(under.opponent != Opponent.FRIEND for under in self.records)

    @property
    def strongest_beaten(self) -> Opponent | None:
        beaten = {under.opponent for under, record in self.records.items() if record.won}
        levels = [level for level in Opponent if level in beaten - {Opponent.FRIEND}]
        return levels[-1] if levels else None
