"""Changing a match once and only once, by compare and swap on its `seq`."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db.models import Model, QuerySet

from game.live.announcing import announce
from game.models import Match
from game.play.errors import StaleError


def advance(match: Match, **changes: Any) -> None:
    """Give the match its next `seq`, unless someone else has since it was read."""
    changes["seq"] = match.seq + 1
    if not Match.objects.filter(pk=match.pk, seq=match.seq).update(**changes):
        raise StaleError
    assign(match, **changes)
    if match.policy.company:
        announce(match.pk, match.seq)


def on_latest(match_id: str, change: Callable[[Match], None]) -> Match:
    """Make a change that is never stale: if someone else gets there first, it is made afresh."""
    while match := Match.load(match_id):
        with suppress(StaleError):
            change(match)
            return match
    raise StaleError


def locked(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Always in one order, so that two writers cannot each wait for the other."""
    return matches.select_for_update(of=["self"]).order_by("pk")


def assign(row: Model, **values: Any) -> None:
    for name, value in values.items():
        setattr(row, name, value)


def store(row: Model, **values: Any) -> None:
    assign(row, **values)
    row.save(update_fields=list(values))
