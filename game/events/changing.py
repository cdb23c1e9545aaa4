"""Changing an event under its lock, which comes after the players' and before the matches'."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from game.engine.errors import gettext_noop
from game.events.evening import Evening
from game.models import Act, Event, Member
from game.play.errors import RefusedError
from game.play.saving import store
from stats.players import lock_players


@contextmanager
def changing(event_id: str, *players: int | None) -> Iterator[Evening]:
    """Yields the event as it now stands. `players` are any who are to be seated or moved."""
    with transaction.atomic():
        lock_players(*players)
        event = Event.objects.select_for_update(no_key=True).filter(pk=event_id).first()
        if event is None:
            raise RefusedError(gettext_noop("the event has been deleted"))
        store(event, seq=event.seq + 1)
        yield Evening(event)


def players_at(event_id: str) -> list[int | None]:
    return list(Member.objects.filter(event=event_id).values_list("player", flat=True))


def check_going_on(evening: Evening) -> None:
    if evening.over:
        raise RefusedError(gettext_noop("the event is over"))


def note(evening: Evening, kind: Act.Kind, **details: object) -> None:
    evening.event.acts.create(kind=kind, details=details)
