"""Table talk. A reaction leaves the match's `seq` alone, so it makes nobody's move stale."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from game.engine.errors import gettext_noop
from game.live.announcing import announce_talk
from game.models import Match, Reaction, Seat
from game.play.errors import RefusedError, StaleError
from game.play.saving import locked

PAUSE = timedelta(seconds=3)


@transaction.atomic
def react(seat: Seat, phrase: Reaction.Phrase) -> None:
    if not locked(Match.objects.filter(pk=seat.match_id)).exists():
        raise StaleError
    now = timezone.now()
    if Reaction.objects.filter(seat=seat, said_at__gt=now - PAUSE).exists():
        raise RefusedError(gettext_noop("wait a moment before you say more"))
    Reaction(seat=seat, phrase=phrase, said_at=now).save()
    announce_talk(seat.match_id)
