"""Hold the coach's verdicts against a longer search, and its costs against what Expert then gains.

python -m scripts.check_verdicts grades costs
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from random import Random
from statistics import fmean, stdev

from game.coach.appraisal import Appraisal
from game.coach.grading import CHANCE_THAT_MATTERS, POINTS_THAT_MATTER, Grade, considered
from game.coach.verdict import judge, verdict_from
from game.computer.levels import DEFAULTS, Level, choose
from game.engine.deal import shuffled
from game.engine.games import GAMES
from game.engine.moves import Play
from game.engine.round import RoundState
from game.engine.rules import Rules
from scripts.self_play import rounds

LONGER = 20


def graded(rules: Rules) -> Iterator[tuple[Grade, bool]]:
    """Each real choice's grade, and whether a longer search shows "about the same" to be wrong."""
    turns = chain.from_iterable(rounds(rules, [Level.NORMAL, Level.HARD], f"grades {rules}"))
    for position, move in turns:
        if not isinstance(move, Play) or len(position.legal) == 1:
            continue
        found, wrong = considered(position), False
        grade = verdict_from(found, move).grade
        if grade == Grade.SAME:
            longer = Appraisal.of(position, LONGER * found.trials.tallies.shape[1], seed=1)
            chance, points = longer.gaps(found.best, move)
            wrong = (
                abs(chance.size) >= CHANCE_THAT_MATTERS or abs(points.size) >= POINTS_THAT_MATTER
            )
        if grade != Grade.FORCED:
            yield grade, wrong


def grades(count: int) -> None:
    for mode, game in GAMES.items():
        found = list(islice(graded(game.rules), count))
        counts = Counter(grade.name.lower() for grade, _wrong in found)
        print(mode, dict(counts), "wrongly the same:", sum(wrong for _, wrong in found), flush=True)


def played(state: RoundState, level: Level, *, judged: bool = False) -> tuple[int, float]:
    """Seat 0's margin against Hard, and what the coach says that its choices cost."""
    rng, cost = Random(0), 0.0
    while not state.outcome:
        position = state.position(state.turn)
        move = choose(position, DEFAULTS[Level.HARD if state.turn else level], rng)
        if judged and not state.turn and isinstance(move, Play) and len(position.legal) > 1:
            cost += judge(position, move).points_lost
        state = state.after(move)
    return state.scores[0] - state.scores[1], cost


def costs(count: int) -> None:
    for mode in ("draw", "fives", "dominican"):
        rng = Random(mode)
        deals = [
            RoundState.start(GAMES[mode].changed(target=200), shuffled(rng))
            for _ in range(8 * count)
        ]
        said = [played(each, Level.HARD, judged=True)[1] for each in deals[:count]]
        gained = [played(each, Level.EXPERT)[0] - played(each, Level.HARD)[0] for each in deals]
        figures = (
            f"{fmean(each):.1f} ± {stdev(each) / len(each) ** 0.5:.1f}" for each in (said, gained)
        )
        print(mode, "a round: the coach says {}, and Expert gains {}".format(*figures), flush=True)


def main() -> None:
    checks = {"grades": grades, "costs": costs}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="+", choices=checks)
    parser.add_argument("--count", type=int, default=200, help="choices, or rounds, in each game")
    options = parser.parse_args()
    for name in options.checks:
        checks[name](options.count)


if __name__ == "__main__":
    main()
