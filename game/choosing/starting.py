"""One match for one form, however many times it is sent.

The form's token decides the match's id, so the database itself refuses a second match.
"""

from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from game.choosing.forms import Choice, levels_of
from game.models import Match
from game.models.match import MATCH_ID_LETTERS
from game.play.starting import start
from stats.players import GUEST, browser_mark, enrol_player, find_player, resume_guest

# A form sent again after this long, or after a move, is asking for another match.
SECOND_TAP = timedelta(minutes=1)


def start_once(request: HttpRequest, choice: Choice) -> Match:
    if token := request.POST.get("token"):
        newcomer = not request.user.is_authenticated and GUEST not in request.session
        match_id = _match_id(browser_mark(request), token, choice)
        if not Match.objects.filter(pk=match_id).exists():
            with suppress(IntegrityError):
                return _start(request, choice, match_id)
        if match := _just_started(request, match_id, newcomer):
            return match
    return _start(request, choice)


def _start(request: HttpRequest, choice: Choice, match_id: str = "") -> Match:
    return start(
        enrol_player(request), choice.mode, choice.rules, levels_of(choice.others), match_id
    )


def _match_id(*form: object) -> str:
    digest = salted_hmac("match id", repr(form), algorithm="sha256").digest()
    return "".join(MATCH_ID_LETTERS[byte % len(MATCH_ID_LETTERS)] for byte in digest[:16])


def _just_started(request: HttpRequest, match_id: str, newcomer: bool) -> Match | None:
    untouched = Match.objects.filter(seq=0, created_at__gt=timezone.now() - SECOND_TAP)
    match = untouched.filter(pk=match_id).first()
    if match is None:
        return None
    host = match.all_seats[0].player
    if newcomer and host and not host.user_id:
        resume_guest(request, host)
    return match if match.seat_of(find_player(request.user, request.session)) else None
