"""Measure each level's rating in every named game, and write game/arena/ratings.json.

python -m scripts.rate_levels --seed 400

Each level plays its neighbour, since that is whom a player of its strength will meet.
"""

import argparse
import json
import os
import sys
from math import log, sqrt

from game.arena import ratings
from game.arena.contestants import Computer
from game.arena.matches import Arena
from game.computer.levels import DEFAULTS, Level
from game.engine.games import GAMES
from game.engine.rules import Rules

# What openskill's updates divide the gap between two sides by, when both are sure.
SCALE = sqrt(2) * ratings.BETA


def lead(stronger: Level, weaker: Level, rules: Rules, matches: int, seed: int) -> float:
    """In points for each player, since a side's rating is its players' sum."""
    contestants = tuple(Computer(level, DEFAULTS[level]) for level in (stronger, weaker))
    arena, jobs = Arena(contestants, rules, seed), os.cpu_count() or 1
    tally = arena.play_in_parallel(matches // rules.sides, jobs, lambda _done: None)
    print(f"  {stronger} beat {weaker} in {tally.won} of {tally.matches}", flush=True)
    return SCALE * log(tally.share / (1 - tally.share)) / len(rules.seats_of(0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--matches", type=int, default=600, help="for each pair of levels")
    parser.add_argument("--expert-matches", type=int, default=300, help="which take far longer")
    options, measured = parser.parse_args(), {}
    for mode, game in GAMES.items():
        print(mode)
        quick = game.rules, options.matches, options.seed
        easy = ratings.START - lead(Level.NORMAL, Level.EASY, *quick)
        hard = ratings.START + lead(Level.HARD, Level.NORMAL, *quick)
        expert = hard + lead(
            Level.EXPERT, Level.HARD, game.rules, options.expert_matches, options.seed
        )
        measured[mode] = dict(
            zip(Level, map(round, (easy, ratings.START, hard, expert)), strict=True)
        )
    command = " ".join(["python -m scripts.rate_levels", *sys.argv[1:]])
    written = {"command": command, "seed": options.seed, "ratings": measured}
    ratings.FILE.write_text(json.dumps(written, indent=2) + "\n")


if __name__ == "__main__":
    main()
