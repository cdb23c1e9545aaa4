"""Simulate people who play as the levels do, and see whether their ratings come out true.

python -m scripts.check_ratings

Each kind of table is really played `--matches` times, and a simulated match is one of those.
"""

import argparse
from functools import cache
from math import exp, sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from game.arena.ratings import BETA, Strength, after_match, levels_in, nearest_level
from game.computer.levels import DEFAULTS, Level, choose
from game.engine.deal import shuffled
from game.engine.games import GAMES
from game.engine.round import RoundState

NEWCOMERS, MATCHES_EACH = 200, 100
CROWD = Level.EASY, Level.NORMAL, Level.HARD


class Played(NamedTuple):
    """For side 0."""

    won: bool
    ever_behind: bool


class Game(NamedTuple):
    mode: str
    matches: int

    @property
    def side(self) -> int:
        """How many players one has."""
        return GAMES[self.mode].rules.players // 2

    def match(self, ours: list[Level], theirs: list[Level], rng: Random) -> Played:
        return rng.choice(_played(self, tuple(sorted(ours)), tuple(sorted(theirs))))


@cache
def _played(game: Game, ours: tuple[Level, ...], theirs: tuple[Level, ...]) -> list[Played]:
    rules, rng, found = GAMES[game.mode].rules, Random(f"{game.mode} {ours} {theirs}"), []
    levels = [level for pair in zip(ours, theirs, strict=True) for level in pair]
    for _ in range(game.matches):
        state, behind = RoundState.start(rules, shuffled(rng)), False
        while state.match_winner is None:
            if state.outcome:
                behind |= state.scores[0] < state.scores[1]
                state = state.following(shuffled(rng))
            position = state.position(state.turn)
            state = state.after(choose(position, DEFAULTS[levels[state.turn]], rng))
        found.append(Played(state.match_winner == 0, behind))
    return found


def newcomer(game: Game, rng: Random, *, quits: bool = False) -> float:
    """The rating of someone who plays as Hard does, among the computers that fill the table."""
    own = Strength()
    for _ in range(MATCHES_EACH):
        level = nearest_level(game.mode, [own])
        won, behind = game.match([Level.HARD] + [level] * (game.side - 1), [level] * game.side, rng)
        computers = [levels_in(game.mode)[level]] * game.side
        own = after_match(own, computers[1:], computers, won=won and not (quits and behind))
    return own.value


def favourites_win(game: Game, rng: Random) -> tuple[float, int]:
    """How often sides that the settled ratings give 65 to 75 % win, and how many there were."""
    # Each is somewhere between two levels, and plays a match as one or the other.
    skills = [rng.uniform(0, len(CROWD) - 1) for _ in range(NEWCOMERS)]
    ratings, results, total = [Strength()] * NEWCOMERS, [], NEWCOMERS * MATCHES_EACH // game.side
    for number in range(total):
        seated = rng.sample(range(NEWCOMERS), 2 * game.side)
        sides = seated[: game.side], seated[game.side :]
        ours, theirs = ([CROWD[int(skills[n] + rng.random())] for n in side] for side in sides)
        won, _behind = game.match(ours, theirs, rng)
        before = {each: ratings[each] for each in seated}
        chance = _chance(*([before[each] for each in side] for side in sides))
        if number > total / 2 and 0.65 <= max(chance, 1 - chance) <= 0.75:
            results.append(won == (chance > 0.5))
        for own, other, result in (*sides, won), (*sides[::-1], not won):
            for each in own:
                partners = [before[partner] for partner in own if partner != each]
                opponents = [before[opponent] for opponent in other]
                ratings[each] = after_match(before[each], partners, opponents, won=result)
    return fmean(results), len(results)


def _chance(ours: list[Strength], theirs: list[Strength]) -> float:
    """As the updates reckon it. openskill's own `predict_win` is on another scale."""
    scale = sqrt(2 * BETA**2 + sum(each.deviation**2 for each in ours + theirs))
    gap = sum(each.value for each in ours) - sum(each.value for each in theirs)
    return 1 / (1 + exp(-gap / scale))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--modes", nargs="+", default=["draw", "latin"], choices=GAMES)
    parser.add_argument("--matches", type=int, default=200)
    options, rng = parser.parse_args(), Random(0)
    for game in (Game(mode, options.matches) for mode in options.modes):
        print(f"{game.mode}: Hard is rated {levels_in(game.mode)[Level.HARD]}")
        for who, quits in ("play on", False), ("leave when behind", True):
            ends = [newcomer(game, rng, quits=quits) for _ in range(NEWCOMERS)]
            print(f"  those who {who} end at {fmean(ends):.0f}, with a spread of {stdev(ends):.0f}")
        print(
            "  favourites of 65 to 75 % win {:.1%} of {}".format(*favourites_win(game, rng)),
            flush=True,
        )


if __name__ == "__main__":
    main()
