"""Hints, sealed deals and replays."""

import html
import inspect
import re
import subprocess
from random import Random

import pytest

from game.coach.hint import hint
from game.play import dealer
from tests.cases import both_ends, cases, moment
from tests.secrecy import check_secret, tiles_shown
from tests.visitor import Page, Visitor, seated_at

pytestmark = pytest.mark.django_db


def test_a_hint_marks_experts_choice_and_counts_once_a_turn():
    visitor = seated_at(*moment(both_ends, "draw"))
    expected = hint(visitor.round.state.position(0))
    for page in (visitor.send("hint/"), visitor.send("hint/"), visitor.look()):
        end, tile = page.having("data-hinted")
        assert f"{tile['data-tile']} {end['data-arm']}" == str(expected.move)
        assert f"Play {expected.move.tile} on the " in page.html
        check_secret(page, visitor.round)
    assert visitor.move(str(expected.move)).having("data-hinted") == []
    assert "· 1 hint<" in visitor.move("resign").html


def test_the_shown_command_reproduces_the_seal_that_the_table_showed_first():
    visitor = Visitor()
    (shown,) = visitor.start().having("data-seal")
    visitor.move("resign")
    command = re.search(r"data-command>(.*?)<", visitor.look("rounds/1/deal/").html)[1]
    printed = subprocess.check_output(html.unescape(command), shell=True, text=True)
    assert printed.split()[0] == shown["data-seal"]


def test_neither_level_nor_score_reaches_the_shuffle(monkeypatch):
    assert not inspect.signature(dealer.fresh_deal).parameters
    assert dealer.fresh_deal() != dealer.fresh_deal()
    monkeypatch.setattr("secrets.SystemRandom", lambda: Random(5))
    deals = set()
    for level in ("easy", "expert", "friend"):
        visitor = Visitor()
        visitor.start(level=level)
        Visitor().post(f"/join/{visitor.match.pk}/")
        deals.add(visitor.round.deal)
    for leading in (0, 1):
        visitor = seated_at(
            *moment(
                lambda s, n=leading: (
                    s.outcome and s.match_winner is None and s.scores[n] > s.scores[1 - n] + 30
                )
            )
        )
        visitor.move("next")
        deals.add(visitor.round.deal)
    assert len(deals) == 1


def test_a_replay_steps_through_every_move_with_both_hands():
    record = min(cases("matches"), key=lambda case: len(case["rounds"]))
    visitor = seated_at(record)
    page = visitor.look("replay/")
    for stored in visitor.match.rounds.all():
        for state in stored.state.history():
            assert page["scores"] == "{} {}".format(*state.scores)
            assert tiles_shown(page.html) == set(map(str, set(state.deal) - set(state.boneyard)))
            (forward,) = (each for each in page.having("id") if each["id"] == "step-ArrowRight")
            page = Page(visitor.get(forward["href"])) if "href" in forward else page
    assert page["phase"] == "match-over"
    assert visitor.look("replay/?round=x&move=9999")["scores"] == "{} {}".format(
        *visitor.match.rounds.first().state.scores
    )
