"""Match records with known results, and seeded random matches."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

from game.engine import DominoesError, referee
from game.engine.deal import shuffled
from game.engine.games import GAMES, SEATINGS
from game.engine.match import MatchState
from game.engine.moves import Play
from game.engine.rules import Award, Block, Lead, Rules

DATA = Path(__file__).parent / "data"


def rules_of(mode, **changes):
    return GAMES[mode].changed(**changes)


EVERY_TABLE = [
    game.changed(**SEATINGS[seating]) for game in GAMES.values() for seating in game.seatings
]


def random_rules(seed):
    """Any allowed mix of rules, to a target that a few rounds reach."""
    rng = Random(seed)
    award = rng.choice(list(Award))
    by_pips = award in {Award.OPPONENTS, Award.ALL}
    while True:
        try:
            rules = Rules(
                **rng.choice(list(SEATINGS.values())),
                **{key: rng.random() < 0.5 for key in ("draw", "spinner", "fives", "love")},
                **{key: rng.choice([0, rng.randint(1, 40)]) for key in ("capicua", "all_pass")},
                hand=rng.randint(5, 9),
                lead=rng.choice(list(Lead)),
                block=rng.choice(list(Block)),
                award=award,
                target=rng.randint(1, 120 if by_pips else 3),
            )
        except DominoesError:
            continue
        with suppress(DominoesError):
            rules = replace(rules, opening_pass=rng.choice([0, 25, rng.randint(1, 40)]))
        return rules


def cases(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]


def corner(about):
    known = cases("corners") + cases("tables-corners") + cases("opening-pass")
    return next(case for case in known if case["about"].startswith(about))


def random_match(rules, seed):
    rng = Random(seed)
    match = MatchState(rules)
    while match.winner is None:
        match = match.dealt(shuffled(rng))
        while legal := match.rounds[-1].legal:
            match = match.after(rng.choice(legal))
    return match


def moment(wanted, mode=None):
    """The first known record, cut at a move, whose round there satisfies `wanted`.

    The plain games come first, and a `mode` picks one of them.
    """
    files = ("corners", "matches", "tables-corners", "tables-matches")
    for record in (record for name in files for record in cases(name)):
        for number, played in enumerate(referee(record).rounds, 1):
            for moves, state in enumerate(played.history()):
                if mode in {None, record.get("mode")} and wanted(state):
                    return {**record, "rounds": record["rounds"][:number], "resigned": None}, moves
    raise LookupError("no record has such a moment")


def both_ends(state):
    """Seat 0 has a tile that fits both of two different ends, and another tile that fits one."""
    tiles = [move.tile for move in state.legal if isinstance(move, Play)]
    return (
        state.turn == 0
        and len(set(state.board.line.ends)) == 2
        and len(tiles) > len(set(tiles)) > 1
    )
