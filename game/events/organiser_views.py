"""What only an event's organiser may do."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.engine.errors import DominoesError
from game.events import entering, running
from game.events.access import organises
from game.events.entrant_views import status_of
from game.events.forms import ResultForm, StageForm, complaint
from game.events.pages import render_event
from game.models import Event
from game.table.words import refusal
from game.web.limits import EVERY_METHOD
from game.web.requests import shareable, whole_number

CONTROLS = "events/run.html"


class BadFormError(Exception):
    pass


def for_organiser(view: Callable[..., HttpResponse | None]) -> Callable[..., HttpResponse]:
    """A view that returns nothing leads to the controls, which also show any refusal."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, event_id: str, **named: Any) -> HttpResponse:
        event = get_object_or_404(Event, pk=event_id)
        if not organises(request, event):
            notice = _("Only the organiser can do that.")
            return render_event(request, event_id, notice=notice, status=HTTPStatus.FORBIDDEN)
        try:
            return view(request, event, **named) or redirect("run_event", event_id)
        except BadFormError as error:
            return render_event(request, event_id, CONTROLS, str(error), HTTPStatus.BAD_REQUEST)
        except DominoesError as error:
            return render_event(request, event_id, CONTROLS, refusal(error), status_of(error))

    return guarded


def _cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise BadFormError(complaint(form))
    return form.cleaned_data


@require_safe
@for_organiser
def controls(request: HttpRequest, event: Event) -> HttpResponse:
    return render_event(request, event.pk, CONTROLS)


@require_POST
@for_organiser
def stage(request: HttpRequest, event: Event) -> HttpResponse:
    running.start_stage(event, _cleaned(StageForm(request.POST))["stage"])
    return redirect(event)


@require_POST
@for_organiser
def result(request: HttpRequest, event: Event) -> None:
    asked = _cleaned(ResultForm(request.POST))
    running.give_result(event.pk, asked["stage"], asked["table"], asked["scores"])
    messages.success(request, _("Table %(number)s has its result.") % {"number": asked["table"]})


@require_POST
@for_organiser
def entrants(request: HttpRequest, event: Event) -> None:
    names = entering.pasted_names(request.POST.get("names", ""))
    entering.add_names(event.pk, names, whole_number(request.POST.get("seen")))


@require_POST
@for_organiser
def pair(request: HttpRequest, event: Event) -> None:
    one, other = (whole_number(request.POST.get(name)) or 0 for name in ("one", "other"))
    entering.pair_up(event.pk, one, other)


@require_http_methods(EVERY_METHOD)
@for_organiser
def withdraw(request: HttpRequest, event: Event, member_id: int) -> HttpResponse | None:
    member = get_object_or_404(event.members, pk=member_id)
    if request.method != "POST":
        question = _("Withdraw %(name)s? They forfeit a match under way.") % {"name": member}
        return render(request, "events/confirm.html", {"event": event, "question": question})
    entering.withdraw(event.pk, [member.pk])
    return None


@require_safe
@for_organiser
def new_phone(request: HttpRequest, event: Event, member_id: int) -> HttpResponse:
    member = get_object_or_404(event.members, pk=member_id)
    path = reverse("take_seat", args=[event.pk, member.pk, entering.seat_key(member)])
    context = {"event": event, "member": member, "link": shareable(request, path)}
    return render(request, "events/new_phone.html", context)


@require_http_methods(EVERY_METHOD)
@for_organiser
def stop(request: HttpRequest, event: Event) -> HttpResponse:
    if request.method != "POST":
        question = _("Finish the event now? Tables with no result count for nobody.")
        return render(request, "events/confirm.html", {"event": event, "question": question})
    running.stop(event.pk)
    return redirect(event)


@require_http_methods(EVERY_METHOD)
@for_organiser
def delete(request: HttpRequest, event: Event) -> HttpResponse:
    if request.method != "POST":
        question = _("Delete this event and its standings for good?")
        return render(request, "events/confirm.html", {"event": event, "question": question})
    running.delete(event.pk)
    messages.success(request, _("The event is deleted."))
    return redirect("events")
