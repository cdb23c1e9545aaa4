"""Accessibility, and the weight of a first visit."""

import re

import pytest

from game.engine import referee
from tests.browser.axe import check_axe_light_and_dark
from tests.browser.table import (
    SCENES,
    TABLE_SCENES,
    prefer,
    settled,
    sit,
    sit_at,
    take_turn,
)
from tests.cases import corner
from tests.moments import laid


@pytest.mark.slow
@pytest.mark.parametrize("scene", [scene for scene in SCENES if scene not in TABLE_SCENES])
def test_axe_finds_nothing_light_or_dark(page, scene):
    """The felt is the same in both, so test_fit.py checks the table's own scenes once."""
    SCENES[scene](page)
    check_axe_light_and_dark(page)


def test_reduced_motion_moves_nothing(page):
    TABLE_SCENES["first-move"](page)
    page.evaluate("""() => {
      const animate = Element.prototype.animate;
      window.durations = [];
      Element.prototype.animate = function (frames, timing) {
        durations.push(timing.duration);
        return animate.call(this, frames, timing);
      };
    }""")
    take_turn(page)
    assert set(page.evaluate("durations")) == {0}


def test_a_first_visit_is_under_50_kb_from_our_own_host_and_cached_for_a_year(page, site):
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto("/")
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_url("**/play/*/")
    settled(page)
    sent = {}
    for request in requests:
        assert request.url.startswith(site)
        sent.setdefault(request.url, request.sizes()["responseBodySize"])
        headers = request.response().headers
        if "/static/" in request.url:
            assert re.search(r"\.[0-9a-f]{12}\.\w+$", request.url)
            assert int(re.search(r"max-age=(\d+)", headers["cache-control"])[1]) >= 365 * 86400
        else:
            policy = headers["content-security-policy"]
            assert "default-src 'self'" in policy
            assert "script-src" not in policy
    assert 30_000 < sum(sent.values()) <= 50_000


def test_the_heaviest_move_is_under_4_kb(page):
    record = corner("the longest line")
    sit(page, record, moves=-2, seat=referee(record).rounds[-1].board.events[-1].seat)
    with page.expect_request_finished(lambda request: request.method == "POST") as move:
        take_turn(page)
    assert page.locator("[data-line] [data-tile]").count() == 27
    assert move.value.sizes()["responseBodySize"] <= 4000


def test_a_move_with_three_replies_on_a_long_spinner_is_under_5_kb(page):
    prefer(page, counting="true", unseen="true")

    def late(state):
        return (
            state.turn == 0 and state.legal and laid(state) > 18 and min(map(len, state.hands)) > 1
        )

    sit_at(page, late, "american", players=4)
    with page.expect_request_finished(lambda request: request.method == "POST") as move:
        take_turn(page)
    assert move.value.sizes()["responseBodySize"] <= 5000
