import json
import math
import re
from datetime import timedelta
from html import unescape

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from playwright.sync_api import expect

from benchmarks.stock import fill
from game.admin import matches as match_admin
from game.admin.sheets import Sheet
from game.engine import referee
from game.models import Match, Round, Seat
from game.play import absence
from game.play.timeouts import TimeoutAction, time_out
from stats.models import Player, Result
from tests.accounts.visitors import PASSWORD
from tests.cases import EVERY_TABLE, cases, corner, random_match
from tests.company import wait
from tests.matches import latest_round, played_out, staged, started

pytestmark = pytest.mark.django_db

LIST = "/admin/game/match/"


def page_of(match_id):
    return f"{LIST}{match_id}/change/"


def found(client, **query):
    return {match.pk for match in client.get(LIST, query).context["cl"].result_list}


def act(client, action, ids):
    return client.post(LIST, {"action": action, "_selected_action": list(ids)}, follow=True)


def host():
    return Player.objects.create()


def resign(match, seat=0):
    absence.resign(match.all_seats[seat])


def stored(about):
    return staged(corner(about), Player.objects.create()).match


def test_a_match_is_found_by_its_link_or_its_player(admin_client, django_user_model):
    zoe = Player.objects.create(user=django_user_model.objects.create_user("Zoë"))
    guest = Player.objects.create()
    alone, together = started(zoe).pk, started(guest, level="friend", friend=zoe).pk
    started()
    for typed, wanted in {
        f" https://dominoes.example.org/play/{alone}/replay/#3 ": {alone},
        alone.upper(): {alone},
        " ZOË": {alone, together},
        f"guest {guest.pk}": {together},
        "nobody": set(),
        "9" * 5000: set(),
    }.items():
        assert found(admin_client, q=typed) == wanted, typed


def test_filters_by_mode_level_state_and_date(admin_client):
    block, easy, old = started(mode="block"), started(level="easy"), started()
    resign(old)
    Match.objects.filter(pk=old.pk).update(created_at=timezone.now() - timedelta(days=9))
    assert found(admin_client, game="block") == {block.pk}
    assert found(admin_client, opponent__exact="easy") == {easy.pk}
    latin, custom = started(mode="latin"), started(hand=5)
    assert found(admin_client, seating__exact="partners") == {latin.pk}
    assert found(admin_client, game="custom") == {custom.pk}
    assert found(admin_client, state__exact="finished") == {old.pk}
    assert found(admin_client, created_at__lt=timezone.now() - timedelta(days=7)) == {old.pk}


def test_the_sheet_shows_the_sum_behind_each_point(admin_client):
    sheet = admin_client.get(page_of(stored("Foster").pk)).context["sheets"][-1]
    assert [(row.ends, row.points) for row in sheet.rows[:5]] == [
        ("5 + 5 = 10", 10),
        ("2×5 + 0 = 10", 10),
        ("2×5 + 0 = 10", 10),
        ("6 + 0 = 6", 0),
        ("6 + 4 = 10", 10),
    ]
    page = admin_client.get(page_of(stored("three pips round to 5").pk))
    assert "scores 5 for 3 pips" in page.text
    for sheet in page.context["sheets"]:
        assert sum(row.points for row in sheet.rows) == sum(sheet.scores) - sum(sheet.start_scores)


def test_a_round_under_way_shows_no_hidden_tile_even_to_an_operator(admin_client):
    current = staged(corner("the fullest hand"), Player.objects.create(), moves=6)
    state = current.state
    hidden = [*state.hands[0], *state.hands[1], *state.boneyard]

    def named(text):
        return [tile for tile in hidden if f'"{tile}"' in text or f" {tile}<" in text]

    Round.objects.update(board={})
    assert named(admin_client.get(page_of(current.match_id)).text) == []
    assert named(admin_client.get(f"{LIST}{current.match_id}/record.json").text) == []
    resign(current.match)
    assert named(admin_client.get(page_of(current.match_id)).text) == hidden[: -len(state.boneyard)]


def test_nothing_played_can_be_edited_or_deleted(admin_client):
    match = played_out(started())
    player = f"/admin/stats/player/{match.all_seats[0].player_id}"
    for path in [
        page_of(match.pk),
        f"{LIST}{match.pk}/delete/",
        f"{LIST}add/",
        f"{player}/delete/",
    ]:
        assert admin_client.post(path, {"winner": 1, "post": "yes"}).status_code == 403


