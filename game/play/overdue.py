"""What the clock does when a deadline passes.

Every process looks, and each acts by the same compare and swap as a move, so one of them succeeds.
"""

import logging
from contextlib import suppress
from datetime import datetime
from random import Random

from django.db import DatabaseError, InterfaceError, transaction

from game.computer.levels import Level, choose, tuned
from game.models import Match, Seat
from game.models.match import CLOCK_RUNNING
from game.play import dealer, pairing
from game.play.absence import step_away
from game.play.ending import end_match
from game.play.errors import RefusedError
from game.play.event_tables import forfeits
from game.play.moves import catch_up, deal_on
from game.play.rounds import save_round
from game.play.saving import advance, store
from game.play.waits import Awaited, clock_of, clocks_with, wait_at
from stats.players import PlayerGoneError

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 100


def act_on_deadlines(now: datetime) -> None:
    overdue = Match.objects.filter(CLOCK_RUNNING, deadline__lte=now).values_list("pk", flat=True)
    # In no order, so that two processes seldom think about the same table.
    for match_id in list(overdue.order_by("?")[:MOST_AT_ONCE]):
        match = Match.load(match_id)
        if match and match.deadline and match.deadline <= now:
            try:
                act_on_deadline(match)
            except (DatabaseError, InterfaceError):
                raise
            except Exception:
                logger.exception("The clock could not act at table %s", match_id)


def act_on_deadline(match: Match) -> None:
    """Does nothing if someone has changed the match since it was read."""
    with suppress(RefusedError, PlayerGoneError):
        if match.invited:
            pairing.drop_the_gone(match)
        elif match.round.over:
            deal_on(match, by_clock=True)
        else:
            _move_on(match)


def _move_on(match: Match) -> None:
    state = match.round.state
    awaited, seat = wait_at(match, state)
    if seat and awaited == Awaited.PLAY:
        _run_out(seat)
        return
    if seat:
        state = dealer.after_move(state, state.legal[0])
    save_round(match.round, dealer.after_computers(match, state), by_clock=True)


def _run_out(seat: Seat) -> None:
    match, clock, state = seat.match, clock_of(seat), seat.match.round.state
    # Someone who has left has their loss already, so the match counts.
    may_call_off = match.policy.public and not any(each.has_left for each in match.all_seats)
    if may_call_off and not clock.started:
        pairing.call_off(seat)
    elif not clock.timeouts:
        play = choose(state.position(seat.number), tuned(Level.NORMAL, {}), Random())
        save_round(match.round, dealer.after_computers(match, state.after(play)), by_clock=True)
    elif match.rules.players == 2 or forfeits(seat):
        with transaction.atomic():
            advance(match)
            end_match(match, Match.Ending.TIMED_OUT, resigned=seat.number)
    else:
        with transaction.atomic():
            step_away(seat)
            store(match, clocks=clocks_with(seat, clock.after_timeout()))
        catch_up(match)
