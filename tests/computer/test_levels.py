import os
import shutil
import subprocess
import sys
from dataclasses import fields, replace
from pathlib import Path
from random import Random

import pytest

from game.arena.contestants import contestant
from game.arena.matches import Arena
from game.computer.learned import TRAINED
from game.computer.levels import DEFAULTS, Level, Settings, choose, tuned
from game.computer.settings import BOUNDS
from game.engine.errors import IllegalMoveError
from game.engine.round import RoundState
from tests.computer.rounds import choices, staged, turns, view

OTHER = "6-1 6-0 4-1 4-0 2-0 1-0 0-0"


def rearranged(state, rng):
    """The same moves from a deal with two hidden tiles swapped, if the rules allow them."""
    deal, board = list(state.deal), state.board
    hidden = [hand for seat, hand in enumerate(state.hands) if seat != state.turn]
    places = [tiles for tiles in (*hidden, state.boneyard) if tiles]
    if len(places) < 2:
        return None
    a, b = (deal.index(rng.choice(tiles)) for tiles in rng.sample(places, 2))
    deal[a], deal[b] = deal[b], deal[a]
    twin = RoundState.start(state.rules, tuple(deal), board.start_scores, state.free_leader)
    try:
        for event in board.events:
            twin = twin.after(event.move)
    except IllegalMoveError:
        return None
    return twin if twin.turn == state.turn and not twin.outcome else None


@pytest.mark.parametrize("level", Level)
def test_rearranging_the_hidden_tiles_changes_no_choice(level):
    rng, compared, partners = Random(0), 0, 0
    for state in choices(1):
        if twin := rearranged(state, rng):
            assert twin.hands != state.hands
            first, second = (choose(view(s), DEFAULTS[level], Random(1)) for s in (state, twin))
            assert first == second
            compared += 1
            if (partner := state.rules.partner_of(state.turn)) is not None:
                partners += twin.hands[partner] != state.hands[partner]
    assert compared > 100
    assert partners > 20


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stronger", "weaker", "game", "matches"),
    [
        ("normal", "easy", "block", 50),
        ("hard", "normal", "draw", 30),
        ("hard", "normal", "latin", 60),
        ("expert:playouts=60", "hard", "block", 60),
        ("expert:playouts=200", "hard", "latin", 40),
    ],
)
def test_a_level_beats_the_one_below_by_more_than_luck(stronger, weaker, game, matches):
    arena = Arena((contestant(stronger, 1), contestant(weaker, 1)), TRAINED[game], seed=0)
    low, _ = arena.play(range(matches // 2)).interval
    assert low > 0.5


def test_normal_sheds_doubles_and_grabs_points():
    block = staged("block", "5-5 5-3 6-5 5-0 3-3 3-2 2-2", OTHER, moves="5-3, pass")
    assert str(choose(view(block), DEFAULTS[Level.NORMAL], Random(0))) == "5-5 left"
    fives = staged("fives", "5-3 6-5 5-0 3-0 6-6 4-4 2-2", OTHER, moves="5-3, pass")
    assert str(choose(view(fives), DEFAULTS[Level.NORMAL], Random(0))) == "3-0 right"


def test_hard_plays_to_a_number_that_was_passed_on():
    moves = "5-3, pass, 5-2 left, 2-0 left"
    position = view(staged("block", "5-3 6-5 5-2 3-0 6-3 4-4 2-2", OTHER, moves=moves))
    assert str(choose(position, DEFAULTS[Level.HARD], Random(0))) == "3-0 left"
    assert str(choose(position, DEFAULTS[Level.NORMAL], Random(0))) == "6-3 right"


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD, Level.EXPERT])
def test_a_play_that_wins_the_match_is_made(level):
    state = staged("fives", "6-6 6-5 5-4 4-4 3-3 3-2 2-2", OTHER, scores=(95, 95))
    assert str(choose(view(state), DEFAULTS[level], Random(0))) == "3-2"


def test_any_settings_within_bounds_give_a_legal_move():
    rng = Random(0)
    assert list(BOUNDS) == [field.name for field in fields(Settings)]
    for state in turns(1):
        edges = {name: rng.choice([*bounds, 1e-300, 1]) for name, bounds in BOUNDS.items()}
        edges["playouts"] = rng.choice([0, 0, 1, 21, 201])
        assert choose(view(state), tuned(Level.HARD, edges), rng) in state.legal


def test_the_settings_that_operators_have_stored_still_count():
    names = "casual pips doubles points blocking variety follow_up caution playouts inference"
    for name in names.split():
        assert getattr(tuned(Level.EASY, {name: 1}), name) == 1
        assert getattr(tuned(Level.EASY, {name: 0}), name) == 0


def test_stored_overrides_are_made_safe():
    stored = {
        "casual": -3,
        "playouts": 10**400,
        "pips": 2.5,
        "doubles": float("nan"),
        "points": "9",
        "gone": 1,
    }
    assert tuned(Level.HARD, stored) == replace(
        DEFAULTS[Level.HARD], casual=0, playouts=5000, pips=2.5
    )


def test_numba_is_loaded_only_for_a_search_and_warming_up_compiles_all_of_it():
    script = """
import sys, threading
from game.computer import levels
import game.arena.matches, game.coach.hint, game.coach.verdict, game.puzzles.bank
assert "numba" not in sys.modules and "numpy" not in sys.modules
levels.warm_up()
assert threading.active_count() == 1
from random import Random
from game.computer.compiled.jit import on_compiling
from tests.computer.rounds import choices, view
with on_compiling(lambda: sys.exit("compiled again")):
    for state in choices(1):
        levels.choose(view(state), levels.Settings(playouts=20, inference=1), Random(0))
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_change_to_any_compiled_file_is_compiled_and_announced(tmp_path):
    shutil.copytree("game", tmp_path / "game", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "caller.py").write_text("""
from game.computer.compiled.bits import size
from game.computer.compiled.jit import compiled, on_compiling

@compiled
def count(tiles):
    return size(tiles)

with on_compiling(lambda: print("compiling")):
    print(count(7))
""")

    def run():
        environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
        command = [sys.executable, "-m", "caller"]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    assert [run(), run()] == [["compiling", "3"], ["3"]]
    bits = Path(tmp_path, "game/computer/compiled/bits.py")
    bits.write_text(bits.read_text().replace("count += 1", "count += 10"))
    assert run() == ["compiling", "30"]
