"""One match for one form, however many times it is sent.

The form's token decides the match's id, so the database itself refuses a second match.
"""

from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError
from django.http import HttpRequest
from django.utils import timezone

from game.choosing.forms import Choice, MatchForm, levels_of
from game.models import Match
from game.models.match import ANYONE, id_for
from game.play import pairing
from game.play.errors import RefusedError
from game.play.naming import rename
from game.play.starting import start
from game.table.words import refusal
from stats.players import browser_mark, enrol_player, name_guest

# A form sent again after this long, or after a move, is asking for another match.
SECOND_TAP = timedelta(minutes=1)


def sit_down(request: HttpRequest, form: MatchForm) -> Match | None:
    """None if the player may not sit at a public table, and then the form says why."""
    player, choice = enrol_player(request), form.choice
    if ANYONE not in choice.others:
        return _start_once(request, player, choice)
    nickname = form.cleaned_data["nickname"] if "nickname" in form.data else None
    if nickname is not None:
        name_guest(player, nickname)
    try:
        table = pairing.ask(player, choice.mode, choice.rules, choice.others, choice.clock)
        # Someone who asks again already has their seat, perhaps under another name.
        if (seat := table.seat_of(player)) and nickname not in {None, seat.name}:
            rename(table.pk, player)
    except RefusedError as error:
        form.add_error(None, refusal(error))
        return None
    return table


def _start_once(request: HttpRequest, player: int, choice: Choice) -> Match:
    if token := request.POST.get("token"):
        match_id = id_for(browser_mark(request), token, choice)
        if not Match.objects.filter(pk=match_id).exists():
            with suppress(IntegrityError):
                return _start(player, choice, match_id)
        just_started = Match.of(player).filter(seq=0, created_at__gt=timezone.now() - SECOND_TAP)
        if match := just_started.filter(pk=match_id).first():
            return match
    return _start(player, choice)


def _start(player: int, choice: Choice, match_id: str = "") -> Match:
    mode, rules, others, clock, watch = choice
    return start(player, mode, rules, levels_of(others), match_id, clock=clock, watch=watch)
