from functools import reduce
from itertools import combinations, pairwise
from random import Random

import pytest

from game.engine.line import Line
from game.engine.moves import ENDS, Play
from game.engine.tiles import TILES
from game.table.layout import NARROW, WIDE, Facing, Point, lay_out
from tests.cases import random_match, rules_of

STEP = {Facing.DOWN: (0, 1), Facing.LEFT: (-1, 0), Facing.UP: (0, -1), Facing.RIGHT: (1, 0)}

every_shape = pytest.mark.parametrize("shape", [NARROW, WIDE], ids=["narrow", "wide"])


def random_line(seed, spins):
    """As long as it will go. Seeds vary how eagerly doubles come and how lopsided the arms are."""
    rng = Random(seed)
    doubles = rng.choice([0.05, 1, 5, 1000])
    arms = {None: 1, **{end: rng.choice([0.001, 1, 1, 1000]) for end in ENDS}}
    line, spare = Line(spins), set(TILES)
    while plays := line.plays(sorted(spare)):
        weights = [(doubles if tile.is_double else 1) * arms[end] for tile, end in plays]
        (play,) = rng.choices(plays, weights)
        line = line.after(play)
        spare.remove(play.tile)
    return line


def cut(line, length):
    plays = (Play(laid.tile, laid.arm) for laid in line.laid[:length])
    return reduce(Line.after, plays, Line(line.spins))


def random_lines(count, spins):
    return [random_line(seed, spins) for seed in range(count)]


def spinner_rounds(count):
    """The last lines of whole rounds, at every seating."""
    seatings = [{"players": 2}, {"players": 3}, {"players": 4}, {"partners": True}]
    matches = (random_match(rules_of("american", **seatings[n % 4]), n) for n in range(count))
    rounds = (played.board.line for match in matches for played in match.rounds)
    return [next(rounds) for _ in range(count)]


def size(line, shape):
    left, top, right, bottom = lay_out(line, shape).bounds
    return right - left, bottom - top


@pytest.fixture(scope="module")
def lines():
    """Mostly whole, with some cut short at each length."""
    whole = random_lines(1000, spins=False) + random_lines(2000, spins=True)
    return whole + [cut(line, 1 + index % 20) for index, line in enumerate(whole[::3])]


def overlap(a, b):
    return min(a.right, b.right) - max(a.left, b.left), min(a.bottom, b.bottom) - max(a.top, b.top)


def share_a_side(a, b):
    return sorted(overlap(a, b)) == [0, 1]


def square_showing(number, laid, place):
    if laid.tile.is_double:
        assert number == laid.outer
        return place.box
    dx, dy = STEP[place.facing]
    side = {laid.outer: 0.5, laid.inner: -0.5}[number]
    return Point(place.x + dx * side, place.y + dy * side).box


def arms(line, layout):
    """Each end's tiles with their places, from the lead or, for up and down, the spinner."""
    placed = list(zip(line.laid, layout.places, strict=True))
    spinner = next((each for each in placed if each[0].tile == line.spinner), None)
    return [
        [placed[0] if end.order < 2 else spinner, *(each for each in placed if each[0].arm == end)]
        for end in ENDS[: len(line.ends)]
    ]


@every_shape
def test_nothing_overlaps_and_a_spinners_tiles_touch_only_their_neighbours(lines, shape):
    for line in lines:
        layout = lay_out(line, shape)
        joined = {frozenset((a[1], b[1])) for arm in arms(line, layout) for a, b in pairwise(arm)}
        parts = [(part, part.box) for part in (*layout.places, *layout.ends)]
        assert all(overlap(box, layout.bounds) == overlap(box, box) for _, box in parts)
        for (one, a), (other, b) in combinations(parts, 2):
            if a.left <= b.right and b.left <= a.right and a.top <= b.bottom and b.top <= a.bottom:
                assert min(overlap(a, b)) == 0
                if line.spinner and other in layout.places and max(overlap(a, b)) > 0:
                    assert {one, other} in joined


@every_shape
def test_neighbours_touch_on_the_same_number_and_doubles_lie_crosswise(lines, shape):
    for line in lines:
        layout = lay_out(line, shape)
        for arm, number, marker in zip(arms(line, layout), line.ends, layout.ends, strict=True):
            for (before, there), (laid, here) in pairwise(arm):
                assert share_a_side(
                    square_showing(laid.inner, before, there),
                    square_showing(laid.inner, laid, here),
                )
                if laid.tile.is_double and laid.tile != line.spinner:
                    assert here.facing % 2 != there.facing % 2
            assert share_a_side(square_showing(number, *arm[-1]), marker.box)


@every_shape
def test_only_the_spinner_moves_earlier_tiles(lines, shape):
    for line in lines[:3000:15]:
        earlier = ()
        for length, laid in enumerate(line.laid, 1):
            places = lay_out(cut(line, length), shape).places
            if laid.tile == line.spinner:
                assert places[-1] == (0, 0, Facing.DOWN)
            else:
                assert places[:-1] == earlier
            earlier = places


@pytest.mark.parametrize(("shape", "across", "down"), [(NARROW, 13, 18), (WIDE, 24.5, 9.5)])
def test_the_longest_lines_stay_within_the_size_that_the_styles_allow_for(
    lines, shape, across, down
):
    sizes = [size(line, shape) for line in lines if not line.spins]
    assert max(width for width, _ in sizes) <= across
    assert max(height for _, height in sizes) <= down
