"""How many browsers are watching each match, whichever processes they reach."""

from collections import Counter
from datetime import timedelta

from django.utils import timezone

from game.models import Match, Watcher

# Longer than a watching page ever waits between two requests, with the wait to be stored.
GONE_AFTER = timedelta(seconds=12)
MOST_NOTED = 2000

noted: set[tuple[str, str]] = set()
"""The matches and browsers that have reached this process since it last counted."""


def note_watcher(match_id: str, browser: str) -> None:
    if len(noted) < MOST_NOTED:
        noted.add((match_id, browser))


def count_watchers() -> None:
    """The count leaves `seq` alone, so it makes nobody's move stale."""
    now, arrived = timezone.now(), noted.copy()
    noted.difference_update(arrived)
    Watcher.objects.bulk_create(
        # Sorted, so that two processes lock these rows in one order.
        [
            Watcher(match_id=match, browser=browser, seen_at=now)
            for match, browser in sorted(arrived)
        ],
        update_conflicts=True,
        unique_fields=["match_id", "browser"],
        update_fields=["seen_at"],
    )
    rows = list(Watcher.objects.values_list("match_id", "seen_at"))
    watching = Counter(match for match, seen_at in rows if now - seen_at < GONE_AFTER)
    watched = Match.objects.filter(pk__in={match for match, _seen_at in rows})
    for match, stored in watched.values_list("pk", "watchers"):
        if stored != watching[match]:
            Match.objects.filter(pk=match).update(watchers=watching[match])
    if watching.total() < len(rows):
        Watcher.objects.filter(seen_at__lte=now - GONE_AFTER).delete()
