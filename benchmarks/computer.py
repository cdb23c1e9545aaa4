"""Time Expert's first start, its choices and three Experts' replies: python -m benchmarks.computer

It ends with status 1 if a figure is over its limit. Times are elapsed, so keep the machine quiet.
"""

import statistics
import sys
import tempfile
import time
from random import Random

import psutil

from game.computer.levels import DEFAULTS, Level, choose, warm_up
from game.engine.deal import shuffled
from game.engine.games import GAMES
from game.engine.round import RoundState
from tests.servers import Server

ROUNDS = 20
TABLES = {mode: game.changed(partners=True) for mode, game in GAMES.items()}


def first_start():
    """Seconds until a new installation answers, and the megabytes of the process that compiled."""
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        with Server("serve", NUMBA_CACHE_DIR=folder, DOMINOES_DATA_DIR=folder) as server:
            seconds = time.perf_counter() - began
            return seconds, psutil.Process(server.process.pid).memory_info().rss / 1e6


def rounds_against_three(rules, rng):
    """Milliseconds for each of the Experts' choices, and for all that follows each of seat 0's."""
    choices, replies = [], []
    for _ in range(ROUNDS):
        state = RoundState.start(rules, shuffled(rng), leader=0)
        while not state.outcome:
            level = Level.EXPERT if state.turn else Level.NORMAL
            began, options = time.perf_counter(), len(state.legal)
            state = state.after(choose(state.position(state.turn), DEFAULTS[level], rng))
            took = 1000 * (time.perf_counter() - began)
            if level == Level.EXPERT:
                replies[-1] += took
                choices += [took] * (options > 1)
            elif state.turn:
                replies.append(0)
    return choices, replies


def main():
    seconds, megabytes = first_start()
    figures = [("first start, s", seconds, 20), ("the process that compiled, MB", megabytes, 300)]
    warm_up()
    for mode, rules in TABLES.items():
        choices, replies = rounds_against_three(rules, Random(0))
        slow = statistics.quantiles(replies, n=20)[-1]
        figures.append((f"{mode} in partners: mean choice, ms", statistics.fmean(choices), 15))
        figures.append((f"{mode} in partners: three replies, 95th percentile, ms", slow, 100))
    print("| | measured | limit |\n|---|--:|--:|")
    for name, value, limit in figures:
        print(f"| {name} | {value:.1f} | {limit} |")
    sys.exit(any(value > limit for _, value, limit in figures))


if __name__ == "__main__":
    main()