def test_staff_need_permission_to_see_matches(client, django_user_model):
    staff = django_user_model.objects.create_user("clerk", is_staff=True)
    client.force_login(staff)
    assert "beat each level" not in client.get("/admin/").text
    match_id = started().pk
    assert client.get(page_of(match_id)).status_code == 403
    assert client.get(f"{LIST}{match_id}/record.json").status_code == 403
    staff.user_permissions.add(Permission.objects.get(codename="view_match"))
    assert "beat each level" in client.get("/admin/").text


def test_sound_matches_pass_the_referee(admin_client):
    for case in cases("corners") + cases("tables-corners"):
        staged(case, Player.objects.create())
    played_out(started()), started(level="friend"), resign(started())
    fill(40)
    ids = Match.objects.values_list("pk", flat=True)
    verdict = f"{len(ids)} of {len(ids)} matches agree"
    assert verdict in act(admin_client, "referee_again", ids).text


def with_first_event(**changes):
    first = Round.objects.first()
    first.events[0] |= changes
    first.save()


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda: Match.objects.update(scores=[60, 25]), "as [60, 25]; the rules give [55, 25]"),
        (lambda: Match.objects.update(winner=1), "“winner” is stored as 1; the rules give 0"),
        (lambda: Round.objects.update(start_scores=[0, 1]), "“start_scores” is stored as [0, 1]"),
        (lambda: Round.objects.update(board={}), "“board” is not what the rules give"),
        (lambda: Round.objects.update(salt="other"), "the seal does not match"),
        (lambda: Round.objects.update(events=[{}]), "events cannot be read"),
        (lambda: Result.objects.update(won=False), "“won” is stored as False"),
        (
            lambda: Result.objects.update(mode="draw"),
            "“mode” is stored as draw; the rules give fives",
        ),
        (lambda: Result.objects.update(seating="four"), "“seating” is stored as four"),
        (lambda: Result.objects.update(opponent="easy"), "“opponent” is stored as easy"),
        (lambda: Match.objects.update(mode="latin"), "“mode” is stored as latin"),
        (lambda: Match.objects.update(opponent="easy"), "“opponent” is stored as easy"),
        (lambda: with_first_event(points=15), "“events” is not what the rules give"),
        (lambda: with_first_event(move="<b>"), "&lt;b&gt;&#x27; is not a move"),
    ],
)
def test_the_referee_names_what_is_stored_wrongly(admin_client, damage, fault):
    match = stored("a lone 6-4 scores 10")
    damage()
    assert fault in admin_client.get(page_of(match.pk)).text
    verdict = act(admin_client, "referee_again", [match.pk]).text
    assert "0 of 1 match agrees" in verdict
    assert fault in verdict


def test_the_rounds_and_moves_before_a_refused_move_are_still_shown(admin_client):
    match = staged(next(c for c in cases("tables-matches") if len(c["rounds"]) > 3), host()).match
    first, second, third = match.rounds.all()[:3]
    third.events[4]["move"] = third.events[0]["move"]
    third.save()
    page = admin_client.get(page_of(match.pk))
    assert "round 3, move 5" in page.text
    moves = [[row for row in each.rows if row.move != "award"] for each in page.context["sheets"]]
    assert list(map(len, moves)) == [len(first.events), len(second.events), 4]


def test_a_claimed_win_is_not_called_a_resignation(admin_client):
    claimed, resigned = (started(level="friend", friend=host()) for _ in range(2))
    Seat.objects.update(has_moved=True)
    wait(minutes=5)
    claimed = Match.load(claimed.pk)
    time_out(claimed.all_seats[1 - claimed.round.state.turn], TimeoutAction.CLAIM)
    resign(resigned)
    page = admin_client.get(page_of(claimed.pk)).text
    assert "claimed the win" in page
    assert "resigned" not in page.lower()
    assert "· resigned" in admin_client.get(page_of(resigned.pk)).text


def test_every_tables_sheet_adds_up_to_its_scores():
    for seed, rules in enumerate(EVERY_TABLE):
        for state in random_match(rules, seed).rounds:
            sheet = Sheet.of(state, match_over=True)
            assert sum(row.points for row in sheet.rows) == sum(state.scores) - sum(
                sheet.start_scores
            )
            for row in sheet.rows:
                if rules.fives and row.ends:
                    parts, count = row.ends.split(" = ")
                    factors = [map(int, part.split("×")) for part in parts.split(" + ")]
                    assert sum(map(math.prod, factors)) == int(count)


