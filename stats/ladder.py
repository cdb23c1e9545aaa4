"""Each game's four rungs, from Easy to Expert. A win takes its level's rung, and any below."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Subquery

from stats.characters import CAST, Character
from stats.choices import GameMode
from stats.models import Result

RUNGS = [characters[0] for characters in CAST.values()]


class Ladder(NamedTuple):
    taken: int = 0

    @property
    def next(self) -> Character | None:
        return RUNGS[self.taken] if self.taken < len(RUNGS) else None

    @classmethod
    def after(cls, beaten: Iterable[str]) -> "Ladder":
        levels = set(beaten)
        heights = (number for number, level in enumerate(CAST, 1) if level in levels)
        return cls(max(heights, default=0))


def ladders(player: int | None) -> dict[str, Ladder]:
    wins = Result.objects.filter(player=player or 0, won=True).values_list("mode", "opponent")
    beaten = list(wins.distinct()) if player else []
    return {
        mode: Ladder.after([level for game, level in beaten if game == mode]) for mode in GameMode
    }


def rung_taken(player: int | None, match_id: str, mode: str) -> Ladder | None:
    """The ladder after this match, if winning it was a step up."""
    wins = Result.objects.filter(player=player, mode=mode, won=True).exclude(mode=GameMode.CUSTOM)
    then = Subquery(wins.filter(match_id=match_id).values("finished_at"))
    so_far = wins.filter(finished_at__lte=then)
    levels = so_far.values_list("opponent", flat=True).distinct()
    before, after = Ladder.after(levels.exclude(match_id=match_id)), Ladder.after(levels)
    return after if after > before else None
