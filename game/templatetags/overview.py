"""The figures on the admin's first page."""

from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from itertools import product
from typing import Any, NamedTuple

from django import template
from django.db.models import Count, DateField
from django.db.models.functions import Cast
from django.utils import timezone

from game.models import Match
from stats.choices import GameMode, Opponent
from stats.records import Record, Records, grid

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
    sums = Match.objects.values_list("winner", "mode", "level").annotate(count=Count("*"))
    wins = Counter({(seat, mode, level): count for seat, mode, level, count in sums})
    records: Records = {
        game: Record(wins[0, *game], wins[1, *game]) for game in product(GameMode, Opponent)
    }
    rows = [row for row in grid(records) if row[0] != Opponent.FRIEND]
    return {"modes": list(GameMode), "grid": rows, "perms": context["perms"]}
