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
from stats.players import browser_mark, enrol_player

# A form sent again after this long, or after a move, is asking for another match.
SECOND_TAP = timedelta(minutes=1)


def start_once(request: HttpRequest, choice: Choice) -> Match:
    player = enrol_player(request)
    if token := request.POST.get("token"):
        match_id = _match_id(browser_mark(request), token, choice)
        if not Match.objects.filter(pk=match_id).exists():
            with suppress(IntegrityError):
                return _start(player, choice, match_id)
        just_started = Match.of(player).filter(seq=0, created_at__gt=timezone.now() - SECOND_TAP)
        if match := just_started.filter(pk=match_id).first():
            return match
    return _start(player, choice)


def _start(player: int, choice: Choice, match_id: str = "") -> Match:
    return start(player, choice.mode, choice.rules, levels_of(choice.others), match_id)


def _match_id(*form: object) -> str:
    digest = salted_hmac("match id", repr(form), algorithm="sha256").digest()
    return "".join(MATCH_ID_LETTERS[byte % len(MATCH_ID_LETTERS)] for byte in digest[:16])
