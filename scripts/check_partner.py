"""How often a computer covers the double that its partner led, when it could keep it open.

python -m scripts.check_partner
"""

import argparse
from collections.abc import Iterator
from itertools import islice
from random import Random

from game.computer.levels import DEFAULTS, Level, choose
from game.engine.deal import shuffled
from game.engine.games import GAMES
from game.engine.moves import Play
from game.engine.position import Position
from game.engine.round import RoundState

LONG_SUIT = 3


def first_turns(mode: str, seed: int) -> Iterator[Position]:
    """The partner's, after a double led from a long suit, where it may keep or cover the number."""
    rng = Random(seed)
    while True:
        state = RoundState.start(GAMES[mode].rules, shuffled(rng), (0, 0), leader=0)
        hand = state.hands[0]
        doubles = (tile for tile in hand if tile.is_double)
        lead = next((d for d in doubles if sum(d.high in t for t in hand) >= LONG_SUIT), None)
        if lead:
            state = state.after(Play(lead))
            state = state.after(choose(state.position(1), DEFAULTS[Level.HARD], rng))
            position = state.position(2)
            if len({covers(position, play) for play in position.line.plays(position.hand)}) == 2:
                yield position


def covers(position: Position, play: Play) -> bool:
    return position.line.laid[0].tile.high not in position.line.after(play).ends


def covered(level: Level, mode: str, count: int, seed: int = 0) -> int:
    positions = islice(first_turns(mode, seed), count)
    choices = ((each, choose(each, DEFAULTS[level], Random(seed))) for each in positions)
    return sum(isinstance(play, Play) and covers(each, play) for each, play in choices)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=500)
    count = parser.parse_args().positions
    for mode in ("latin", "dominican"):
        for level in (Level.HARD, Level.EXPERT):
            print(f"{mode}, {level}: covered in {covered(level, mode, count)} of {count}")


if __name__ == "__main__":
    main()
