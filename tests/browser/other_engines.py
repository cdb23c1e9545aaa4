"""The table in Safari's engine and in Firefox, played with the mouse through Selenium.

    xvfb-run -a pytest tests/browser/other_engines.py

It needs Debian's webkit2gtk-driver and firefox-esr, and geckodriver on the path.
No click is ever repeated, because a lost click is the fault that it looks for.
"""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from game.engine.moves import Play
from game.models import Round
from tests.matches import latest_round

AT_REST = """return document.getAnimations().every(
  (each) => each.playState !== "running" || each.effect.getTiming().iterations === Infinity)"""


def program(name):
    return shutil.which(name) or pytest.fail(f"{name} is not on the path")


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@pytest.fixture(scope="module", params=[webkit, firefox])
def driver(request):
    with request.param() as driver:
        driver.set_window_rect(0, 0, 600, 900)
        yield driver


class Mouse:
    """A new guest, who sees only the documented page hooks."""

    def __init__(self, driver, site):
        self.driver, self.site = driver, site
        driver.get(f"{site}/help/")
        driver.delete_all_cookies()
        driver.add_cookie({"name": "table", "value": "fast.green"})

    def find(self, selector):
        wait = WebDriverWait(self.driver, 20, poll_frequency=0.05)
        return wait.until(lambda page: page.find_element(By.CSS_SELECTOR, selector), selector)

    def start(self, address, *values, target=None):
        self.driver.get(self.site + address)
        for value in values:
            self.find(f":is([type=radio], [name=seat1] option)[value='{value}']").click()
        if target:
            self.find("[name=other_target]").clear()
            self.find("[name=other_target]").send_keys(target)
        self.find("button.go").click()
        self.find("[data-table]")

    def settled(self):
        """The stored round, once the table has finished showing it."""
        current = latest_round(self.driver.current_url.split("/")[-2])
        self.find(f"[data-scripted] [data-seq='{current.match.seq}'][aria-busy=false]")
        # Selenium aims first and clicks later, so it can miss what is still easing into place.
        WebDriverWait(self.driver, 20, 0.05).until(lambda page: page.execute_script(AT_REST))
        return current

    def turn(self, drag=False):
        """Make a move and check that it was the one stored. Returns whether it was dragged."""
        current = self.settled()
        state = current.state
        move = state.legal[-1] if state.legal else "next"
        if not isinstance(move, Play):
            self.find(f"[data-action={move}]").click()
        elif drag and move.end:
            self.drag(move)
        else:
            self.find(f"[data-hand] [data-tile='{move.tile}']").click()
            if sum(each.tile == move.tile for each in state.legal) > 1:
                self.find(f"[data-end={move.end}]").click()
        self.find(f"[data-table]:not([data-seq='{current.match.seq}'])")
        if state.legal:
            stored = Round.objects.get(pk=current.pk).events[len(current.events)]
            assert stored["move"] == str(move)
        return drag and isinstance(move, Play) and bool(move.end)

    def drag(self, move):
        tile = self.find(f"[data-hand] [data-tile='{move.tile}']")
        lift = webdriver.ActionChains(self.driver, duration=50).click_and_hold(tile)
        lift.move_by_offset(0, -20).move_by_offset(0, -20).perform()
        end = self.find(f"[data-end={move.end}]")
        webdriver.ActionChains(self.driver, duration=50).move_to_element(end).release().perform()


def test_a_whole_match_by_clicks_and_a_drag(driver, site):
    mouse, dragged = Mouse(driver, site), False
    mouse.start("/games/draw/", "easy", "other", target="15")
    assert mouse.settled().match.rules.target == 15
    while not mouse.settled().match.finished:
        dragged |= mouse.turn(drag=not dragged)
    assert dragged
    scores = " ".join(map(str, mouse.settled().match.scores))
    mouse.find(f"[data-phase=match-over][data-scores='{scores}']")


def test_turns_with_a_spinner_and_a_partner(driver, site):
    mouse = Mouse(driver, site)
    mouse.start("/games/american/", "partners", "easy")
    assert [seat.level for seat in mouse.settled().match.all_seats[1:]] == ["easy"] * 3
    for _ in range(4):
        mouse.turn()


def test_the_first_click_after_play_is_never_lost(driver, site):
    mouse = Mouse(driver, site)
    for _ in range(3):
        mouse.start("/", "block", "easy")
        mouse.turn()
