"""Finding a table, waiting at it, and leaving it."""

import pytest

from game.models import Match, Seat
from game.play.timekeeper import tick
from stats.models import Result
from tests.accounts.visitors import sign_up
from tests.company import finished, followed, play_until
from tests.public.strangers import ask, asking, later, listed, run_out, strangers
from tests.visitor import Page, Visitor

pytestmark = pytest.mark.django_db


def tab_of(visitor):
    tab = Visitor()
    tab.cookies = visitor.cookies
    return tab


def test_two_who_ask_for_one_game_are_playing_each_other():
    ana = asking(nickname="  Ana ")
    assert ana.look()["phase"] == "waiting"
    assert listed() == [ana.match.pk]
    luis = asking(nickname="Luis")
    assert luis.url == ana.url
    assert {ana.look()["phase"], luis.look()["phase"]} == {"your-turn", "waiting"}
    assert "Luis" in ana.look().text
    assert (listed(), listed("data-live-table")) == ([], [ana.match.pk])
    assert ana.match.turn_seconds == 20


@pytest.mark.parametrize("other", [{"mode": "draw"}, {"target": 150}, {"clock": 21}])
def test_other_rules_or_another_clock_are_another_table(other):
    first, second = asking(), asking(**other)
    assert listed() == [first.match.pk, second.match.pk]
    assert asking(clock=" 20 ").url == first.url


def test_a_table_is_shared_only_with_the_same_computers():
    ana = asking("latin", seats=["hard", "anyone", "hard"])
    assert asking("latin", seats=["easy", "anyone", "easy"]).url != ana.url
    assert asking("latin", seats=["HARD", "Anyone", "hard"]).url == ana.url
    assert (ana.match.state, ana.match.opponent) == ("playing", "hard")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"mode": "latin", "seats": ["anyone", "friend", "easy"]}, "not both"),
        *(({"clock": clock}, "from 5 to 300") for clock in (4, 301, "soon", "7.5")),
        ({"nickname": "n" * 21}, "20 characters"),
        ({"watch": "maybe"}, "true or false"),
    ],
)
def test_a_bad_request_names_its_cause(fields, cause):
    answer = ask(Visitor(), **fields)
    assert answer.status_code == 400
    assert cause in Page(answer).text
    assert not Match.objects.exists()


def test_asking_again_is_the_same_seat_and_asking_for_another_game_gives_it_up():
    ana = asking()
    first = ana.url
    ask(ana, nickname="Ana")
    assert ana.url == first
    assert Seat.objects.get(kind="person").name == "Ana"
    ask(ana, "draw")
    assert listed() == [ana.match.pk] != [first.split("/")[2]]


def test_asking_from_two_tabs_and_cancelling_in_one_gives_up_the_one_seat():
    ana = asking()
    tab = tab_of(ana)
    ask(tab)
    assert "You have left the table" in followed(ana, ana.post(ana.url + "leave/")).text
    assert "That table has closed" in followed(tab, tab.get(tab.url + "seats/?seated")).text
    assert asking().match.invited


def test_joining_from_a_stale_list_is_refused_with_a_way_on():
    ana, _luis = strangers()
    gone = asking()
    gone.post(gone.url + "leave/")
    for table, cause in [(ana.url, "has begun"), (gone.url, "have gone")]:
        answer = Visitor().post(table.replace("play", "join"))
        assert answer.status_code == 409
        assert cause in Page(answer).text
        assert 'href="/tables/"' in Page(answer).html


def test_leaving_and_rejoining_ten_times_leaves_one_seat_and_one_deal():
    ana, _luis, marisol = strangers(3, "latin")
    for _ in range(10):
        for _tap in range(2):
            assert marisol.post(marisol.url + "leave/")["Location"] == "/"
        ask(marisol, "latin", target=500)
        assert marisol.url == ana.url
    dev = asking("latin", target=500)
    for _ in range(10):
        refused = dev.post(dev.url + "leave/")
        assert refused.status_code == 409
        assert "already started" in Page(refused).text
        ask(dev, "latin", target=500)
    assert Match.objects.get().rounds.count() == 1
    assert len({seat.player_id for seat in ana.match.all_seats} - {None}) == 4


def test_nobody_is_the_host():
    ana, luis = strangers(2, "latin")
    ana.send("seats/", free=1, seated="")
    ana.send("seats/", computer="", seated="")
    assert [seat.kind for seat in ana.match.all_seats] == ["person", "person", "open", "open"]
    ana.post(ana.url + "cancel/")
    assert listed() == [luis.match.pk]


def test_a_silent_table_is_passed_over_and_then_closed():
    ana = asking()
    later(31)
    assert listed() == []
    luis = asking()
    assert luis.url != ana.url
    later(90)
    tick()
    assert list(Match.objects.all()) == [luis.match]


