from django.db import transaction

from game.coach.hint import hint
from game.engine.errors import gettext_noop
from game.models import Hint, Match, Seat
from game.play.errors import RefusedError, StaleError
from game.play.moves import check_playing
from game.play.saving import locked


def give_hint(seat: Seat) -> None:
    """Store Expert's choice for this turn. Asking twice on one turn counts once."""
    check_playing(seat)
    match, current = seat.match, seat.match.round
    if not match.policy.hints:
        raise RefusedError(gettext_noop("there are no hints at this table"))
    if current.over:
        raise RefusedError(gettext_noop("the round is over"))
    if Hint.on_this_turn(seat).exists():
        return
    found = hint(current.state.position(seat.number))
    with transaction.atomic():
        if not locked(Match.objects.filter(pk=match.pk, seq=match.seq)).exists():
            raise StaleError
        if not Hint.on_this_turn(seat).exists():
            seat.hints.create(
                round_number=current.number,
                moves_before=len(current.events),
                move=str(found.move),
                reasons=[[reason.template, reason.values] for reason in found.reasons],
            )
