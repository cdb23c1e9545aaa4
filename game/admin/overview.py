"""The figures on the admin's first page."""

from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from django import template
from django.db.models import Count, DateField
from django.db.models.functions import Cast
from django.utils import timezone

from game.models import Match
from stats.choices import GameMode, Opponent
from stats.records import PLAIN, Category, Record, beyond_grid, grid

register = template.Library()

DAYS = 14


class Day(NamedTuple):
    start: datetime
    end: datetime
    matches: int


@register.inclusion_tag("admin/matches_per_day.html")
def matches_per_day() -> dict[str, Any]:
    today = datetime.combine(timezone.now().date(), time(), UTC)
    starts = [today - timedelta(days=back) for back in range(DAYS)]
    # SQLite would run TruncDate in Python, once a row.
    days = Match.objects.filter(created_at__gte=starts[-1]).values_list(
        Cast("created_at", DateField())
    )
    counts: dict[date, int] = dict(days.annotate(Count("created_at")))
    return {
        "days": [
            Day(start, start + timedelta(days=1), counts.get(start.date(), 0)) for start in starts
        ],
        "busiest": max(counts.values(), default=1),
    }


@register.inclusion_tag("admin/wins_by_level.html", takes_context=True)
def wins_by_level(context: template.Context) -> dict[str, Any]:
    sums = Match.objects.values_list("winner", "mode", "custom", "seating", "opponent")
    won, lost = Counter[Category](), Counter[Category]()
    for winner, mode, custom, seating, level, count in sums.annotate(count=Count("*")):
        if winner is not None and level != Opponent.FRIEND:
            # Against computers, the people are all on side 0.
            tally = lost if winner else won
            tally[Category(GameMode.CUSTOM if custom else mode, level, seating)] += count
    records = {under: Record(won[under], lost[under]) for under in won + lost}
    return {
        "modes": PLAIN,
        "grid": [row for row in grid(records) if row[0] != Opponent.FRIEND],
        "levels": [level for level in Opponent if level != Opponent.FRIEND],
        "others": beyond_grid(records),
        "perms": context["perms"],
    }
