import json
from collections import Counter
from contextlib import suppress
from itertools import chain
from random import Random

import pytest

from game.engine import DominoesError, referee, summary
from game.engine.deal import seal, shuffled
from game.engine.errors import IllegalMoveError, UnreadableError
from game.engine.moves import End, Play, Stuck, parse_move
from game.engine.record import write_record
from game.engine.tiles import TILES, Tile
from tests.cases import EVERY_TABLE, cases, corner, random_match, random_rules, rules_of

EVERY_MOVE = [*Stuck, *(Play(tile, end) for tile in TILES for end in (None, *End))]

KNOWN = [case for name in ("corners", "matches") for case in cases(name) + cases(f"tables-{name}")]
KNOWN += [case for case in cases("opening-pass") if "expect" in case]
ILLEGAL = cases("illegal") + cases("tables-illegal")
ILLEGAL += [case for case in cases("opening-pass") if "refuse" in case]

CAUSES = {
    "the forced lead is not led": "must be led",
    "the tile is in the other hand": "not in the hand",
    "the tile fits only the other end": "does not fit that end",
    "the tile is already on the table": "already on the table",
    "a draw while a tile fits": "can be played",
    "a pass while a tile fits": "can be played",
    "a pass while the boneyard has tiles": "while the boneyard has tiles",
    "a draw from an empty boneyard": "boneyard is empty",
    "a draw in Block": "nobody draws",
    "a draw in All Fives without the house rule": "nobody draws",
    "a move after the round ended": "round is over",
    "no such tile": "not a tile",
    "a round after the match ended": "round 12: the match is over",
    "a new round before the last one ended": "not over yet",
    "a tile twice in the deal": "twice",
    "27 tiles in the deal": "27 tiles",
    "a resignation after the match ended": "resignation: the match is over",
    "an unknown mode": "unknown mode 'chess'",
    "a target that is not offered": "unknown target 7",
    "a format from the future": "unknown format 9",
    "an unknown house rule": "unknown house rule 'no-such-rule'",
    "an All Fives house rule in Block": "All Fives only",
    "the up arm before both sides are covered": "once both sides of a spinner are covered",
    "the down arm without a spinner": "has no spinner",
    "a pass while only the spinner's arm fits": "3-2 can be played",
    "the partner's tile": "not in the hand",
    "a draw from the sleeping tiles": "nobody draws",
    "five players": "players must be a number from 2 to 4, not 5",
    "partners among three": "partners need four players",
    "more tiles than the set has": "more than the 28 tiles",
    "a hand of four": "hand must be a number from 5 to 9",
    "a target of 0": "from 1 to 500, not 0",
    "a target of 501": "from 1 to 500, not 501",
    "an unknown rule": "unknown rule 'double_nine'",
    "an unknown award": "unknown award 'most'",
    "a number for yes or no": "must be true or false",
    "fives without pips": "fives needs an award counted in pips",
    "capicua with a spinner": "a spinner makes four ends",
    "the blocker's rule among four sides": "rule needs two players, or partners",
    "six-love scored by pips": "one point a round",
    "six-love among four sides": "six-love needs two players, or partners",
    "six-love to 7": "target of 6 at most",
    "six-love with a rotating lead": "the winner to lead",
    "an opening pass without partners": "opening-pass bonus needs partners",
    "an opening pass with drawing": "opening-pass bonus needs a game without drawing",
    "an opening pass with an award of a point": "opening-pass bonus needs an award counted in pips",
    "an opening pass of 101": "from 0 to 100, not 101",
    "no target": '"target" is missing',
    "no rules": '"rules" is missing',
    "a resignation by a seat that is not there": "must be seat 0, 1 or 2, not 3",
}


@pytest.mark.parametrize("case", KNOWN, ids=lambda c: c["about"])
def test_a_record_gets_its_known_result(case):
    assert summary(referee(case)) == case["expect"]


@pytest.mark.parametrize("case", ILLEGAL, ids=lambda c: c["about"])
def test_an_illegal_record_is_refused_for_its_own_fault(case):
    with pytest.raises(DominoesError, match=CAUSES[case["refuse"]]):
        referee(case)