@pytest.mark.parametrize("right", ["view_match", "view_player", "view_levelsettings", "view_user"])
def test_staff_may_follow_every_link_that_they_see(client, django_user_model, right):
    staff = django_user_model.objects.create_user("clerk", is_staff=True)
    staff.user_permissions.add(Permission.objects.get(codename=right))
    client.force_login(staff)
    resign(started(Player.objects.create(user=staff), mode="latin"))
    seen, to_see = set(), {"/admin/"}
    while to_see:
        seen.add(path := to_see.pop())
        page = client.get(path, follow=True)
        assert page.status_code == 200, path
        links = re.findall(r'<a [^>]*href="(/admin/[^"?]*)', page.text)
        to_see |= set(map(unescape, links)) - seen
    assert any(path.endswith("/change/") for path in seen)


def test_each_figure_of_the_overview_leads_to_the_matches_behind_it(admin_client):
    tables = [
        {},
        {"players": 3},
        {"hand": 6},
        {"mode": "latin"},
        {"mode": "latin", "level": "easy"},
    ]
    matches = [started(**table) for table in tables]
    for match in matches:
        resign(match)
    links = re.findall(r'href="([^"]*state__exact=finished)"', admin_client.get("/admin/").text)
    behind = [admin_client.get(unescape(link)).context["cl"].result_list for link in links]
    assert sorted(only.pk for (only,) in behind) == sorted(each.pk for each in matches)


def test_too_many_to_referee_is_refused(admin_client, monkeypatch):
    monkeypatch.setattr(match_admin, "MOST_REFEREED", 1)
    ids = [started().pk, started().pk]
    assert "Choose at most 1 " in act(admin_client, "referee_again", ids).text


def test_the_overview_counts_finished_matches_and_days(admin_client):
    for loser in [0, 0, 1]:
        resign(started(mode="block", level="easy"), loser)
    old = started(mode="block", level="easy").pk
    Match.objects.filter(pk=old).update(created_at=timezone.now() - timedelta(days=2))
    overview = admin_client.get("/admin/")
    assert "<b>33%</b>" in overview.text
    assert "1 of 3" in overview.text
    assert "/admin/game/levelsettings/easy/change/" in overview.text
    days = overview.context["days"]
    assert [day.matches for day in days[:4]] == [3, 0, 1, 0]
    assert found(admin_client, created_at__gte=days[2].start, created_at__lt=days[2].end) == {old}


def test_no_page_asks_more_of_a_fuller_database(admin_client, admin_user):
    friend = Player.objects.create(user=admin_user)

    def queries(match):
        player = f"/admin/stats/player/{match.all_seats[0].player_id}/change/"
        counts = []
        for path in ["/admin/", LIST, page_of(match.pk), "/admin/stats/player/", player]:
            with CaptureQueriesContext(connection) as asked:
                assert admin_client.get(path).status_code == 200
            counts.append(len(asked))
        return counts

    def between_accounts(name):
        host = Player.objects.create(user=type(admin_user).objects.create_user(name))
        return started(host, level="friend", friend=friend)

    first = between_accounts("first")
    queries(first)  # Django caches content types on the first visit.
    few = queries(first)
    fill(120)
    long_match = played_out(between_accounts("second"))
    assert queries(long_match) == few


def test_an_operator_settles_a_complaint(page, site, django_user_model):
    django_user_model.objects.create_superuser("Operator", password=PASSWORD)
    zoe = Player.objects.create(user=django_user_model.objects.create_user("<b>Zoë</b>"))
    match = staged(corner("a lone 6-4 scores 10"), zoe).match
    started()
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))

    def fits():
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.goto("/admin/")
    page.fill("[name=username]", "operator")
    page.fill("[name=password]", PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.get_by_label("Find a match").fill(site + match.get_absolute_url())
    fits()
    page.get_by_role("button", name="Find").click()
    expect(page.locator("#result_list tbody tr")).to_have_count(1)
    fits()
    page.locator(".action-select").check()
    page.select_option("[name=action]", "referee_again")
    page.locator("button[name=index]").click()
    expect(page.get_by_text("1 of 1 match agrees")).to_be_visible()

    page.get_by_role("link", name=match.pk, exact=True).click()
    expect(page.get_by_role("link", name="<b>Zoë</b>")).to_be_visible()
    last = latest_round(match.pk)
    sheet = page.locator(".round").last
    expect(page.locator(".round")).to_have_count(last.number)
    expect(sheet.locator(".diagram .tile")).to_have_count(len(last.state.board.line.laid))
    expect(sheet.locator(".held .tile")).to_have_count(sum(map(len, last.state.hands)))
    expect(page.get_by_role("row", name="6 + 4 = 10 +10").first).to_be_visible()
    fits()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert referee(json.loads(download.value.path().read_text())).scores == (55, 25)
    assert complaints == []
