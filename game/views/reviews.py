"""The coach on a stored match: a round's review, the match's report, and trying a move again."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from itertools import islice
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.coach.skill import ENOUGH_CHOICES
from game.coach.verdict import judge
from game.engine.errors import DominoesError
from game.models import Match, Seat
from game.play import reviews
from game.play.coach_turns import CoachBusyError, only_report, turn
from game.table import words
from game.table.drill import DrillView, chosen_play
from game.table.lessons import Lesson
from game.table.reviews import Card, cards, graph, narrator_for, skill_shown
from game.table.seating import sitters_at
from game.views.access import readable, whole_number
from game.views.drill import render_drill
from game.views.rendering import HtmxRequest
from game.views.study import about_round

CARDS_A_PAGE = 30


def patient(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """While the coach is busy, a page says so and asks again by itself."""

    @wraps(view)
    def asking(request: HtmxRequest, match_id: str, **named: Any) -> HttpResponse:
        try:
            return view(request, match_id, **named)
        except CoachBusyError as error:
            if request.htmx:
                status = HTTPStatus.TOO_MANY_REQUESTS
                return HttpResponse(words.refusal(error), "text/plain; charset=utf-8", status)
            return _waiting(request, match_id, busy=True)

    return asking


@never_cache
@require_safe
@patient
def review(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    stored, viewer, context = about_round(request, match_id, number)
    if not reviews.can_review(stored):
        raise Http404
    seat, whose = _whose(request, stored.match, viewer)
    found = cards(reviews.review(stored, seat), narrator_for(seat, viewer))
    mistakes = sum(card.reviewed.verdict.mistake for card in found)
    context |= {"cards": found, "mistakes": mistakes, **whose}
    with turn():
        return render(request, "game/coach/review.html", context)


@never_cache
@require_safe
def last_review(request: HttpRequest, match_id: str) -> HttpResponse:
    """For the table's menu, which stays the same while the rounds go by."""
    match = readable(request, match_id)[0].match
    for stored in match.rounds.reverse()[:2]:
        if reviews.can_review(stored):
            return redirect("review", match.pk, stored.number)
    messages.warning(request, _("There is no round to review yet."))
    return redirect(match)


@never_cache
@require_safe
def report(request: HttpRequest, match_id: str) -> HttpResponse:
    current, own = readable(request, match_id)
    match, viewer = current.match, own.number if own else None
    if not match.finished:
        return redirect(match)
    seat, whose = _whose(request, match, viewer)
    try:
        with only_report():
            reviews.judge_more(seat)
            if not reviews.unjudged(seat).exists():
                with turn():
                    return _whole_report(request, seat, viewer, whose)
    except CoachBusyError:
        return _waiting(request, match_id, busy=True, **_progress(seat))
    return _waiting(request, match_id, busy=False, **_progress(seat))


@require_http_methods(["GET", "HEAD", "POST"])
@patient
def retry(request: HtmxRequest, match_id: str, number: int, moves: int) -> HttpResponse:
    """The position `moves` moves into a round. A play posted here is judged, and kept nowhere."""
    current, own = readable(request, match_id)
    match = current.match
    stored = get_object_or_404(match.rounds, number=number)
    if not reviews.can_review(stored) or moves >= len(stored.events):
        raise Http404
    state = next(islice(stored.state.history(), moves, None))
    seat, position = match.all_seats[state.turn], state.position(state.turn)
    if seat.is_computer:
        raise Http404
    narrator = narrator_for(seat, own.number if own else None)
    here = next((each for each in reviews.review(stored, seat) if each.moves == moves), None)
    if here is None or not here.is_choice:
        raise Http404
    later = reviews.mistake_after(here, seat)
    table, notice, card = DrillView.asking(position, narrator, number), "", Card(here, narrator)
    if request.method == "POST":
        try:
            play = chosen_play(position, request.POST.get("move", ""))
            with turn():
                table = table.answered(Lesson(position, judge(position, play), narrator))
        except DominoesError as error:
            notice = words.refusal(error)
    following = later and Card(later, narrator)
    context = {"match": match, "card": card, "following": following, "notice": notice}
    return render_drill(request, table, "retry", card.retry_url, title=_("Try again"), **context)


def _progress(seat: Seat) -> dict[str, int]:
    rounds = seat.match.rounds.count()
    return {"rounds": rounds, "judged": rounds - reviews.unjudged(seat).count()}


def _waiting(request: HttpRequest, match_id: str, *, busy: bool, **progress: int) -> HttpResponse:
    """A browser asks again by itself, with no script, and each request carries the work on."""
    context = {"match_id": match_id, "busy": busy, **progress}
    response = render(request, "game/coach/waiting.html", context)
    response["Refresh"] = 2 if busy else 1
    add_never_cache_headers(response)
    return response


def _whole_report(
    request: HttpRequest, seat: Seat, viewer: int | None, whose: dict[str, Any]
) -> HttpResponse:
    match, narrator = seat.match, narrator_for(seat, viewer)
    rounds = list(match.rounds.defer("board"))
    plays = reviews.already_judged(rounds, seat)
    mistakes = cards((each for each in plays if each.verdict.mistake), narrator)
    page = Paginator(mistakes, CARDS_A_PAGE).get_page(request.GET.get("page"))
    if loss := reviews.loss_of(plays, seat):
        reviews.record_loss(loss, seat)
    context = {
        "match": match,
        "won": seat.won,
        "sides": [(narrator.side_name(side), match.scores[side]) for side in narrator.sides],
        "graph": graph(rounds, plays, list(page), seat),
        "cards": page,
        "first": next((Card(each, narrator) for each in plays if each.verdict.mistake), None),
        "choices": sum(each.is_choice for each in plays),
        "hinted": sum(each.is_choice and each.hinted for each in plays),
        "hints_unknown": seat.hints > len(seat.hinted),
        "skill": loss and skill_shown(loss, match),
        "enough": ENOUGH_CHOICES,
    }
    return render(request, "game/coach/report.html", context | whose)


def _whose(request: HttpRequest, match: Match, viewer: int | None) -> tuple[Seat, dict[str, Any]]:
    """The person whose moves are asked for, and what a page says of whose they are."""
    sitters = sitters_at(match, viewer)
    people = {
        seat.number: sitters[seat.number].name for seat in match.all_seats if not seat.is_computer
    }
    asked = whole_number(request.GET.get("seat"))
    # After a rematch, seat 0 may be a computer's.
    number = next(each for each in (asked, viewer, *people) if each is not None and each in people)
    return match.all_seats[number], {
        "seat": number,
        "people": list(people.items()) if match.among_friends else [],
        "someone_else": people[number] if number != viewer else "",
    }
