"""Stored matches for tests, made the way the site makes them."""

from random import Random

from game import play
from game.engine import referee
from game.engine.fields import read_rules, write_rules
from game.engine.rules import Rules
from game.models import Match, Round
from game.play.dealer import sealed_round
from game.play.saving import save_round
from stats.models import Player


def started(player=None, mode="draw", level="normal", target=50, friend=None):
    """The first round of a new match."""
    player = player or Player.objects.create()
    return play.start(player.pk, Rules.parse(mode, target), level, friend and friend.pk)


def played_out(current, seed=0):
    """Play the people's seats at random until the match ends. Returns the match."""
    rng = Random(seed)
    while not current.match.finished:
        state = current.state
        move = "next" if state.outcome else str(rng.choice(state.legal))
        current = play.move(current, 0 if state.outcome else state.turn, move)
    return current.match


def staged(record, host, friend=None, moves=None, level="hard"):
    """A record stored up to `moves` moves into its last round. Returns that round."""
    match = Match.objects.create(
        **write_rules(read_rules(record)),
        level="friend" if friend else level,
        player0=host,
        player1=friend,
    )
    rounds = list(referee(record).rounds)
    if moves is not None:
        rounds[-1] = list(rounds[-1].history())[moves]
    for number, state in enumerate(rounds, 1):
        save_round(sealed_round(match, number, state), state)
    return Round.current(match.pk)
