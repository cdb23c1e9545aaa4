"""One browser becomes one guest, however many of its first posts are on their way together."""

# ruff: noqa: B023 (each race is over before the loop goes on)

from datetime import timedelta

import pytest
from django.utils import timezone

from game.models import Match
from game.puzzles import bank
from stats.models import Player, PuzzleTry
from stats.players import FIRST_POSTS_WITHIN, GUEST
from tests.accounts.racing import other_tab, races
from tests.matches import started
from tests.visitor import Visitor


def newcomer():
    browser = Visitor()
    browser.get("/")
    return browser


def try_puzzle(browser):
    answer = bank.puzzle(bank.number_for(timezone.now().date())).answer
    browser.post("/puzzle/", {"move": str(answer)})


def start_match(browser):
    browser.start()


def join_table(browser):
    browser.post(f"/join/{started(level='friend').pk}/")


def test_a_first_try_posted_twice_at_once_is_one_guests(transactional_db):
    for race in races():
        Player.objects.all().delete()
        browser = newcomer()
        tab = other_tab(browser)
        race.run(lambda: try_puzzle(browser), lambda: try_puzzle(tab))
        assert browser.session[GUEST] == tab.session[GUEST] == Player.objects.get().pk
        assert PuzzleTry.objects.count() == 1


@pytest.mark.parametrize("first", [try_puzzle, start_match, join_table])
@pytest.mark.parametrize("second", [try_puzzle, start_match, join_table])
def test_so_are_any_two_first_posts(db, first, second):
    browser = newcomer()
    tab = other_tab(browser)
    first(browser)
    second(tab)
    assert browser.session[GUEST] == tab.session[GUEST]


def test_another_browser_or_a_later_post_is_another_guest(db, monkeypatch):
    browser, stranger = newcomer(), newcomer()
    tab = other_tab(browser)
    start_match(browser)
    start_match(stranger)
    later = timezone.now() + FIRST_POSTS_WITHIN + timedelta(seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    start_match(tab)
    assert Player.objects.count() == 3


def test_a_guest_who_deleted_everything_starts_again(db):
    browser = newcomer()
    start_match(browser)
    browser.post("/accounts/delete/")
    start_match(browser)
    assert Match.of(browser.session[GUEST]).count() == Match.objects.count() == 1
