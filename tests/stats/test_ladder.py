"""Each game's rungs, which follow from the results."""

import pytest

from stats.models import Result
from tests.moments import seeded_moment
from tests.visitor import Page, Visitor, seated_at

pytestmark = pytest.mark.django_db


def result(player, mode, opponent, won=True, **more):
    Result.objects.create(
        player=player, match_id=str(Result.objects.count()), mode=mode, opponent=opponent, won=won,
        rounds_won=1, rounds_played=1, **more,
    )  # fmt: skip


def test_a_ladder_reaches_the_strongest_level_beaten_in_that_game():
    visitor = Visitor()
    player = visitor.become_guest()
    result(player, "latin", "friend", seating="partners")
    result(player, "draw", "hard", seating="three")
    result(player, "draw", "expert", won=False)
    result(player, "custom", "expert")
    radios = [each for each in Page(visitor.get("/")).having("data-rungs") if "value" in each]
    assert {each["value"]: each["data-rungs"] for each in radios if each["data-rungs"] != "0"} == {
        "draw": "3"
    }
    games = Page(visitor.get("/stats/")).having("data-game")
    sums = [(each["data-game"], each["data-won"], each["data-lost"]) for each in games]
    assert sums[:3] == [("draw", "1", "1"), ("latin", "1", "0"), ("block", "0", "0")]
    assert len(sums) == 8


@pytest.mark.parametrize(("before", "said"), [("easy", True), ("hard", False), ("expert", False)])
def test_a_win_says_so_only_if_it_took_a_rung(before, said):
    visitor = seated_at(*seeded_moment(lambda state: state.match_winner == 0, "draw"))
    own = Result.objects.get()
    result(own.player, "draw", before, finished_at=own.finished_at.replace(year=2020))
    result(own.player, "draw", "expert")
    assert ("You take rung 3 of 4: Hard!" in visitor.look().text) == said