@pytest.mark.parametrize("text", ["6-4 left", "4-6 LEFT", "  6 - 4   Left\r\n"])
def test_a_move_is_read_as_people_type_it(text):
    assert parse_move(text) == Play(Tile(6, 4), End.LEFT)


@pytest.mark.parametrize("text", ["", "6", "7-1", "6-4 north", "6-4-2", "draw 6-4", "%s", "６-４"])
def test_other_text_is_unreadable(text):
    with pytest.raises(UnreadableError):
        parse_move(text)


def test_rounding_to_the_nearest_five():
    awards = [rules_of("fives").rounded(pips) for pips in range(14)]
    assert awards == [0, 0, 0, 5, 5, 5, 5, 5, 10, 10, 10, 10, 10, 15]


@pytest.fixture(scope="module")
def matches():
    """Random play at every named table, and under 150 random mixes of rules."""
    every = [*EVERY_TABLE, *map(random_rules, range(150))]
    return [random_match(rules, seed) for seed, rules in enumerate(every)]


def moments(matches, rounds):
    return (state for m in matches for played in m.rounds[:rounds] for state in played.history())


def test_every_match_ends_with_one_side_at_the_target(matches):
    for match in matches:
        reached = [side for side, score in enumerate(match.scores) if score >= match.rules.target]
        assert reached == [match.winner]
        assert all(played.outcome for played in match.rounds)


def test_tiles_are_conserved(matches):
    for state in moments(matches, 4):
        on_table = [laid.tile for laid in state.board.line.laid]
        assert sorted(chain(*state.hands, state.boneyard, on_table)) == list(TILES)
        assert state.board.hand_sizes == tuple(map(len, state.hands))


def test_halves_match_along_every_arm(matches):
    for played in (played for match in matches for played in match.rounds):
        line = played.board.line
        lead, *rest = line.laid
        first_double = next((laid.tile for laid in line.laid if laid.tile.is_double), None)
        assert line.spinner == (first_double if played.rules.spinner else None)
        roots = [*lead.tile, *(line.spinner or ())]
        for end, root, showing in zip(End, roots, line.ends, strict=False):
            arm = [laid for laid in rest if laid.arm == end]
            assert [root, *(laid.outer for laid in arm)] == [*(laid.inner for laid in arm), showing]
        assert {laid.arm for laid in rest} <= set(list(End)[: len(line.ends)])


def test_a_record_replays_to_the_same_state(matches):
    for match in matches:
        rounds = [
            {"deal": list(map(str, each.deal)), "moves": [str(e.move) for e in each.board.events]}
            for each in match.rounds
        ]
        assert referee(json.loads(json.dumps(write_record(match.rules, rounds)))) == match


def test_exactly_the_listed_moves_are_accepted(matches):
    for state in moments(matches[::4], 1):
        accepted = []
        for move in EVERY_MOVE:
            with suppress(IllegalMoveError):
                accepted.append(state.after(move).board.events[-1].move)
        assert set(accepted) == set(state.legal)


def test_a_position_counts_hidden_tiles_and_names_none(matches):
    for state in moments(matches[::3], 1):
        for seat, hand in enumerate(state.hands):
            position = state.position(seat)
            hidden = set(chain(*state.hands, state.boneyard)) - set(hand)
            assert set(position.unseen) == hidden
            everything = repr(position)
            assert not any(repr(tile) in everything for tile in hidden)


def test_the_shuffle_puts_every_tile_in_every_place_equally_often():
    rng, deals = Random(0), 14_000
    seen = Counter(pair for _ in range(deals) for pair in enumerate(shuffled(rng)))
    expected = deals / 28
    chi_square = sum((count - expected) ** 2 / expected for count in seen.values())
    # The mean is 28 * 27 and the standard deviation about 40.
    assert len(seen) == 28 * 28
    assert 600 < chi_square < 915


def test_a_seal_is_checked_against_salt_and_deal():
    record = corner("the fullest hand")
    played = record["rounds"][0]
    played |= {"salt": "pepper", "seal": seal("pepper", referee(record).rounds[0].deal).upper()}
    assert summary(referee(record)) == record["expect"]
    played["salt"] = "paprika"
    with pytest.raises(DominoesError, match="round 1: the seal does not match"):
        referee(record)
