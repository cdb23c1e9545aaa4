"""A seated player's move, and the computers' replies."""

from game.engine.errors import gettext_noop
from game.engine.moves import Move, Stuck, parse_move
from game.engine.round import RoundState
from game.models import Match, Seat
from game.play import dealer
from game.play.absence import resign
from game.play.errors import RefusedError
from game.play.rounds import save_round
from game.play.saving import on_latest


def move(seat: Seat, text: str) -> None:
    """Apply a move, `next` or `resign`."""
    check_playing(seat)
    word, match = text.strip().lower(), seat.match
    if word == "resign":
        resign(seat)
        return
    if seat.absence:
        raise RefusedError(gettext_noop("a computer is playing for you; take your seat back first"))
    current = match.round
    if word == "next":
        state = current.state.following(dealer.fresh_deal())
        current = dealer.sealed_round(match, current.number + 1, state, dealt_by=seat.number)
    else:
        state = _after_person(current.state, seat, parse_move(text))
    save_round(current, dealer.after_computers(match, state))


def catch_up(match: Match) -> Match:
    """The match once no computer is due, as one is after its person has gone."""

    def play_computers(latest: Match) -> None:
        if _computer_is_due(latest):
            save_round(latest.round, dealer.after_computers(latest, latest.round.state))

    return on_latest(match.pk, play_computers) if _computer_is_due(match) else match


def check_playing(seat: Seat) -> None:
    if seat.match.finished:
        raise RefusedError(gettext_noop("the match is over"))
    if seat.match.invited:
        raise RefusedError(gettext_noop("the match starts when every seat is taken"))
    if seat.has_left:
        raise RefusedError(gettext_noop("you have left this match"))


def _after_person(state: RoundState, seat: Seat, chosen: Move) -> RoundState:
    if not state.outcome and state.turn != seat.number:
        raise RefusedError(gettext_noop("it is not your turn"))
    state = state.after(chosen)
    while chosen == Stuck.DRAW and state.legal == (Stuck.DRAW,):
        state = state.after(Stuck.DRAW)
    return state


def _computer_is_due(match: Match) -> bool:
    under_way = match.state == Match.State.PLAYING and not match.round.over
    return under_way and match.all_seats[match.round.state.turn].played_by_computer
