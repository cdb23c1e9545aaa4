"""Making an event, and what an entrant or a helper does with a link."""

from contextlib import suppress
from http import HTTPStatus

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from game.engine.errors import DominoesError
from game.engine.games import GAMES
from game.engine.rules import RANGES
from game.events import entering
from game.events.access import own_seat
from game.events.forms import EventForm, complaint
from game.events.pages import render_event
from game.models import Event, Member, Organiser, new_match_id
from game.models.match import id_for
from game.play.errors import RefusedError
from game.table.rule_wording import WORDING
from game.table.words import refusal
from game.web.limits import EVERY_METHOD, rate_limit
from game.web.requests import whole_number
from stats.choices import GameMode
from stats.names import tidy
from stats.players import browser_mark, enrol_player, find_player, hold_players

FIRST_PICKS = {"mode": "latin", "stages": 4, "pairing": "swiss", "tiles": "online", "clock": 30}
MOST_LISTED = 20


def status_of(error: DominoesError) -> HTTPStatus:
    return HTTPStatus.CONFLICT if isinstance(error, RefusedError) else HTTPStatus.BAD_REQUEST


@rate_limit("events")
@never_cache
@require_http_methods(EVERY_METHOD)
def make(request: HttpRequest) -> HttpResponse:
    form, posted = EventForm(request.POST), request.method == "POST"
    if posted and form.is_valid():
        return redirect(_store(request, form.event))
    like = Event.objects.filter(pk=request.GET.get("like", "")).first()
    player = find_player(request.user, request.session) or 0
    own = Q(pk__in=Organiser.objects.filter(player=player).values("event"))
    own |= Q(pk__in=Member.objects.filter(player=player).values("event"))
    picks = request.POST if posted else EventForm.like(like) if like else FIRST_PICKS
    context = {
        "picks": picks,
        "changed": any(picks.get(name) for name in ("seating", *WORDING)),
        "games": list(map(GameMode, GAMES)),
        "wordings": WORDING,
        "ranges": RANGES,
        "notice": complaint(form) if posted else "",
        "form": form,
        "own": Event.objects.filter(own).order_by("-created_at")[:MOST_LISTED],
    }
    return render(request, "events/make.html", context, status=400 if posted else 200)


def _store(request: HttpRequest, event: Event) -> Event:
    """A form that is sent twice makes one event."""
    player, sent = enrol_player(request), sorted(request.POST.lists())
    fields = [each for each in sent if each[0] != "csrfmiddlewaretoken"]
    event.pk = id_for(browser_mark(request), fields) if "token" in request.POST else new_match_id()
    with suppress(IntegrityError), transaction.atomic():
        hold_players(player)
        event.save(force_insert=True)
        event.organisers.create(player_id=player)
    return event


@rate_limit("matches")
@require_POST
def join(request: HttpRequest, event_id: str) -> HttpResponse:
    event, asked = get_object_or_404(Event, pk=event_id), request.POST.get("entrant", "").strip()
    partner = (whole_number(asked) or 0) if asked else None
    try:
        entering.join(event_id, enrol_player(request), tidy(request.POST.get("name", "")), partner)
    except DominoesError as error:
        return render_event(request, event_id, notice=refusal(error), status=status_of(error))
    return redirect(event)


@require_POST
def leave(request: HttpRequest, event_id: str) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id)
    own = event.members.filter(player=find_player(request.user, request.session) or 0)
    try:
        entering.withdraw(event_id, own.values_list("pk", flat=True))
    except RefusedError as error:
        return render_event(request, event_id, notice=refusal(error), status=status_of(error))
    return redirect(event)


@rate_limit("matches")
@never_cache
@require_http_methods(EVERY_METHOD)
def take_controls(request: HttpRequest, event_id: str, secret: str) -> HttpResponse:
    """Only a POST does, so a chat app's preview of the link cannot."""
    event = get_object_or_404(Event, pk=event_id)
    if not constant_time_compare(secret, event.secret):
        raise Http404
    if request.method != "POST":
        context = {"event": event, "question": _("Run this event from this device too?")}
        return render(request, "events/confirm.html", context)
    Organiser.objects.get_or_create(event=event, player_id=enrol_player(request))
    return redirect("run_event", event_id)


@rate_limit("matches")
@never_cache
@require_http_methods(EVERY_METHOD)
def take_seat(request: HttpRequest, event_id: str, member_id: int, key: str) -> HttpResponse:
    member = get_object_or_404(Member, event=event_id, pk=member_id)
    try:
        if member.player_id is None or member.player_id != find_player(
            request.user, request.session
        ):
            entering.check_key(member, key)
            if request.method != "POST":
                question = _("Play as %(name)s on this device?") % {"name": member}
                context = {"event": member.event, "question": question}
                return render(request, "events/confirm.html", context)
            entering.move_to(event_id, member, enrol_player(request))
            messages.success(request, _("You are %(name)s on this device now.") % {"name": member})
    except RefusedError as error:
        return render_event(request, event_id, notice=refusal(error), status=status_of(error))
    seat = own_seat(request, member.event)
    return redirect("table", seat.match_id) if seat else redirect(member.event)
