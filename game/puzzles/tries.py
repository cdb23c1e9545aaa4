"""A player's first tries at puzzles, and the streak and the tally that follow from them."""

from datetime import date, timedelta
from typing import NamedTuple, Self

from django.db import transaction

from stats.models import PuzzleTry
from stats.players import hold_players

A_DAY = timedelta(days=1)


class PuzzleRecord(NamedTuple):
    solved: int
    tried: int
    streak: int
    best_streak: int

    @classmethod
    def of(cls, player: int | None, today: date) -> Self:
        if player is None:
            return cls(0, 0, 0, 0)
        own = PuzzleTry.objects.filter(player=player).order_by("day")
        tries, runs = own.values_list("day", "on_the_day", "solved"), dict[date, int]()
        for day, on_the_day, solved in tries:
            if day and on_the_day:
                runs[day] = runs.get(day - A_DAY, 0) + 1 if solved else 0
        # Yesterday's run stands until today's is tried. A traveller may have done tomorrow's.
        streak = runs.get(today + A_DAY, runs.get(today, runs.get(today - A_DAY, 0)))
        right = sum(solved for *_, solved in tries)
        return cls(right, len(tries), streak, max(runs.values(), default=0))


def first_try(player: int | None, number: int, day: date | None) -> PuzzleTry | None:
    """At the day's puzzle, whichever that was, or with no day at the numbered one."""
    tries = PuzzleTry.objects.filter(player=player, day=day)
    return (tries if day else tries.filter(number=number)).first() if player else None


@transaction.atomic
def record_try(attempt: PuzzleTry) -> PuzzleTry:
    """Keep it, unless the player has tried that puzzle before. Returns their first try."""
    hold_players(attempt.player_id)
    if earlier := first_try(attempt.player_id, attempt.number, attempt.day):
        if earlier.nudged and not attempt.nudged:
            earlier.nudged = False
            earlier.save(update_fields=["nudged"])
        return earlier
    attempt.save()
    return attempt


def hand_over_tries(guest: int, account: int) -> None:
    """Both are locked. Where both tried a puzzle, whichever came first is the first try."""
    both = PuzzleTry.objects.filter(player__in=[guest, account])
    latest_first = both.order_by("-tried_at").values_list("number", "day", "pk")
    firsts = {(number, day): pk for number, day, pk in latest_first}
    both.filter(pk__in={pk for *_, pk in latest_first} - set(firsts.values())).delete()
    both.update(player=account)
