"""Real browsers at one table, on every kind of host."""

import signal
from collections import Counter

import pytest
from playwright.sync_api import expect

from game.models import Match
from stats.models import Result
from tests.browser.company import in_step, one_move, open_table, without_sockets
from tests.browser.table import (
    guest,
    moved_on,
    phase,
    seq,
    settled,
    sit,
    skip_the_moment,
    switch_on,
    take_turn,
)
from tests.cases import both_ends, moment
from tests.matches import latest_round, staged, started

# Longer than redis-py's five-second socket timeout.
IDLE_MILLISECONDS = 7000
POLL_MILLISECONDS = 1000
TWO_WINS = {"hand": 5, "target": 2}
# With every tile dealt, no round can end before everyone has had a turn.
ONE_WIN = {"hand": 7, "target": 1}


@pytest.fixture
def with_redis(launch):
    """Redis, and two Daphne processes that share it."""
    redis = launch("redis")
    return redis, [launch("daphne", REDIS_URL=f"redis://127.0.0.1:{redis.port}") for _ in "ab"]


@pytest.fixture
def invite(new_page):
    def short_match(urls, seats, length=TWO_WINS):
        """A browser for each person, in seat order, taking turns at the addresses."""
        host, *friends = [
            new_page(base_url=urls[number % len(urls)])
            for number in range(1 + seats.count("friend"))
        ]
        for page in (host, *friends):
            page.clock.install()
        match = started(guest(host), "jamaican", seats=seats, **length)
        open_table(match, host)
        for friend in friends:
            friend.goto(f"/join/{match.pk}/")
            friend.get_by_role("button", name="Join").click()
        return [host, *friends]

    return short_match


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


def hurried_move(pages):
    """Waits neither for the new controls nor, on a host with no sockets, for the next poll."""
    in_step(*pages)
    mover = next(page for page in pages if phase(page) != "waiting")
    skip_the_moment(mover)
    take_turn(mover)
    if not mover.locator("[data-socket]").count():
        for page in pages:
            page.clock.fast_forward(POLL_MILLISECONDS)
    in_step(*pages)


def play_match(pages):
    in_step(*pages)
    while phase(pages[0]) != "match-over":
        for page in pages:
            assert page.title().startswith("Your turn") == (phase(page) == "your-turn")
        hurried_move(pages)
    return Counter(Result.objects.values_list("won", flat=True))


def eventful_match(pages, server):
    """Each reloads on their turn, the server restarts, and one deletes everything in mid-round."""
    yet_to_reload = set(pages)
    in_step(*pages)
    while yet_to_reload and phase(pages[0]) != "match-over":
        for page in [page for page in yet_to_reload if phase(page) == "your-turn"]:
            page.reload()
            yet_to_reload.remove(page)
        hurried_move(pages)
    server.stop()
    server.start()
    while latest_round(Match.objects.get().pk).over:
        hurried_move(pages)
    leaver, before = pages.pop(), Match.objects.get().seq
    leaver.goto("/accounts/delete/")
    with leaver.expect_navigation():
        leaver.get_by_role("button", name="Delete everything").click()
    # The leaver's stand-in moves only once a table asks for the news.
    moved_on(pages[0], before)
    results, match = play_match(pages), Match.objects.get()
    stayed = [seat for seat in match.all_seats if seat.player_id]
    assert (len(stayed), match.resigned) == (len(pages), None)
    assert results == Counter(seat.side == match.winner for seat in stayed)


def polls(page):
    """Grows by one for each time the page asks for the news."""
    made = []
    page.on("response", lambda response: "/news/" in response.url and made.append(response))
    return made


def set_hidden(page, hidden):
    page.evaluate(
        """(hidden) => {
          Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


FOUR_PEOPLE, TWO_AND_TWO = ["friend"] * 3, ["friend", "easy", "easy"]
BOTH_TABLES = pytest.mark.parametrize(
    ("seats", "length"), [(FOUR_PEOPLE, ONE_WIN), (TWO_AND_TWO, TWO_WINS)], ids=["four", "two"]
)


@pytest.mark.slow
def test_four_browsers_on_daphne_alone(launch, invite):
    server = launch("daphne")
    eventful_match(invite([server.url], FOUR_PEOPLE), server)


@pytest.mark.slow
def test_two_with_two_computers_and_a_rematch_on_daphne_alone(site, invite):
    host, friend = invite([site], TWO_AND_TWO)
    assert play_match([host, friend]) == {True: 1, False: 1}
    finished = host.url
    host.get_by_role("button", name="Rematch").click()
    expect(friend.locator(".result")).to_contain_text("wants a rematch")
    friend.get_by_role("button", name="Rematch").click()
    for page in (host, friend):
        page.wait_for_url(lambda url: url != finished)
    one_move(host, friend)
    host.goto(finished)
    with host.expect_response(lambda response: response.url.startswith(f"{finished}?")):
        switch_on(host, "Blue")
    settled(host)
    assert host.url == finished


@pytest.mark.servers
@BOTH_TABLES
def test_a_match_on_two_daphnes_with_redis(with_redis, invite, seats, length):
    _, servers = with_redis
    eventful_match(invite([server.url for server in servers], seats, length), servers[0])


@pytest.mark.servers
@BOTH_TABLES
def test_a_match_on_gunicorn_opens_no_socket(launch, invite, seats, length):
    server, sockets = launch("gunicorn"), []
    pages = invite([server.url], seats, length)
    pages[0].on("websocket", sockets.append)
    eventful_match(pages, server)
    assert sockets == []


@pytest.mark.servers
def test_an_idle_socket_still_delivers_and_redis_may_come_and_go(with_redis, mid_round):
    redis, servers = with_redis
    sockets, frames = [], []

    def listen(watcher):
        watcher.on("websocket", sockets.append)
        watcher.on(
            "websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f))
        )

    mover, watcher = mid_round(*(server.url for server in servers), prepare=listen)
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


@pytest.mark.slow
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


def test_without_a_socket_a_table_polls_only_while_visible(site, mid_round):
    mover, watcher = mid_round(site, site, prepare=without_sockets)
    with watcher.expect_response("**/news/"):
        pass
    set_hidden(watcher, True)
    before = seq(watcher)
    take_turn(mover)
    watcher.wait_for_timeout(2200)
    assert seq(watcher) == before
    set_hidden(watcher, False)
    moved_on(watcher, before)
    assert phase(watcher) == "your-turn"


def test_two_tabs_stay_in_step_against_the_computer(page):
    sit(page, *moment(both_ends))
    other = page.context.new_page()
    other.goto(page.url)
    for tab in (page, other):
        take_turn(tab)
        in_step(page, other)
