"""Refereeing a stored match afresh, and naming whatever is stored otherwise."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from django.utils.translation import gettext as _

from game.engine import DominoesError, referee
from game.engine.match import Match as MatchState
from game.engine.record import write_record
from game.engine.round import Round as RoundState
from game.models import Match, Round
from stats.models import Result


@dataclass(frozen=True)
class Audit:
    rounds: tuple[RoundState, ...]
    """As the rules play them from the deals and the moves; empty if the rules refuse those."""
    faults: list[str]

    @classmethod
    def of(cls, match: Match, results: Iterable[Result]) -> Self:
        stored = match.rounds.all()
        try:
            records = [each.record() for each in stored]
            ruled = referee(write_record(match.rules, records, match.resigned))
        except DominoesError as error:
            return cls((), [_("the rules refuse it: %(cause)s") % {"cause": error}])
        except (KeyError, TypeError):
            return cls((), [_("its events cannot be read")])
        faults = list(_match_faults(match, ruled))
        for row, state in zip(stored, ruled.rounds, strict=True):
            faults += _round_faults(row, state)
        for result in results:
            faults += _result_faults(result, match.seat_of(result.player_id), ruled)
        return cls(ruled.rounds, faults)


def _match_faults(match: Match, ruled: MatchState) -> Iterator[str]:
    due = {"score0": ruled.scores[0], "score1": ruled.scores[1], "winner": ruled.winner}
    return _differences(_("match"), match, due)


def _round_faults(row: Round, state: RoundState) -> Iterator[str]:
    due = {
        "start_score0": state.start_scores[0],
        "start_score1": state.start_scores[1],
        "last_winner": None if state.forced_lead else state.leader,
    }
    return _differences(str(row), row, due | Round.columns(state))


def _result_faults(result: Result, seat: int | None, ruled: MatchState) -> Iterator[str]:
    if seat is not None:
        winners = [each.outcome.winner for each in ruled.rounds if each.outcome]
        due = {
            "won": ruled.winner == seat,
            "rounds_won": winners.count(seat),
            "rounds_played": len(winners),
        }
        yield from _differences(_("result of seat %(seat)s") % {"seat": seat}, result, due)


def _differences(place: str, row: Match | Round | Result, due: dict[str, Any]) -> Iterator[str]:
    for column, value in due.items():
        stored = getattr(row, column)
        if stored != value:
            # The events and the board are never quoted: they may hold hidden tiles.
            wording = (
                _("%(place)s: “%(column)s” is not what the rules give")
                if isinstance(value, list | dict)
                else _("%(place)s: “%(column)s” is stored as %(stored)s; the rules give %(due)s")
            )
            yield wording % {"place": place, "column": column, "stored": stored, "due": value}
