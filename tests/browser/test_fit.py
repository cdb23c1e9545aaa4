"""The table fits every screen and passes axe, judged from what the browser really draws."""

from itertools import combinations

import pytest

from game.engine import referee
from game.table.layout import NARROW
from tests.browser.axe import check_axe
from tests.browser.table import TABLE_SCENES, not_busy, sit, sit_at
from tests.cases import corner
from tests.conftest import PHONE
from tests.table.test_layout import size, spinner_rounds

SIZES = [(320, 568), (360, 640), (640, 360), (768, 1024), (1920, 1080)]
# A phone on its side, with the browser's bars showing.
SQUAT_SIZES = [(802, 293), (640, 300)]

MEASURE = """() => {
  const parts = "[data-line] .tile, .hand .tile, .shown .tile, .end, .tool, .button, .aside,"
    + " .side, .caption, .who, .seat .backs, .pips, .passed, .lacks, .counting span, .count,"
    + " .boneyard, .status";
  const shown = [...document.querySelectorAll(`#stage :is(${parts}):not(.sheet *, .seal)`)]
    .filter((part) => part.checkVisibility() && part.clientHeight);
  return shown.map((part) => {
    const box = part.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const kind = part.closest("[data-line]") ? "line" : part.closest(".hand") ? "hand"
      : part.matches("[data-end]") ? "lit" : part.classList[0];
    // A lit end's touch area is meant to be larger than the square that it marks.
    const spared = top?.closest("[data-end]") && !part.closest("a, button");
    return {kind, ...box.toJSON(), covered: !part.contains(top) && !spared};
  });
}"""

SCROLLS = """() => {
  const {scrollWidth, scrollHeight} = document.documentElement;
  return scrollWidth > innerWidth || scrollHeight > innerHeight;
}"""


def overlapping(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) > 1


def narrowest(boxes, kind):
    return min((min(b["width"], b["height"]) for b in boxes if b["kind"] == kind), default=999)


def smallest_line_tile(page, width, height):
    """A result, the counting aids and a squat screen each take room from the line."""
    crowded = page.locator(".result, .counting, .previous, [data-replay]").count()
    if height < 360:
        return 8 if crowded else 11
    if width >= 360 and height >= 640:
        return 16 if crowded else 18
    return 12 if crowded else 14


def faults_at(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    not_busy(page)
    boxes = page.evaluate(MEASURE)
    if page.evaluate(SCROLLS):
        yield "the page scrolls"
    for box in boxes:
        if min(box["left"], box["top"], width - box["right"], height - box["bottom"]) < 0:
            yield f"{box['kind']} is clipped"
        if box["covered"]:
            yield f"{box['kind']} is covered"
    for a, b in combinations(boxes, 2):
        lit = [a["kind"], b["kind"]].count("lit")
        if overlapping(a, b) and (lit == 0 or (lit == 2 and height >= 360)):
            yield f"{a['kind']} overlaps {b['kind']}"
    least = dict.fromkeys(["lit", "tool", "button", "aside"], 43.9)
    least["line"] = smallest_line_tile(page, width, height)
    if page.locator("[data-hand] button").count():
        few = sum(box["kind"] == "hand" for box in boxes) <= 7
        least["hand"] = 44 if few and width == 360 else 28
    for kind, pixels in least.items():
        if narrowest(boxes, kind) < pixels:
            yield f"{kind} is {narrowest(boxes, kind):.1f} px"


@pytest.mark.slow
@pytest.mark.parametrize("scene", TABLE_SCENES)
def test_nothing_is_clipped_covered_too_small_or_faulted_by_axe(page, scene):
    TABLE_SCENES[scene](page)
    faults = [(at, fault) for at in SIZES + SQUAT_SIZES for fault in faults_at(page, *at)]
    assert not faults, sorted(set(faults))
    page.set_viewport_size(PHONE)
    check_axe(page)


def test_the_longest_lines_keep_their_tiles_18_pixels_wide(page):
    record = corner("the longest line")
    sit(page, record, moves=-2, seat=referee(record).rounds[-1].board.events[-1].seat)
    cloth = page.locator(".cloth").bounding_box()
    # The largest line that tests.table.test_layout.py allows.
    assert min(cloth["width"] / 13, cloth["height"] / 18) >= 18

    sit_at(page, lambda state: state.turn == 0, "american", players=4)
    cloth = page.locator(".cloth").bounding_box()
    sizes = [size(line, NARROW) for line in spinner_rounds(1000)]
    tiles = sorted(min(cloth["width"] / across, cloth["height"] / down) for across, down in sizes)
    assert tiles[10] >= 18


def test_the_home_page_shows_play_without_scrolling(page):
    page.goto("/")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        play = page.get_by_role("button", name="Play", exact=True).bounding_box()
        assert play["y"] + play["height"] <= height
        assert page.evaluate("document.documentElement.scrollWidth") == width
