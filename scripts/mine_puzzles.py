"""Mine more puzzles from seeded matches, and add them to the end of game/puzzles/puzzles.jsonl.

python -m scripts.mine_puzzles --seed 3 latin dominican

A stored try names its line in that file, so a released line never changes. Seeds 1 and 2 have
been used.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import islice

from game.coach.appraisal import Appraisal
from game.computer.levels import Level
from game.engine.games import GAMES
from game.engine.moves import Play
from game.engine.position import Position
from game.engine.protocol import read_position, write_position
from game.puzzles.bank import FILE
from scripts.self_play import rounds

FEWEST_PLAYS = 3
"""Of two plays, the one that is not obvious would give itself away."""
SEARCHES = (40, 4, 0), (200, 4.5, 2), (1000, 5, 6), (1000, 5, 6)
"""Worlds, and the lead that the answer needs in points and in standard errors.

Each search is independent. The first two only screen, and the last two ask for more than the
promised 4 points and 5 errors, so that a puzzle survives a retrained Expert.
"""
CHANCE_A_POINT = 0.006
"""Where a round is worth only a few points, this much of the match stands for each of those."""


def answer_to(position: Position) -> Play | None:
    all_known = position.rules.players == 2 and not position.board.boneyard_size
    if len(position.legal) < FEWEST_PLAYS or len(position.line.laid) < 2 or all_known:
        return None
    answer = None
    for seed, (worlds, points, errors) in enumerate(SEARCHES, 1):
        found = Appraisal.of(position, worlds, seed)
        answer = answer or found.best
        if len(found.plays) < FEWEST_PLAYS or answer != found.best or answer.tile in found.obvious:
            return None
        for other in found.ranked[1:]:
            in_chance, in_points = found.gaps(answer, other)
            if position.rules.awards_pips:
                ahead = in_chance.beyond(errors / 2) and in_points.beyond(errors, points)
            else:
                ahead = in_chance.beyond(errors, points * CHANCE_A_POINT)
            if not ahead:
                return None
    return answer


def puzzles(mode: str, seed: int) -> Iterator[dict[str, object]]:
    """At most one from a round, so that no two look alike."""
    game = GAMES[mode]
    rules = game.changed(target=100) if 100 in game.targets else game.rules
    for turns in rounds(rules, [Level.HARD], f"{mode} {seed}"):
        for position, _move in turns:
            if answer := answer_to(position):
                yield {**write_position(position), "answer": str(answer)}
                break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modes", nargs="+", choices=GAMES)
    parser.add_argument("--each", type=int, default=110, help="how many of each game")
    parser.add_argument("--seed", type=int, required=True, help="one that has not been used")
    options = parser.parse_args()
    known = {read_position(json.loads(line)) for line in FILE.read_text().splitlines()}
    games = (
        (each for each in puzzles(mode, options.seed) if read_position(each) not in known)
        for mode in options.modes
    )
    with FILE.open("a") as file:
        for batch in islice(zip(*games, strict=True), options.each):
            for puzzle in batch:
                print(json.dumps(puzzle, separators=(",", ":")), file=file, flush=True)


if __name__ == "__main__":
    main()
