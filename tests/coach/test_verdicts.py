"""Hints, and verdicts on plays."""

import json
import re
from itertools import islice
from random import Random

import pytest

from game.coach.appraisal import Appraisal
from game.coach.counted import SCORES
from game.coach.facts import blocks
from game.coach.grading import Grade
from game.coach.hint import hint
from game.coach.lessons import lesson_of
from game.coach.verdict import Verdict, judge
from game.computer.levels import DEFAULTS, Level, choose
from game.engine.errors import IllegalMoveError
from game.engine.games import GAMES
from game.engine.moves import parse_move
from game.table.judged_play import JudgedPlay, explained
from game.table.narrator import Narrator
from game.table.seating import imagined_seats
from scripts import check_explanations, check_partner, check_verdicts
from tests.computer.rounds import choices, staged, turns, view

OTHER = "6-1 6-0 4-1 4-0 2-0 1-0 0-0"


def narrator(position):
    return Narrator(position.rules, imagined_seats(position.rules, position.seat), position.seat)


def said(reasons, position):
    return " ".join(explained(reasons, position, narrator(position)))


def lesson(state, play):
    position = view(state)
    return JudgedPlay(position, judge(position, parse_move(play)), narrator(position))


def test_a_hint_is_legal_explained_repeatable_and_never_a_mistake():
    for state in islice(turns(1), 0, None, 9):
        position = view(state)
        advice = hint(position)
        assert advice.move in state.legal
        assert said(advice.reasons, position).endswith(".")
        if len(state.legal) > 1:
            verdict = judge(position, advice.move)
            assert verdict.grade in {Grade.BEST, Grade.FORCED}
            assert (verdict.best.play, verdict.points_lost) == (advice.move, 0)


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(IllegalMoveError, match="not your turn"):
        hint(staged("draw", "6-6 6-5 5-4 4-4 3-3 3-2 2-2", OTHER).position(1))


def test_any_play_under_any_rules_is_worded_drawn_and_kept_whole():
    rng, replies = Random(0), 0
    for state in islice(choices(1), 0, None, 3):
        taught = lesson(state, str(state.legal[-1] if rng.random() < 0.5 else state.legal[0]))
        verdict = taught.verdict
        assert Verdict.from_stored(json.loads(json.dumps(verdict.stored()))) == verdict
        assert "%(" not in " ".join([taught.heading, *taught.why, *taught.figures])
        assert not re.search(r"on average|of the time", " ".join(taught.why))
        assert not re.search(r"points on average", " ".join(taught.figures))
        assert taught.why or verdict.grade == Grade.FORCED
        assert sum(row.played for row in taught.options) == 1
        shown = len(taught.line.tiles) - len(state.board.line.laid)
        assert shown == (2 if verdict.reply else 0)
        if verdict.reply:
            replies += 1
            assert verdict.reply.tile in view(state).unseen
            assert str(verdict.reply.tile) in taught.why[0]
    assert replies


def test_a_reply_follows_whichever_of_two_like_ends_was_played_on():
    state = staged("fives", "5-5 6-5 5-0 3-3 3-2 2-2 2-1", OTHER, moves="5-5, pass")
    left, right = (lesson(state, f"6-5 {end}").verdict for end in ("left", "right"))
    found = Appraisal.of(view(state), 100)
    codes = set(found.trials.replies(1)[found.row(left.played.play)].tolist())
    for verdict in left, right:
        play = verdict.played.play
        replies = {found.reply(play, code) for code in codes} - {None}
        assert replies
        assert replies <= set(state.board.line.after(play).plays(view(state).unseen))
    assert left.played[1:] == right.played[1:]


def test_mistakes_have_figures_that_a_fresh_search_bears_out():
    found = list(islice(check_explanations.mistakes(), 42))
    agreed = [each for mistake in found for each in check_explanations.agreements(*mistake)]
    assert len(agreed) > 100
    assert sum(agreed) / len(agreed) >= 0.95
    assert sum(check_explanations.is_generic(verdict) for _, verdict in found) <= 2
    assert any("your partner" in said(verdict.reasons, position) for position, verdict in found)


