"""Dealing a sealed round, and playing the computer's turns."""

import secrets
from random import Random

from game.computer.levels import Level, Settings, choose, tuned
from game.engine.deal import Deal, seal, shuffled
from game.engine.round import Round as RoundState
from game.models import LevelSettings, Match, Round

COMPUTER_SEAT = 1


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
        start_score0=state.start_scores[0],
        start_score1=state.start_scores[1],
        last_winner=None if state.forced_lead else state.leader,
        dealt_by=dealt_by,
    )


def after_computer(match: Match, state: RoundState) -> RoundState:
    """The round once the computer has done all that it is due to."""
    while not match.against_friend and not state.outcome and state.turn == COMPUTER_SEAT:
        move, *others = state.legal
        if others:
            move = choose(state.position(COMPUTER_SEAT), _settings(match.level), Random())
        state = state.after(move)
    return state


def _settings(level: str) -> Settings:
    overrides = dict(LevelSettings.objects.values_list("level", "overrides"))
    return tuned(Level(level), overrides.get(level, {}))
