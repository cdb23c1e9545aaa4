"""Dealing a sealed round, and playing the computers' turns."""

import secrets
from functools import cache
from random import Random

from game.computer.levels import Level, choose, tuned
from game.engine.deal import Deal, seal, shuffled
from game.engine.moves import Move, Stuck
from game.engine.round import RoundState
from game.models import LevelSettings, Match, Round


def fresh_deal() -> Deal:
    """Takes no argument, so that neither level nor score can reach the shuffle."""
    return shuffled(secrets.SystemRandom())


def sealed_round(
    match: Match, number: int, state: RoundState, dealt_by: int | None = None
) -> Round:
    salt = secrets.token_hex(16)
    return Round(
        match=match,
        number=number,
        deal=" ".join(map(str, state.deal)),
        salt=salt,
        seal=seal(salt, state.deal),
        start_scores=list(state.board.start_scores),
        leader=state.free_leader,
        dealt_by=dealt_by,
    )


def next_round(match: Match, dealt_by: int | None = None) -> tuple[Round, RoundState]:
    """Dealt, with the computers' first turns played, and not yet stored."""
    dealt = match.round.state.following(fresh_deal())
    row = sealed_round(match, match.round_number + 1, dealt, dealt_by)
    return row, after_computers(match, dealt)


def after_move(state: RoundState, move: Move) -> RoundState:
    """A person's draw goes on until a tile fits or none is left."""
    state = state.after(move)
    while move == Stuck.DRAW and state.legal == (Stuck.DRAW,):
        state = state.after(Stuck.DRAW)
    return state


def after_computers(match: Match, state: RoundState) -> RoundState:
    """The round once the computers have done all that they are due to."""
    # The levels' ratings were measured at their defaults.
    tuning = LevelSettings.objects.none if match.rated else LevelSettings.objects.all
    overrides = cache(lambda: dict(tuning().values_list("level", "overrides")))
    while not state.outcome and (seat := match.all_seats[state.turn]).played_by_computer:
        move, *others = state.legal
        if others:
            settings = tuned(Level(seat.level), overrides().get(seat.level, {}))
            move = choose(state.position(seat.number), settings, Random())
        state = state.after(move)
    return state