def test_missed_points_are_named():
    hands = "5-5 6-5 3-0 1-0 4-0 2-2 2-1", "6-6 6-4 4-4 4-3 6-3 1-1 5-3"
    taught = lesson(staged("fives", *hands, moves="5-5, 5-3 left"), "6-5 right")
    assert taught.verdict.mistake
    assert taught.why[0] == "3-0 scores 10 at once, against 0 for 6-5."
    assert "Add up the ends" in lesson_of(taught.verdict)


def test_a_small_score_does_not_lead_the_story_of_a_large_loss():
    found = islice(check_explanations.mistakes_at(GAMES["fives"].changed(draw=True)), 25)
    scoring = [v for _, v in found if v.reasons[0].template == SCORES]
    assert scoring
    for verdict in scoring:
        values = verdict.reasons[0].values
        assert values["figure"] - values["against"] >= 0.3 * verdict.points_lost


def test_missing_the_tile_that_wins_the_match_is_never_too_close_to_call():
    hands = "5-5 6-5 3-0 1-0 4-0 2-2 2-1", "6-6 6-4 4-4 4-3 6-3 1-1 5-3"
    state = staged("fives", *hands, moves="5-5, 5-3 left", scores=(485, 0), target=500)
    taught = lesson(state, "6-5 right")
    assert taught.heading == "Missed the winning tile"
    assert taught.why == ["3-0 scores 10, which wins the match at once."]
    assert lesson(state, "3-0 left").verdict.grade == Grade.BEST


def test_a_hint_that_blocks_says_so_and_what_comes_of_it():
    could_block = (
        position
        for position in map(view, choices(200, [GAMES["block"].rules]))
        if len({play.tile for play in position.legal}) > 1
        and any(blocks(position, play) for play in position.legal)
    )
    position, advice = next(
        (each, advice) for each in could_block if blocks(each, (advice := hint(each)).move)
    )
    assert "blocks the round" in said(advice.reasons, position)
    assert advice.reasons[1].values["figure"] > advice.reasons[1].values["against"]


def test_being_shut_out_is_told_with_the_reply_and_both_figures():
    found = (
        JudgedPlay(position, verdict, narrator(position))
        for position, verdict in check_explanations.mistakes_at(GAMES["draw"].changed(target=100))
    )
    taught = next(each for each in islice(found, 40) if "and you have none" in each.why[0])
    play, reply = taught.verdict.played.play, taught.verdict.reply
    ends = taught.position.line.after(play).after(reply).ends
    assert not any(set(tile) & set(ends) for tile in taught.hand if tile != play.tile)
    figures = taught.verdict.reasons[1].values
    assert (
        f"you draw {figures['figure']} tiles on average, against {figures['against']}"
        in taught.figures[0]
    )


def test_plays_that_come_to_the_same_are_no_choice():
    like_ends = staged("block", "5-5 6-5 4-4 3-3 3-2 2-2 2-1", OTHER, moves="5-5, pass")
    last_tiles = [s for s in choices(8) if len(s.hands[s.turn]) == 1 and not s.rules.fives]
    assert any(len(set(state.board.line.ends)) > 1 for state in last_tiles)
    for state in [like_ends, *last_tiles]:
        assert judge(view(state), state.legal[1]).grade == Grade.FORCED


def test_expert_is_hardly_ever_faulted_and_random_play_often():
    rng, positions = Random(0), [view(state) for state in islice(choices(1), 1, None, 4)]

    def faulted(level):
        verdicts = [judge(each, choose(each, DEFAULTS[level], rng)) for each in positions]
        return sum(verdict.mistake for verdict in verdicts) / len(verdicts)

    assert faulted(Level.EXPERT) < 0.04
    assert faulted(Level.EASY) > 0.12


def test_about_the_same_holds_in_a_longer_search_and_little_is_hard_to_say():
    graded = list(islice(check_verdicts.graded(GAMES["dominican"].rules), 25))
    grades = [grade for grade, _wrong in graded]
    assert not any(wrong for _grade, wrong in graded)
    assert grades.count(Grade.SAME) > 2
    assert grades.count(Grade.UNSURE) <= 5


def test_a_hint_keeps_the_partners_lead_open_as_expert_does():
    positions = list(islice(check_partner.first_turns("dominican", 0), 50))
    assert sum(check_partner.covers(each, hint(each).move) for each in positions) <= 6
    assert check_partner.covered(Level.EXPERT, "latin", 150) <= 18
