"""Match records with known results, and seeded random matches."""

import json
from pathlib import Path
from random import Random

from game.engine.deal import shuffled
from game.engine.match import Match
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
