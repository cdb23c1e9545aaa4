"""Hold the figures in explanations of mistakes against a fresh search.

python -m scripts.check_explanations
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from math import hypot

from game.coach.appraisal import Appraisal
from game.coach.counted import MATCH_CHANCE
from game.coach.explanation import SOLVED
from game.coach.figures import causes, match_results, results
from game.coach.grading import considered
from game.coach.reasons import WINS_MATCH
from game.coach.skill import TABLES
from game.coach.verdict import Verdict, judge
from game.computer.levels import Level
from game.computer.trials import mean_and_error
from game.engine.moves import Play, parse_move
from game.engine.position import Position
from game.engine.rules import Rules
from scripts.self_play import rounds

CERTAIN = {WINS_MATCH, *SOLVED.values()}


def mistakes_at(rules: Rules) -> Iterator[tuple[Position, Verdict]]:
    played = rounds(rules, [Level.EASY, Level.NORMAL], repr(rules))
    for position, move in chain.from_iterable(played):
        choice = isinstance(move, Play) and len(position.legal) > 1
        if choice and (verdict := judge(position, move)).mistake:
            yield position, verdict


def mistakes() -> Iterator[tuple[Position, Verdict]]:
    """From each named table in turn."""
    return chain.from_iterable(zip(*map(mistakes_at, TABLES.values()), strict=True))


def agreements(position: Position, verdict: Verdict) -> Iterator[bool]:
    """For each figure: whether it is within three standard errors and its rounding of a new one."""
    searches = [considered(position), Appraisal.of(position, 1000, seed=1)]
    counts = [
        {
            (count.template, count.seat): count
            for count in chain(causes(found), results(found), match_results(found))
        }
        for found in searches
    ]
    for template, values in verdict.reasons:
        if (key := (template, values.get("seat"))) not in counts[0]:
            continue
        unit = counts[0][key].unit
        for play, figure in ("play", "figure"), ("other", "against"):
            row = searches[0].row(parse_move(values[play]))
            (_, error), (mean, fresh_error) = (mean_and_error(c[key].values[row]) for c in counts)
            allowed = 3 * hypot(error, fresh_error) * unit.scale + 0.5 / 10**unit.decimals
            yield abs(values[figure] - mean * unit.scale) <= allowed


def is_generic(verdict: Verdict) -> bool:
    """It says that the best play is better, and not what goes wrong."""
    return not any(
        template in CERTAIN or ("figure" in values and template != MATCH_CHANCE)
        for template, values in verdict.reasons
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mistakes", type=int, default=500)
    count, agreed, generic, leads = parser.parse_args().mistakes, [], 0, Counter[str]()
    for position, verdict in islice(mistakes(), count):
        agreed += agreements(position, verdict)
        generic += is_generic(verdict)
        leads[verdict.reasons[0].template] += 1
    print(f"{sum(agreed)} of {len(agreed)} figures agree ({sum(agreed) / len(agreed):.1%})")
    print(f"{generic} of {count} mistakes have only a generic sentence. They lead with:")
    for template, times in leads.most_common():
        print(f"{times:5} {template}")


if __name__ == "__main__":
    main()
