"""Sums of a player's results."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, Self

from django.db.models import Count, Q, Sum

from stats.choices import GameMode, Opponent
from stats.models import Result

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


Records = dict[tuple[str, str], Record]
"""By mode and level."""


def record_of(player_id: int | None, mode: str, level: str) -> Record:
    results = Result.objects.filter(player=player_id, mode=mode, level=level)
    sums = results.aggregate(wins=WINS, losses=LOSSES)
    return Record(sums["wins"], sums["losses"])


def grid(records: Records) -> list[tuple[Opponent, list[tuple[GameMode, Record]]]]:
    """A row for each level with a cell for each mode, played or not."""
    return [
        (level, [(mode, records.get((mode, level), Record())) for mode in GameMode])
        for level in Opponent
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
        sums = results.values_list("mode", "level").annotate(wins=WINS, losses=LOSSES)
        rounds = results.aggregate(
            taken=Sum("rounds_won", default=0), dealt=Sum("rounds_played", default=0)
        )
        in_order = results.order_by("finished_at", "pk")
        runs = groupby(in_order.values_list("won", flat=True))
        return cls(
            records={(mode, level): Record(won, lost) for mode, level, won, lost in sums},
            rounds=Record(rounds["taken"], rounds["dealt"] - rounds["taken"]),
            streaks=[Streak(won, len(list(run))) for won, run in runs],
            recent=list(in_order.reverse()[:RECENT])[::-1],
        )

    @property
    def total(self) -> Record:
        records = self.records.values()
        return Record(sum(each.won for each in records), sum(each.lost for each in records))

    @property
    def best_streak(self) -> int:
        return max((streak.length for streak in self.streaks if streak.won), default=0)

    @property
    def strongest_beaten(self) -> Opponent | None:
        beaten = {level for (_mode, level), record in self.records.items() if record.won}
        levels = [level for level in Opponent if level in beaten - {Opponent.FRIEND}]
        return levels[-1] if levels else None
