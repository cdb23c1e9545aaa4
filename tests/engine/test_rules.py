from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from game.engine import DominoesError, referee, summary
from game.engine.deal import seal, shuffled
from game.engine.errors import IllegalMoveError, UnreadableError
from game.engine.moves import End, Play, Stuck, parse_move
from game.engine.record import write_record
from game.engine.rules import Rules
from game.engine.tiles import TILES, Tile
from tests.cases import EVERY_GAME, cases, corner, random_match

EVERY_MOVE = [*Stuck, *(Play(tile, end) for tile in TILES for end in (None, *End))]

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
}


@pytest.mark.parametrize("case", cases("corners") + cases("matches"), ids=lambda c: c["about"])
def test_a_record_gets_its_known_result(case):
    assert summary(referee(case)) == case["expect"]


@pytest.mark.parametrize("case", cases("illegal"), ids=lambda c: c["about"])
def test_an_illegal_record_is_refused_for_its_own_fault(case):
    with pytest.raises(DominoesError, match=CAUSES[case["refuse"]]):
        referee(case)


@pytest.mark.parametrize("text", ["6-4 left", "4-6 LEFT", "  6 - 4   Left\r\n"])
def test_a_move_is_read_as_people_type_it(text):
    assert parse_move(text) == Play(Tile(6, 4), End.LEFT)


@pytest.mark.parametrize("text", ["", "6", "7-1", "6-4 up", "6-4-2", "draw 6-4", "%s", "６-４"])
def test_other_text_is_unreadable(text):
    with pytest.raises(UnreadableError):
        parse_move(text)


def test_rounding_to_the_nearest_five():
    awards = [Rules.parse("fives", 100).award(pips) for pips in range(14)]
    assert awards == [0, 0, 0, 5, 5, 5, 5, 5, 10, 10, 10, 10, 10, 15]


@pytest.mark.parametrize("rules", EVERY_GAME)
def test_random_matches_keep_every_invariant(rules):
    for seed in range(25):
        match = random_match(rules, seed)
        assert match.scores[match.winner] >= rules.target > match.scores[1 - match.winner]
        for state in (state for played in match.rounds for state in played.history()):
            on_table = [laid.tile for laid in state.line.laid]
            everywhere = [*state.hands[0], *state.hands[1], *state.boneyard, *on_table]
            assert sorted(everywhere) == list(TILES)
        for played in match.rounds:
            lead, *rest = played.line.laid
            left = [(laid.outer, laid.inner) for laid in reversed(rest) if laid.arm == End.LEFT]
            right = [(laid.inner, laid.outer) for laid in rest if laid.arm == End.RIGHT]
            row = [*left, lead.tile, *right]
            assert all(a[1] == b[0] for a, b in pairwise(row))
            assert played.line.ends == (row[0][0], row[-1][1])
        rounds = [
            {"deal": list(map(str, played.deal)), "moves": [str(e.move) for e in played.events]}
            for played in match.rounds
        ]
        assert referee(write_record(rules, rounds)) == match


@pytest.mark.parametrize("rules", EVERY_GAME)
def test_exactly_the_listed_moves_are_accepted(rules):
    for played in random_match(rules, 1).rounds[:4]:
        for state in played.history():
            for move in EVERY_MOVE:
                if move in state.legal:
                    assert state.after(move).events[-1].move == move
                else:
                    with pytest.raises(IllegalMoveError):
                        state.after(move)


@pytest.mark.parametrize("rules", EVERY_GAME)
def test_a_position_counts_hidden_tiles_and_names_none(rules):
    for played in random_match(rules, 2).rounds:
        for state in played.history():
            for seat in (0, 1):
                position = state.position(seat)
                hidden = {*state.hands[1 - seat], *state.boneyard}
                assert position.other_hand_size == len(state.hands[1 - seat])
                assert position.boneyard_size == len(state.boneyard)
                assert set(position.unseen) == hidden
                assert not any(repr(tile) in repr(position) for tile in hidden)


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
