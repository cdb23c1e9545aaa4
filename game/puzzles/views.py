"""The day's puzzle, earlier days' and as many more as anyone likes."""

from datetime import date, timedelta
from random import SystemRandom
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.engine.errors import DominoesError
from game.engine.games import GAMES
from game.engine.moves import Play
from game.puzzles import bank
from game.puzzles.bank import Puzzle
from game.puzzles.days import is_on_the_day, today_for
from game.puzzles.showing import game_of, nudged_table, puzzle_table, shared_result, weeks
from game.puzzles.tries import A_DAY, PuzzleRecord, first_try, record_try
from game.table import words
from game.table.drill import chosen_play, render_drill
from game.web.limits import EVERY_METHOD, rate_limit
from game.web.requests import HtmxRequest, shareable
from stats.choices import GameMode
from stats.models import PuzzleTry
from stats.players import enrol_player, find_player


@rate_limit("reviews", EVERY_METHOD)
@require_http_methods(EVERY_METHOD)
def daily(request: HtmxRequest, day: date | None = None) -> HttpResponse:
    today = today_for(request)
    day = day or today
    if day < bank.FIRST_DAY and day != today:
        raise Http404
    if day > today:
        if request.method == "POST":
            raise Http404
        messages.warning(request, _("That day has not come yet where you are. This is today’s."))
        return redirect("puzzle")
    return _puzzle(request, bank.puzzle(bank.number_for(day)), day)


@rate_limit("reviews", EVERY_METHOD)
@require_http_methods(EVERY_METHOD)
def practice(request: HtmxRequest, number: int) -> HttpResponse:
    if number not in bank.numbers() or bank.is_due(number, today_for(request)):
        raise Http404
    return _puzzle(request, bank.puzzle(number), None)


@never_cache
@require_safe
def another(request: HttpRequest) -> HttpResponse:
    tries = PuzzleTry.objects.filter(player=find_player(request.user, request.session))
    tried = set(tries.values_list("number", flat=True))
    only = _only_game(request)
    number = bank.another(today_for(request), tried, SystemRandom(), only)
    query = ({"game": only} if only else {}) | ({"again": ""} if number in tried else {})
    return redirect(reverse("practice", args=[number], query=query))


@never_cache
@require_safe
def days(request: HttpRequest, day: date | None = None) -> HttpResponse:
    """The calendar of that day's month."""
    player, today = find_player(request.user, request.session), today_for(request)
    month, first_month = (day or today).replace(day=1), bank.FIRST_DAY.replace(day=1)
    if day and not first_month <= month <= today:
        raise Http404
    after = (month + timedelta(days=31)).replace(day=1)
    tries = PuzzleTry.objects.filter(player=player, day__gte=month, day__lt=after)
    context = {
        "today": today,
        "month": month,
        "weeks": weeks(month, today, dict(tries.values_list("day", "solved"))),
        "before": month - A_DAY if month > first_month else None,
        "after": after if after <= today else None,
        "record": PuzzleRecord.of(player, today),
        "games": list(map(GameMode, GAMES)),
    }
    return render(request, "puzzles/days.html", context)


def _puzzle(request: HtmxRequest, puzzle: Puzzle, day: date | None) -> HttpResponse:
    """Any play may be tried and judged, and the player's first is the one that counts."""
    address = reverse("puzzle", args=[day]) if day else reverse("practice", args=[puzzle.number])
    player, today = find_player(request.user, request.session), today_for(request)
    first, move, notice = first_try(player, puzzle.number, day), None, ""
    if request.method == "POST":
        move = request.POST.get("move", "")
    elif first and not first.nudged and "again" not in request.GET:
        move = first.move
    try:
        play = None if move is None else chosen_play(puzzle.position, move)
        table = puzzle_table(puzzle, play, just_now=bool(request.htmx))
        if play and request.method == "POST":
            first = _tried(request, puzzle, day, play)
        if first and first.nudged:
            play, table = None, nudged_table(puzzle, chosen_play(puzzle.position, first.move))
    except DominoesError as error:
        play, table, notice = None, puzzle_table(puzzle), words.refusal(error)

    context: dict[str, Any] = {"day": day, "today": today, "puzzle": puzzle, "first": first}
    if first and play:
        record = PuzzleRecord.of(first.player_id, today)
        context |= {
            "solved": puzzle.solved_by(play),
            "counted": first.move == str(play),
            "record": record,
            "result": [*shared_result(puzzle, first, record.streak), shareable(request, address)],
        }
    only = _only_game(request)
    context |= {"game": game_of(puzzle), "only": only, "title": _("Puzzle"), "notice": notice}
    url = f"{address}?game={only}" if only else address
    return render_drill(
        request, table, "puzzles/puzzle.html", "puzzles/puzzle_page.html", url, **context
    )


def _tried(request: HtmxRequest, puzzle: Puzzle, day: date | None, play: Play) -> PuzzleTry:
    """Only the page's own form asks for a `nudge`, and only until a try has been made."""
    solved = puzzle.solved_by(play)
    attempt = PuzzleTry(
        player_id=enrol_player(request),
        number=puzzle.number,
        day=day,
        move=str(play),
        solved=solved,
        on_the_day=is_on_the_day(request, day),
        nudged="nudge" in request.POST and not solved,
    )
    return record_try(attempt)


def _only_game(request: HttpRequest) -> str:
    """The one game that practice is limited to, if any."""
    mode = request.GET.get("game", "").strip().lower()
    return mode if mode in GAMES else ""


class DayConverter:
    """A date in an address. One that no calendar has is not found."""

    regex = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"
    to_python = staticmethod(date.fromisoformat)
    to_url = staticmethod(date.isoformat)
