"""Writing a change once and only once."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from game import live
from game.engine.errors import DominoesError, gettext_noop
from game.engine.round import Round as RoundState
from game.models import Match, Round
from stats.models import Result


class RefusedError(DominoesError):
    """The rules of dominoes have no objection, but the match is not in a state for this."""


class StaleError(RefusedError):
    def __init__(self) -> None:
        super().__init__(gettext_noop("the table had already moved on; this is how it stands now"))


def advance(match: Match, **changes: Any) -> None:
    """Give the match its next `seq`, unless someone else has since it was read."""
    changes["seq"] = match.seq + 1
    if not Match.objects.filter(pk=match.pk, seq=match.seq).update(**changes):
        raise StaleError
    _assign(match, changes)
    live.announce(match.pk, match.seq)


@transaction.atomic
def save_round(
    current: Round, state: RoundState, resigned: int | None = None, *, claimed: bool = False
) -> None:
    match = current.match
    winner = state.match_winner if resigned is None else 1 - resigned
    changes = {"score0": state.scores[0], "score1": state.scores[1], "moved_at": timezone.now()}
    if winner is not None:
        changes |= {
            "state": Match.State.FINISHED,
            "winner": winner,
            "resigned": resigned,
            "claimed": claimed,
        }
    advance(match, **changes)
    write_round(current, state)
    if winner is not None:
        _count_result(match)


def write_round(current: Round, state: RoundState) -> None:
    columns = Round.columns(state)
    _assign(current, {**columns, "state": state})
    current.save(update_fields=list(columns) if current.pk else None)


def _count_result(match: Match) -> None:
    winners = list(match.rounds.filter(over=True).values_list("winner", flat=True))
    Result.objects.bulk_create(
        Result(
            player_id=player,
            match_id=match.pk,
            mode=match.mode,
            level=match.level,
            won=seat == match.winner,
            rounds_won=winners.count(seat),
            rounds_played=len(winners),
        )
        for seat, player in enumerate(match.players)
        if player is not None
    )


def _assign(row: Match | Round, values: dict[str, Any]) -> None:
    for name, value in values.items():
        setattr(row, name, value)
