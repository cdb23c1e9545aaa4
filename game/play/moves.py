"""A seated player's move, and the computers' replies."""

from django.db import transaction

from game.engine.errors import gettext_noop
from game.engine.moves import parse_move
from game.models import Match, Seat
from game.play import dealer
from game.play.absence import resign
from game.play.ending import end_match
from game.play.errors import RefusedError
from game.play.event_tables import leader_at_time
from game.play.rounds import save_round
from game.play.saving import advance, on_latest, store
from game.play.waits import Awaited, wait_at


def move(seat: Seat, text: str) -> Match:
    """Apply a move, `next` or `resign`."""
    check_playing(seat)
    word, match = text.strip().lower(), seat.match
    if word == "resign":
        resign(seat)
        return match
    if seat.absence:
        raise RefusedError(gettext_noop("a computer is playing for you; take your seat back first"))
    if word == "next" and match.clocked and match.round.over:
        return _ask_for_next_round(seat)
    if word == "next":
        save_round(*dealer.next_round(match, dealt_by=seat.number))
        return match
    state, chosen = match.round.state, parse_move(text)
    if not state.outcome and state.turn != seat.number:
        raise RefusedError(gettext_noop("it is not your turn"))
    save_round(match.round, dealer.after_computers(match, dealer.after_move(state, chosen)))
    return match


def catch_up(match: Match) -> Match:
    """The match once no computer is due, as one is after its person has gone."""

    def play_computers(latest: Match) -> None:
        if _computer_is_due(latest):
            save_round(latest.round, dealer.after_computers(latest, latest.round.state))

    return on_latest(match.pk, play_computers) if _computer_is_due(match) else match


def deal_on(match: Match, *, by_clock: bool = False) -> None:
    """At a table with a clock, unless its time has run out since the last round ended."""
    if (leader := leader_at_time(match)) is None:
        save_round(*dealer.next_round(match), by_clock=by_clock)
        return
    with transaction.atomic():
        advance(match)
        end_match(match, Match.Ending.TIME_UP, winner=leader)


def check_playing(seat: Seat) -> None:
    if seat.match.finished:
        raise RefusedError(gettext_noop("the match is over"))
    if seat.match.invited:
        raise RefusedError(gettext_noop("the match starts when every seat is taken"))
    if seat.has_left:
        raise RefusedError(gettext_noop("you have left this match"))


def _ask_for_next_round(seat: Seat) -> Match:
    """Asking leaves `seq` alone, so that everyone can ask at once."""

    def deal_if_all_ready(match: Match) -> None:
        present = (each for each in match.all_seats if not each.played_by_computer)
        ready = {each.ready_after for each in present} == {match.round_number}
        if ready and match.round.over and not match.finished:
            deal_on(match)

    store(seat, ready_after=seat.match.round_number)
    return on_latest(seat.match_id, deal_if_all_ready)


def _computer_is_due(match: Match) -> bool:
    under_way = match.state == Match.State.PLAYING
    return under_way and wait_at(match, match.round.state).awaited == Awaited.COMPUTER
