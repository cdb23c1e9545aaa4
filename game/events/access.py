"""Finding an event, and whether the visitor may run it."""

from django.http import HttpRequest

from game.models import Event, Match, Seat
from stats.players import find_player


def organises(request: HttpRequest, event: Event) -> bool:
    return event.organisers.filter(player=find_player(request.user, request.session) or 0).exists()


def own_seat(request: HttpRequest, event: Event) -> Seat | None:
    """At a match of this event that is under way."""
    seats = Seat.objects.filter(player=find_player(request.user, request.session) or 0)
    playing = seats.filter(match__event_id=event.pk, match__state=Match.State.PLAYING)
    return playing.exclude(absence=Seat.Absence.LEFT).first() if event.online else None
