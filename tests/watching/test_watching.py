"""Who may watch, and that they see only what all the players can."""

import pytest

from game.live.audience import count_watchers
from tests.company import company, finished, play_until
from tests.public.strangers import later, listed, strangers
from tests.secrecy import tiles_shown
from tests.visitor import Page, Visitor

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}


@pytest.mark.parametrize(("count", "mode"), [(2, "draw"), (4, "latin")])
def test_a_watcher_follows_a_whole_match_and_sees_no_hidden_tile(count, mode):
    people, watcher = strangers(count, mode, target=50), Visitor()
    watcher.cookies.load({"table-counting": "true", "table-unseen": "true"})
    watch = people[0].url + "watch/"

    def look(current):
        state, seq = current.state, current.match.seq
        if current.match.finished:
            return True
        whole = Page(watcher.get(watch))
        step = Page(watcher.get(watch, {"seq": seq - 1}, headers=HTMX))
        sheet = Page(watcher.get(watch + "scores/"))
        public = {str(tile) for tile, *_where in state.board.line.laid}
        public |= {str(tile) for hand in state.hands for tile in hand if state.outcome}
        assert tiles_shown(whole.html) == tiles_shown(step.html) == public
        assert not tiles_shown(sheet.html)
        assert current.salt not in whole.html
        assert (whole["phase"], whole["seq"]) == ("watching", str(seq))
        assert whole["scores"] == " ".join(map(str, state.scores))
        sizes = {
            int(each["data-player"]): int(each["data-tiles"])
            for each in whole.having("data-player")
        }
        assert sizes == dict(enumerate(map(len, state.hands)))
        return False

    last = play_until(people, look)
    assert watcher.get(watch)["Location"] == people[0].url + "replay/"
    end = Page(watcher.get(watch, {"seq": last.match.seq - 1}, headers=HTMX))
    assert "the match" in end.text


def test_every_other_route_of_a_watched_match_is_a_404_to_a_watcher():
    ana, _luis = strangers()
    watcher = Visitor()
    watcher.start()
    read = ["", "record.json", "scores/", "news/", "replay/", "report/", "rounds/1/deal/"]
    assert {watcher.get(ana.url + route).status_code for route in read} == {404}
    sent = ["move/", "react/", "fill/", "leave/", "rematch/", "back/", "object/"]
    assert {watcher.post(ana.url + route).status_code for route in sent} == {404}


def test_friends_are_watched_by_link_and_only_if_they_chose_it(settings):
    solo = Visitor()
    solo.start(watch="true")
    private, _friend = company("friend", mode="block")
    people = host, _friend = company("friend", mode="block", watch=" True ")
    assert listed("data-live-table") == []
    settings.PUBLIC_TABLES = False
    for route in ("watch/", "watch/scores/"):
        answers = [Visitor().get(each.url + route).status_code for each in (solo, private, host)]
        assert answers == [404, 404, 200]
    play_until(people, finished)
    assert Visitor().get(host.url + "watch/")["Location"] == host.url + "replay/"


def test_players_see_how_many_browsers_watch_and_no_move_goes_stale():
    ana, _luis = strangers()
    seq = ana.match.seq
    for watcher in (Visitor(), Visitor()):
        for _ in range(3):
            watcher.get(ana.url + "watch/")
    Visitor().get(ana.url + "watch/")
    count_watchers()
    assert ana.get(ana.url + "news/").json() == {"seq": seq, "watchers": 2}
    unchanged = watcher.get(ana.url + "watch/", {"seq": seq}, headers=HTMX)
    assert (unchanged.status_code, unchanged["X-Watchers"]) == (204, "2")
    count_watchers()
    later(13)
    count_watchers()
    assert ana.get(ana.url + "news/").json() == {"seq": seq, "watchers": 0}
