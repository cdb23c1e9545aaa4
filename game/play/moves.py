"""What a seated player does in a match under way.

Each function thinks first, outside any transaction, and then saves in one short one.
"""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from game.computer.hint import hint as expert_hint
from game.engine.errors import gettext_noop
from game.engine.moves import Move, Stuck, parse_move
from game.engine.round import Round as RoundState
from game.models import Match, Round
from game.play import dealer
from game.play.saving import RefusedError, StaleError, save_round

CLAIM_AFTER = timedelta(minutes=5)


def move(current: Round, seat: int, text: str) -> Round:
    """Apply a move, `next` or `resign`, and the computer's reply. Returns the latest round."""
    word = text.strip().lower()
    if word == "resign":
        resign(current, seat)
        return current
    match = current.match
    _check_under_way(match)
    if word == "next":
        state = current.state.following(dealer.fresh_deal())
        current = dealer.sealed_round(match, current.number + 1, state, dealt_by=seat)
    else:
        state = _after_person(current.state, seat, parse_move(text))
    save_round(current, dealer.after_computer(match, state))
    return current


def resign(current: Round, seat: int) -> None:
    _check_under_way(current.match)
    save_round(current, current.state, resigned=seat)


def can_claim(current: Round, seat: int) -> bool:
    match, state = current.match, current.state
    waiting = match.state == Match.State.PLAYING and not state.outcome and state.turn != seat
    if not waiting or timezone.now() - match.moved_at < CLAIM_AFTER:
        return False
    histories = match.rounds.values_list("events", flat=True)
    return {event["seat"] for events in histories for event in events} == {0, 1}


def claim(current: Round, seat: int) -> None:
    """Take the win from a friend who has stopped playing."""
    if not can_claim(current, seat):
        raise RefusedError(
            gettext_noop(
                "the win can be claimed once you have both moved and you have waited five minutes"
            )
        )
    save_round(current, current.state, resigned=1 - seat, claimed=True)


def hint(current: Round, seat: int) -> None:
    """Store Expert's choice for this turn. Asking twice on one turn counts once."""
    match = current.match
    _check_under_way(match)
    if match.against_friend:
        raise RefusedError(gettext_noop("there are no hints against a friend"))
    if current.state.outcome:
        raise RefusedError(gettext_noop("the round is over"))
    if match.last_hint and match.last_hint["seq"] == match.seq:
        return
    found = expert_hint(current.state.position(seat))
    reasons = [[reason.template, reason.values] for reason in found.reasons]
    match.last_hint = {"seq": match.seq, "move": str(found.move), "reasons": reasons}
    unchanged = Match.objects.filter(pk=match.pk, seq=match.seq, hints=match.hints)
    if not unchanged.update(hints=F("hints") + 1, last_hint=match.last_hint):
        raise StaleError
    match.hints += 1


def _after_person(state: RoundState, seat: int, chosen: Move) -> RoundState:
    if not state.outcome and state.turn != seat:
        raise RefusedError(gettext_noop("it is not your turn"))
    state = state.after(chosen)
    while chosen == Stuck.DRAW and state.legal == (Stuck.DRAW,):
        state = state.after(Stuck.DRAW)
    return state


def _check_under_way(match: Match) -> None:
    if match.finished:
        raise RefusedError(gettext_noop("the match is over"))
    if match.state == Match.State.INVITED:
        raise RefusedError(gettext_noop("your friend has not joined yet"))
