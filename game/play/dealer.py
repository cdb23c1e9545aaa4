"""Dealing a sealed round, and playing the computer's turns."""

import secrets
from random import Random

from game.computer.levels import Level, choose, tuned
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
    if match.against_friend or state.outcome or state.turn != COMPUTER_SEAT:
        return state
    stored = LevelSettings.objects.filter(pk=match.level).values_list("overrides", flat=True)
    settings, rng = tuned(Level(match.level), next(iter(stored), {})), Random()
    while not state.outcome and state.turn == COMPUTER_SEAT:
        state = state.after(choose(state.position(COMPUTER_SEAT), settings, rng))
    return state
