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
from game.reviews import judging, summing_up
from game.reviews.cards import Card, cards, graph, narrator_for, skill_shown
from game.reviews.partner import partners_reasons
from game.table import words
from game.table.access import readable
from game.table.drill import DrillView, chosen_play, render_drill
from game.table.judged_play import JudgedPlay
from game.table.seating import seats_at
from game.table.study import about_round
from game.web.coach_turns import CoachBusyError, only_report, turn
from game.web.limits import EVERY_METHOD, rate_limit
from game.web.requests import HtmxRequest, whole_number

CARDS_A_PAGE = 30
FEWEST_CARDS = 3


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


@rate_limit("reviews", EVERY_METHOD)
@never_cache
@require_safe
@patient
def review(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    stored, viewer, context = about_round(request, match_id, number)
    if not judging.can_review(stored):
        raise Http404
    seat, whose = _whose(request, stored.match, viewer)
    narrator = narrator_for(seat, viewer)
    found = cards(judging.review(stored, seat), narrator)
    context["partners_reasons"] = partners_reasons(stored, seat, narrator)
    mistakes = sum(card.reviewed.verdict.mistake for card in found)
    context |= {"cards": found, "mistakes": mistakes, **whose}
    with turn():
        return render(request, "reviews/review.html", context)


@never_cache
@require_safe
def last_review(request: HttpRequest, match_id: str) -> HttpResponse:
    """For the table's menu, which stays the same while the rounds go by."""
    match, _seat = readable(request, match_id)
    for stored in match.rounds.reverse()[:2]:
        if judging.can_review(stored):
            return redirect("review", match.pk, stored.number)
    messages.warning(request, _("There is no round to review yet."))
    return redirect(match)


@rate_limit("reviews", EVERY_METHOD)
@never_cache
@require_safe
def report(request: HttpRequest, match_id: str) -> HttpResponse:
    match, own = readable(request, match_id)
    viewer = own.number if own else None
    if not match.finished:
        return redirect(match)
    seat, whose = _whose(request, match, viewer)
    try:
        with only_report():
            judging.judge_more(seat)
            if not judging.unjudged(seat).exists():
                with turn():
                    return _whole_report(request, seat, viewer, whose)
    except CoachBusyError:
        return _waiting(request, match_id, busy=True, **_progress(seat))
    return _waiting(request, match_id, busy=False, **_progress(seat))


@rate_limit("reviews", EVERY_METHOD)
@require_http_methods(EVERY_METHOD)
@patient
def retry(request: HtmxRequest, match_id: str, number: int, moves: int) -> HttpResponse:
    """The position `moves` moves into a round. A play posted here is judged, and kept nowhere."""
    match, own = readable(request, match_id)
    stored = get_object_or_404(match.rounds, number=number)
    if not judging.can_review(stored) or moves >= len(stored.events):
        raise Http404
    state = next(islice(stored.state.history(), moves, None))
    seat, position = match.all_seats[state.turn], state.position(state.turn)
    if seat.is_computer:
        raise Http404
    narrator = narrator_for(seat, own.number if own else None)
    here = next((each for each in judging.review(stored, seat) if each.moves == moves), None)
    if here is None or not here.is_choice:
        raise Http404
    later = judging.mistake_after(here, seat)
    table, notice, card = DrillView.asking(position, narrator, number), "", Card(here, narrator)
    if request.method == "POST":
        try:
            play = chosen_play(position, request.POST.get("move", ""))
            with turn():
                table = table.answered(JudgedPlay(position, judge(position, play), narrator))
        except DominoesError as error:
            notice = words.refusal(error)
    following = later and Card(later, narrator)
    context = {"match": match, "card": card, "following": following, "notice": notice}
    return render_drill(
        request,
        table,
        "reviews/retry.html",
        "reviews/retry_page.html",
        card.retry_url,
        title=_("Try again"),
        **context,
    )


def _progress(seat: Seat) -> dict[str, int]:
    rounds = seat.match.round_number
    return {"rounds": rounds, "judged": rounds - judging.unjudged(seat).count()}


def _waiting(request: HttpRequest, match_id: str, *, busy: bool, **progress: int) -> HttpResponse:
    """A browser asks again by itself, with no script, and each request carries the work on."""
    context = {"match_id": match_id, "busy": busy, **progress}
    response = render(request, "reviews/waiting.html", context)
    response["Refresh"] = 2 if busy else 1
    add_never_cache_headers(response)
    return response


def _whole_report(
    request: HttpRequest, seat: Seat, viewer: int | None, whose: dict[str, Any]
) -> HttpResponse:
    match, narrator = seat.match, narrator_for(seat, viewer)
    rounds = list(match.rounds.defer("board"))
    plays = judging.already_judged(rounds, seat)
    mistakes = sum(each.verdict.mistake for each in plays)
    costliest = cards(plays, narrator)[: max(mistakes, FEWEST_CARDS)]
    page = Paginator(costliest, CARDS_A_PAGE).get_page(request.GET.get("page"))
    if loss := judging.loss_of(plays, seat):
        judging.record_loss(loss, seat)
    context = {
        "match": match,
        "won": seat.won,
        "sides": [(narrator.side_name(side), match.scores[side]) for side in narrator.sides],
        "graph": graph(rounds, plays, [c for c in page if c.reviewed.verdict.mistake], seat),
        "cards": page,
        "mistakes": mistakes,
        "first": costliest[0] if mistakes else None,
        "lesson": summing_up.lesson(plays),
        "deal": summing_up.share_of_the_deal(plays, seat),
        "choices": sum(each.is_choice for each in plays),
        "hinted": sum(each.is_choice and each.hinted for each in plays),
        "hints_unknown": judging.has_unplaced_hints(seat),
        "skill": loss and skill_shown(loss, match),
        "enough": ENOUGH_CHOICES,
    }
    return render(request, "reviews/report.html", context | whose)


def _whose(request: HttpRequest, match: Match, viewer: int | None) -> tuple[Seat, dict[str, Any]]:
    """The person whose moves are asked for, and what a page says of whose they are."""
    seats = seats_at(match, viewer)
    people = {
        seat.number: seats[seat.number].name for seat in match.all_seats if not seat.is_computer
    }
    asked = whole_number(request.GET.get("seat"))
    # After a rematch, seat 0 may be a computer's.
    number = next(each for each in (asked, viewer, *people) if each is not None and each in people)
    return match.all_seats[number], {
        "seat": number,
        "people": list(people.items()) if match.policy.company else [],
        "someone_else": people[number] if number != viewer else "",
    }
