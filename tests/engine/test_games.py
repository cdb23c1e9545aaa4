"""Rules as data, and the named games."""

import json

import pytest

from game.engine import DominoesError
from game.engine.formats import format_of, parse_rules, rules_in_full, title, write_rules
from game.engine.games import GAMES, NAMED, PLAIN
from game.engine.rules import Lead, parse_rule
from stats.choices import GameMode
from tests.cases import random_rules, rules_of


@pytest.mark.parametrize(
    ("mode", "changes", "players", "hand"),
    [
        ("draw", {}, 2, 7),
        ("draw", {"players": 3}, 3, 5),
        ("american", {"partners": True}, 4, 5),
        ("block", {"players": 4}, 4, 5),
        ("block", {"partners": True}, 4, 7),
        ("fives", {"players": 3, "hand": 9}, 3, 9),
        ("latin", {"partners": False}, 4, 7),
        ("brazilian", {"players": 4}, 4, 6),
    ],
)
def test_a_seating_brings_its_hand_size(mode, changes, players, hand):
    rules = rules_of(mode, **changes)
    assert (rules.players, rules.hand) == (players, hand)


def test_no_two_games_offer_the_same_rules_and_each_has_a_name_to_show():
    for game in GAMES.values():
        assert {NAMED[rules].mode for rules in game.offered()} == {game.mode}
    assert [*GAMES, "custom"] == GameMode.values


def test_dominican_keeps_its_name_with_an_opening_pass_of_25_and_has_none_unasked():
    assert "opening_pass" not in write_rules(rules_of("dominican"))["rules"]
    for target in GAMES["dominican"].targets:
        assert NAMED[rules_of("dominican", opening_pass=25, target=target)].mode == "dominican"
    assert rules_of("dominican", opening_pass=30) not in NAMED


def test_format_1_is_written_for_the_plain_games_alone():
    assert len(PLAIN) == 12
    assert write_rules(rules_of("american", spinner=False)) == {
        "mode": "fives",
        "target": 150,
        "house_rules": ["fives-draw"],
    }
    for changes in [{"target": 75}, {"players": 3}, {"hand": 6}, {"lead": Lead.ROTATE}]:
        assert format_of(rules_of("draw", **changes)) == 2


def test_rules_are_written_in_full_and_read_back():
    for rules in map(random_rules, range(100)):
        written = json.loads(json.dumps(rules_in_full(rules)))
        assert len(written) == 13 + bool(rules.opening_pass)
        assert parse_rules(written) == rules
    assert parse_rules({"target": 100.0, "lead": " Rotate"}) == rules_of(
        "block", target=100, lead=Lead.ROTATE
    )


def test_a_rule_is_read_as_people_type_it():
    typed = {"players": " 3\r\n", "spinner": "TRUE ", "draw": "False", "lead": "Rotate"}
    assert [parse_rule(*pair) for pair in typed.items()] == [3, True, False, Lead.ROTATE]


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("hand", "seven", "hand must be a number from 5 to 9, not 'seven'"),
        ("hand", "9" * 5000, "from 5 to 9"),
        ("love", "1", "choose from true, false"),
        ("mugs", "true", "unknown rule 'mugs'"),
    ],
)
def test_an_unreadable_rule_is_refused_with_its_cause(key, text, cause):
    with pytest.raises(DominoesError, match=cause):
        parse_rule(key, text)


def test_a_title_names_the_game_and_what_differs():
    assert title(rules_of("fives", draw=True)) == "fives to 100, fives-draw"
    assert title(rules_of("dominican")) == "dominican to 200"
    assert title(rules_of("dominican", opening_pass=25)) == "dominican to 200, opening_pass=25"
    assert title(rules_of("jamaican", love=True)) == "jamaican to 6, love=true"
    assert title(rules_of("draw", players=3)) == "draw to 50, players=3, hand=5"
    assert title(rules_of("draw", target=75)) == "block to 75, draw=true"
