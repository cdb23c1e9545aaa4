"""Measure the points that each level loses a choice, at every named table.

python -m scripts.measure_levels

All four levels answer the same positions, so that one review of each serves them all.
"""

import argparse
import json
from itertools import chain
from random import Random
from statistics import fmean, stdev

from game.coach import skill
from game.coach.grading import Grade, considered
from game.coach.verdict import verdict_from
from game.computer.levels import DEFAULTS, Level, choose
from game.engine.moves import Play
from game.engine.rules import Rules
from scripts.self_play import rounds


def losses(rules: Rules, choices: int) -> dict[Level, list[float]]:
    rng, lost = Random(0), {level: list[float]() for level in Level}
    turns = chain.from_iterable(rounds(rules, [Level.NORMAL, Level.HARD], repr(rules)))
    while len(lost[Level.EASY]) < choices:
        position, _move = next(turns)
        if len(position.legal) == 1:
            continue
        found = considered(position)
        for level in Level:
            play = choose(position, DEFAULTS[level], rng)
            if isinstance(play, Play) and (said := verdict_from(found, play)).grade != Grade.FORCED:
                lost[level].append(said.points_lost)
    return lost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--choices", type=int, default=400, help="at each table")
    choices, measured = parser.parse_args().choices, {}
    for table, rules in skill.TABLES.items():
        lost = losses(rules, choices)
        measured[table] = {level: round(fmean(each), 3) for level, each in lost.items()}
        errors = [round(stdev(each) / choices**0.5, 3) for each in lost.values()]
        print(table, *measured[table].values(), "standard errors", *errors, flush=True)
    rows = (f"  {json.dumps(table)}: {json.dumps(row)}" for table, row in measured.items())
    skill.FILE.write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    main()
