"""Which plays a good partner expects."""

import pytest

from game.computer.customs import Custom, departures
from game.engine.knowledge import lacking
from tests.computer.rounds import choices, staged, view

HANDS = (
    "4-4 4-3 4-0 6-5 5-3 5-5 1-0",
    "4-2 6-6 6-1 6-0 3-1 2-0 0-0",
    "4-1 2-2 5-4 6-2 5-1 3-3 3-0",
)
"""The last seat has 6-4, 6-3, 5-2, 5-0, 3-2, 2-1 and 1-1."""


def departing(moves, leader=0):
    state = staged("latin", *HANDS, moves=moves, leader=leader)
    assert state.turn == 2
    return {str(play): found for play, found in departures(view(state)).items()}


@pytest.mark.parametrize(
    ("moves", "leader", "expected"),
    [
        ("4-4, 4-2 right", 0, dict.fromkeys(["4-1 left", "5-4 left"], (Custom.LED, 4))),
        ("6-5, 6-1 left", 0, dict.fromkeys(["5-4 right", "5-1 right"], (Custom.LED, 5))),
        (
            "6-3, 6-5 left, 3-1 right",
            3,
            dict.fromkeys(["5-4 left", "5-1 left"], (Custom.DOUBLE, 5)),
        ),
        (
            "6-3, 6-5 left, 3-1 right, 4-1 right, 6-4 right, 5-5 left, 6-6 right",
            3,
            dict.fromkeys(["5-4 left", "5-1 left"], (Custom.REPEATED, 5)),
        ),
        ("4-2", 1, {}),
    ],
)
def test_covering_the_partners_number_departs_from_custom(moves, leader, expected):
    assert departing(moves, leader) == expected


def test_a_departure_is_true_to_the_table_and_some_play_is_always_customary():
    seen = set()
    for state in choices(12):
        found, line = departures(view(state)), state.board.line
        assert set(found) < set(state.legal)
        assert state.rules.partners or not found
        for play, (custom, number) in found.items():
            opens = custom == Custom.LACKED
            assert (number in line.ends, number in line.after(play).ends) == (not opens, opens)
            assert (number in lacking(state.board, state.turn ^ 2)) == opens
            seen.add(custom)
    assert seen == set(Custom)
