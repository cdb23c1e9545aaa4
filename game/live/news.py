"""What an open table wants to know, over its socket or by polling."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.utils import timezone

from game.models import Seat

# Longer than the slowest polling.
FRESH = timedelta(seconds=8)


@dataclass
class News:
    seq: int = 0
    said: list[dict[str, Any]] = field(default_factory=list)
    """The reactions of the last moments."""
    seat_ids: dict[int, int] = field(default_factory=dict)
    """By player. Nobody else is told."""
    watchers: int | None = None
    """None where nobody may watch."""

    @property
    def message(self) -> dict[str, Any]:
        parts = {"seq": self.seq, "said": self.said or None, "watchers": self.watchers}
        return {key: value for key, value in parts.items() if value is not None}


def news_of(match_ids: Collection[str]) -> defaultdict[str, News]:
    """In one query. A match that is gone has no seats."""
    found, lately = defaultdict[str, News](News), timezone.now() - FRESH
    seats = Seat.objects.filter(match__in=match_ids, player__isnull=False).values_list(
        *("match", "match__seq", "match__watchers"),
        *("pk", "player", "number", "reaction__phrase", "reaction__said_at"),
    )
    for match_id, seq, watchers, seat_id, player, number, phrase, said_at in seats:
        news = found[match_id]
        news.seq, news.watchers, news.seat_ids[player] = seq, watchers, seat_id
        if said_at and said_at > lately:
            news.said.append({"seat": number, "reaction": phrase, "at": said_at.timestamp()})
    return found