@pytest.mark.parametrize("page", ["/", "/puzzle/", "/stats/", "/help/", "/waiting/"])
def test_any_page_keeps_the_seat_and_calls_the_player(page):
    ana = asking()
    for _ in range(3):
        later(100)
        assert "You are waiting for players" in Page(ana.get(page)).text
        tick()
    assert asking().url == ana.url
    assert Page(ana.get(page)).having("data-call")


def test_another_match_keeps_while_its_player_is_called_away():
    ana = asking()
    solo = tab_of(ana)
    solo.start("draw", "easy")
    asking()
    assert "Your table is ready" in solo.look().text
    assert solo.look()["phase"] == "your-turn"


def test_computers_fill_a_table_once_it_is_fifteen_seconds_old():
    ana = asking()
    early = ana.post(ana.url + "fill/")
    assert (early.status_code, "15 seconds" in Page(early).text) == (409, True)
    later(15)
    assert Visitor().post(ana.url + "fill/").status_code == 404
    assert ana.post(ana.url + "fill/")["Location"] == ana.url
    assert ana.post(ana.url + "fill/").status_code == 409
    assert "no hints" in ana.send("hint/").text
    page, blocked_by_the_lead = ana.look().html, ana.match.round.state.outcome
    assert "data-ends-in" in page
    assert "data-clock" in page or blocked_by_the_lead
    assert ana.match.turn_seconds == 20
    ana.move("resign")
    assert Result.objects.get().opponent == "normal"


def test_the_home_page_says_who_waits_and_one_tap_joins_them():
    assert "is waiting to play" not in Page(Visitor().get("/")).text
    ana = asking("american", nickname="<b>Ana")
    assert "is waiting to play" not in Page(ana.get("/")).text
    luis = Visitor()
    home = Page(luis.get("/"))
    assert "<b>Ana is waiting to play Spinner Fives" in home.text
    (form,) = (each for each in home.having("action") if "/join/" in each["action"])
    assert luis.post(form["action"], {"nickname": "Luis"})["Location"] == ana.url


def test_a_result_offers_a_rematch_and_a_new_opponent():
    people = ana, luis = strangers(target=50, clock=30)
    play_until(people, finished)
    assert {result.opponent for result in Result.objects.all()} == {"friend"}
    assert all(name in Page(Visitor().get(ana.url + "replay/")).text for name in ("Ana", "Luis"))
    fields = {each["name"]: each.get("value") for each in ana.look(htmx=True).having("name")}
    assert (fields["seats"], fields["clock"]) == ("anyone", "30")
    ana.send("rematch/")
    assert listed() == []
    luis.send("rematch/")
    again = Match.objects.get(state="playing")
    assert (again.kind, again.turn_seconds) == ("public", 30)


def fail_to_start(visitor):
    """Returns the one who was left waiting, who has then gone too."""
    ask(visitor)
    other = asking()
    play_until([visitor, other], lambda now: now.state.turn == 0 and now.state.legal[0] != "pass")
    run_out(visitor)
    other.url = other.get(other.url)["Location"]
    return other


def test_a_match_that_never_started_is_nobodys_win_and_the_other_waits_again():
    ana = Visitor()
    other = fail_to_start(ana)
    assert not Result.objects.exists()
    assert "A player did not start" in other.look().text
    assert "did not make your first move" in followed(ana, ana.get(ana.url)).text
    tick()
    assert listed() == [other.match.pk]


def test_three_abandoned_matches_mean_ten_minutes_wait_after_a_warning():
    ana = Visitor()
    for abandoned in range(3):
        assert ("If you abandon another" in Page(ana.get("/")).text) == (abandoned == 2)
        other = fail_to_start(ana)
        other.post(other.url + "leave/")
    sign_up(ana)
    refused = ask(ana)
    assert (refused.status_code, "again in 10 min" in Page(refused).text) == (409, True)
    assert ana.post(asking().url.replace("play", "join")).status_code == 409
    assert ana.start(level="friend")["phase"] == "waiting"
    later(600)
    assert ask(ana).status_code == 302


def test_a_site_can_do_without_public_tables(settings):
    ana, _luis = strangers()
    waiting = asking()
    settings.PUBLIC_TABLES = False
    visitor = Visitor()
    for page in ("/", "/games/latin/", "/privacy/"):
        html = Page(visitor.get(page, follow=True)).html
        assert not any(each in html for each in ('"anyone"', "/tables/", "/join/", "public table"))
    assert ask(visitor).status_code == 400
    assert visitor.post(waiting.url.replace("play", "join")).status_code == 409
    assert {visitor.get(page).status_code for page in ("/tables/", ana.url + "watch/")} == {404}
