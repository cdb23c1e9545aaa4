"""Seeded rounds to test on."""

from random import Random

from game.engine.deal import shuffled
from game.engine.moves import parse_move
from game.engine.round import Round
from game.engine.rules import FIVES_DRAW, Mode, Rules
from game.engine.tiles import TILES, parse_tile

EVERY_RULES = [
    *(Rules(mode, 100) for mode in Mode),
    Rules(Mode.FIVES, 100, frozenset({FIVES_DRAW})),
]


def random_rounds(rules, count):
    """Finished rounds of random play, from any score and with either kind of lead."""
    rng = Random(f"{rules.mode} {rules.draws}")
    for _ in range(count):
        scores = rng.randrange(0, 100, 5), rng.randrange(0, 100, 5)
        state = Round.start(rules, shuffled(rng), scores, rng.choice([0, 1, None]))
        while not state.outcome:
            state = state.after(rng.choice(state.legal))
        yield state


def turns(count):
    """Every state with a move to make, in `count` rounds under each set of rules."""
    for rules in EVERY_RULES:
        for finished in random_rounds(rules, count):
            yield from (state for state in finished.history() if not state.outcome)


def staged(mode, first, second, moves="", boneyard="", scores=(0, 0), leader=0):
    """A round from two hands and the top of the boneyard, after some moves."""
    named = [parse_tile(name) for name in f"{first} {second} {boneyard}".split()]
    deal = (*named, *(tile for tile in TILES if tile not in named))
    state = Round.start(Rules(Mode(mode), 100), deal, scores, leader)
    for move in filter(None, moves.split(",")):
        state = state.after(parse_move(move))
    return state


def view(state):
    return state.position(state.turn)
