"""Refereeing a stored match afresh, and naming whatever is stored otherwise."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from django.utils.translation import gettext as _

from game.engine import DominoesError, referee
from game.engine.games import NAMED, seating_of
from game.engine.match import MatchState
from game.engine.record import write_record
from game.engine.round import RoundState
from game.engine.rules import Rules
from game.models import Match, Round, Seat
from game.play.rounds import stored_board
from game.play.starting import opponent_at
from stats.models import Result


@dataclass(frozen=True)
class Audit:
    rounds: tuple[RoundState, ...]
    """As the rules play them from the deals and the moves, as far as the rules accept those."""
    faults: list[str]

    @classmethod
    def of(cls, match: Match, results: Iterable[Result]) -> Self:
        stored = match.rounds.all()
        try:
            records = [each.record() for each in stored]
        except (KeyError, TypeError):
            return cls((), [_("its events cannot be read")])
        try:
            ruled = referee(write_record(match.rules, records, match.resigned))
        except DominoesError as error:
            fault = _("the rules refuse it: %(cause)s") % {"cause": error}
            return cls(_until_refused(match.rules, records), [fault])
        faults = list(_match_faults(match, ruled))
        for row, state in zip(stored, ruled.rounds, strict=True):
            faults += _round_faults(row, state)
        for result in results:
            if seat := match.seat_of(result.player_id):
                faults += _result_faults(result, seat, ruled)
        return cls(ruled.rounds, faults)


def _until_refused(rules: Rules, records: list[dict[str, Any]]) -> tuple[RoundState, ...]:
    """The rounds of the longest beginning of a record that the referee accepts."""
    beginnings = [
        [*records[:number], {**played, "moves": played["moves"][:moves]}]
        for number, played in enumerate(records)
        for moves in range(len(played["moves"]) + 1)
    ]

    def refused(rounds: list[dict[str, Any]]) -> bool:
        try:
            referee(write_record(rules, rounds))
        except DominoesError:
            return True
        return False

    accepted = bisect_left(beginnings, True, key=refused)
    return referee(write_record(rules, beginnings[accepted - 1])).rounds if accepted else ()


def _match_faults(match: Match, ruled: MatchState) -> Iterator[str]:
    due = {
        "scores": list(ruled.scores),
        "winner": _winner(match, ruled),
        "round_number": len(ruled.rounds),
        "seating": seating_of(ruled.rules),
        "opponent": opponent_at(match.all_seats),
    }
    # Rules that no game has now may have been a named game's when they were played.
    if named := NAMED.get(ruled.rules):
        due |= {"mode": named.mode, "custom": False}
    return _differences(_("match"), match, due)


def _winner(match: Match, ruled: MatchState) -> int | None:
    """At an event, a record may stop short of the target."""
    if match.ending == Match.Ending.TIME_UP and ruled.rounds[-1].outcome:
        return ruled.scores.index(max(ruled.scores))
    return match.winner if match.ending == Match.Ending.ADJUDGED else ruled.winner


def _round_faults(row: Round, state: RoundState) -> Iterator[str]:
    due = {
        "start_scores": list(state.board.start_scores),
        "leader": state.free_leader,
        "over": state.outcome is not None,
        "winner": state.outcome.winner if state.outcome else None,
    }
    yield from _differences(str(row), row, due)
    stored_events = [
        (each.get("seat"), each.get("points"), each.get("drawn")) for each in row.events
    ]
    events = [
        (each.seat, each.points, tile and str(tile)) for each, tile in state.events_with_draws()
    ]
    # These are never quoted: they may hold hidden tiles.
    agreed = {"events": stored_events == events, "board": row.board == stored_board(state)}
    for column in (column for column in agreed if not agreed[column]):
        wording = _("%(place)s: “%(column)s” is not what the rules give")
        yield wording % {"place": row, "column": column}


def _result_faults(result: Result, seat: Seat, ruled: MatchState) -> Iterator[str]:
    match, own = seat.match, ruled.rules.seats_of(seat.side)
    winners = [each.outcome.winner for each in ruled.rounds if each.outcome]
    if seat.has_left:
        # Their result was stored as they left.
        winners = winners[: result.rounds_played]
    due = {
        "mode": match.counted_mode,
        "seating": seating_of(ruled.rules),
        "opponent": opponent_at(match.all_seats),
        "won": _winner(match, ruled) == seat.side and not seat.absence,
        "rounds_won": sum(winner in own for winner in winners),
        "rounds_played": len(winners),
    }
    return _differences(_("result of seat %(seat)s") % {"seat": seat.number}, result, due)


def _differences(place: str, row: Match | Round | Result, due: dict[str, Any]) -> Iterator[str]:
    for column, value in due.items():
        if (stored := getattr(row, column)) != value:
            wording = _("%(place)s: “%(column)s” is stored as %(stored)s; the rules give %(due)s")
            yield wording % {"place": place, "column": column, "stored": stored, "due": value}
