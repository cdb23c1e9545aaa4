"""Two real browsers at one table, on every kind of host."""

import signal
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from game.models import Match
from game.play import CLAIM_AFTER
from stats.models import Result
from tests.browser.table import (
    TABLE,
    TABLE_SCENES,
    guest,
    moved_on,
    phase,
    seq,
    settled,
    sit,
    switch_on,
    take_turn,
)
from tests.cases import both_ends, moment
from tests.matches import staged
from tests.servers import Server, url_of_test_database

# Longer than redis-py's five-second socket timeout.
IDLE_MILLISECONDS = 7000


@pytest.fixture
def launch(transactional_db):
    with ExitStack() as running:
        yield lambda command, **variables: running.enter_context(
            Server(command, DATABASE_URL=url_of_test_database(), **variables)
        )


@pytest.fixture
def with_redis(launch):
    """Redis, and two Daphne processes that share it."""
    redis = launch("redis")
    return redis, [launch("daphne", REDIS_URL=f"redis://127.0.0.1:{redis.port}").url for _ in "ab"]


@pytest.fixture
def invite(new_page):
    def host_and_friend(host_url, friend_url):
        host, friend = new_page(base_url=host_url), new_page(base_url=friend_url)
        host.goto("/")
        for choice in ("All Fives", "A friend", "50"):
            host.get_by_label(choice, exact=True).check()
        host.get_by_role("button", name="Play", exact=True).click()
        link = host.locator("[data-invite]").get_attribute("href")
        friend.goto(link.replace(host_url, friend_url))
        friend.get_by_role("button", name="Join").click()
        return host, friend

    return host_and_friend


@pytest.fixture
def mid_round(new_page):
    def mover_and_watcher(mover_url, watcher_url, prepare=lambda watcher: None):
        pages = new_page(base_url=mover_url), new_page(base_url=watcher_url)
        record, moves = moment(lambda state: both_ends(state) and len(state.hands[1]) == 6, "draw")
        current = staged(record, *map(guest, pages), moves=moves)
        prepare(pages[1])
        for page in pages:
            page.goto(current.match.get_absolute_url())
        return pages

    return mover_and_watcher


def in_step(*pages):
    stored = str(Match.objects.latest("created_at").seq)
    for page in pages:
        expect(page.locator(TABLE)).to_have_attribute("data-seq", stored)


def one_move(*pages):
    in_step(*pages)
    take_turn(next(page for page in pages if phase(page) != "waiting"))
    in_step(*pages)


def play_match(*pages):
    in_step(*pages)
    while phase(pages[0]) != "match-over":
        for page in pages:
            assert page.title().startswith("Your turn") == (phase(page) == "your-turn")
        one_move(*pages)
    assert sorted(Result.objects.values_list("won", flat=True)) == [False, True]


def polls(page):
    """Grows by one for each time the page asks for its table and nothing has changed."""
    made = []
    page.on("response", lambda response: response.status == 204 and made.append(response))
    return made


def set_hidden(page, hidden):
    page.evaluate(
        """(hidden) => {
          Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_a_match_and_a_rematch_on_daphne_alone(site, invite):
    host, friend = invite(site, site)
    play_match(host, friend)
    finished = host.url
    host.get_by_role("button", name="Rematch").click()
    expect(friend.locator(".result")).to_contain_text("wants a rematch")
    friend.get_by_role("button", name="Rematch").click()
    for page in (host, friend):
        page.wait_for_url(lambda url: url != finished)
    one_move(host, friend)
    host.goto(finished)
    with host.expect_response(finished):
        switch_on(host, "Blue")
    settled(host)
    assert host.url == finished


@pytest.mark.servers
def test_a_match_on_two_daphnes_with_redis(with_redis, invite):
    play_match(*invite(*with_redis[1]))


@pytest.mark.servers
def test_a_match_on_gunicorn_opens_no_socket(launch, invite):
    url, console = launch("gunicorn").url, []
    host, friend = invite(url, url)
    host.on("console", lambda message: console.append(message.text))
    host.on("websocket", console.append)
    host.reload()
    play_match(host, friend)
    assert console == []


@pytest.mark.servers
def test_an_idle_socket_still_delivers_and_redis_may_come_and_go(with_redis, mid_round):
    redis, urls = with_redis
    sockets, frames = [], []

    def listen(watcher):
        watcher.on("websocket", sockets.append)
        watcher.on(
            "websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f))
        )

    mover, watcher = mid_round(*urls, prepare=listen)
    watcher.wait_for_timeout(IDLE_MILLISECONDS)
    one_move(mover, watcher)
    assert len(sockets) == 1
    assert f'{{"seq": {seq(mover)}}}' in frames

    redis.process.send_signal(signal.SIGSTOP)
    one_move(mover, watcher)
    redis.process.send_signal(signal.SIGCONT)
    redis.stop()
    one_move(mover, watcher)
    redis.start()
    for _ in range(3):
        watcher.wait_for_timeout(1000)
        one_move(mover, watcher)
    assert f'{{"seq": {seq(mover)}}}' in frames


def test_a_working_socket_needs_no_polling(site, mid_round):
    mover, watcher = mid_round(site, site)
    watcher.wait_for_timeout(1500)
    made = polls(watcher), polls(mover)
    watcher.wait_for_timeout(2500)
    one_move(mover, watcher)
    settled(mover)
    assert made == ([], [])


def test_processes_without_redis_and_a_restarted_server_catch_up(site, launch, mid_round):
    other = launch("daphne")
    mover, watcher = mid_round(site, other.url)
    one_move(mover, watcher)
    while phase(mover) == "waiting":
        one_move(mover, watcher)
    other.stop()
    take_turn(mover)
    other.start()
    in_step(mover, watcher)


def test_without_a_socket_a_table_polls_only_while_visible_and_waiting(site, mid_round):
    def drop_sockets(watcher):
        watcher.route_web_socket("**/live/", lambda socket: None)

    mover, watcher = mid_round(site, site, prepare=drop_sockets)
    with watcher.expect_response(lambda response: response.status == 204):
        pass
    set_hidden(watcher, True)
    before = seq(watcher)
    take_turn(mover)
    watcher.wait_for_timeout(2200)
    assert seq(watcher) == before
    set_hidden(watcher, False)
    moved_on(watcher, before)
    assert phase(watcher) == "your-turn"
    made = polls(watcher)
    watcher.wait_for_timeout(2200)
    assert made == []


def test_two_tabs_stay_in_step_against_the_computer(page):
    sit(page, *moment(both_ends))
    other = page.context.new_page()
    other.goto(page.url)
    for tab in (page, other):
        take_turn(tab)
        in_step(page, other)


def test_the_link_is_copied_without_the_clipboard_api(page):
    page.context.grant_permissions(["clipboard-read"])
    page.add_init_script("navigator.clipboard.writeText = undefined")
    TABLE_SCENES["invitation"](page)
    page.get_by_role("button", name="Copy link").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.strip() == page.locator("[data-invite]").get_attribute("href")


def test_the_claim_appears_by_itself_when_its_time_comes(site, mid_round):
    def nearly_five_minutes(watcher):
        Match.objects.update(moved_at=timezone.now() - CLAIM_AFTER + timedelta(seconds=3))

    mover, watcher = mid_round(site, site, prepare=nearly_five_minutes)
    watcher.get_by_role("button", name="Claim the win").click()
    expect(mover.locator(".result")).to_contain_text("Friend wins the match")
