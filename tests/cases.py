"""Match records with known results, and seeded random matches."""

import json
from pathlib import Path
from random import Random

from game.engine import referee
from game.engine.deal import shuffled
from game.engine.match import Match
from game.engine.moves import Play
from game.engine.rules import Rules

DATA = Path(__file__).parent / "data"

EVERY_GAME = [
    Rules.parse("draw", 100),
    Rules.parse("block", 50),
    Rules.parse("fives", 150),
    Rules.parse("fives", 100, ["fives-draw"]),
]


def cases(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]


def corner(about):
    return next(case for case in cases("corners") if case["about"].startswith(about))


def random_match(rules, seed):
    rng = Random(seed)
    match = Match(rules)
    while match.winner is None:
        match = match.dealt(shuffled(rng))
        while legal := match.rounds[-1].legal:
            match = match.after(rng.choice(legal))
    return match


def moment(wanted, mode=None):
    """The first known record, cut at a move, whose round there satisfies `wanted`."""
    for record in cases("corners") + cases("matches"):
        for number, played in enumerate(referee(record).rounds, 1):
            for moves, state in enumerate(played.history()):
                if mode in {None, record["mode"]} and wanted(state):
                    return {**record, "rounds": record["rounds"][:number], "resigned": None}, moves
    raise LookupError("no record has such a moment")


def both_ends(state):
    """Seat 0 has a tile that fits both of two different ends, and another tile that fits one."""
    tiles = [move.tile for move in state.legal if isinstance(move, Play)]
    return state.turn == 0 and len(set(state.line.ends)) == 2 and len(tiles) > len(set(tiles)) > 1
