"""What moves a rating, by how much, and who sees it."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from dominoes_site.accounts.models import User
from game.arena.ratings import Strength, after_match, levels_in
from game.computer.levels import Level
from game.engine.games import GAMES
from game.models import LevelSettings, Match, Rating, RatingChange
from game.play import dealer, moves
from game.play.absence import step_away
from game.play.ending import end_match
from game.play.waits import Awaited
from stats.models import Player
from tests.accounts.visitors import delete_everything, enrol, sign_in, sign_up, signed_up
from tests.company import finished, play_until
from tests.public.scenes import others, seat
from tests.public.strangers import ask, asking, awaiting, later, strangers
from tests.public.test_pairing import fail_to_start
from tests.visitor import Page, Visitor

pytestmark = pytest.mark.django_db

NEW = Strength()
LOSSES = "stood-in", "abandoned"
WIN = after_match(NEW, [], [NEW], won=True).value - NEW.value
PAIRS_WIN = after_match(NEW, [NEW], [NEW, NEW], won=True).value - NEW.value


def rated(count=2, mode="block", **fields):
    return strangers(count, mode, target=GAMES[mode].rules.target, **fields)


def shown(visitor, mode="block"):
    hooks = Page(visitor.get("/stats/")).having("data-rating")
    (hook,) = (each for each in hooks if each["data-rating"] == mode)
    return int(hook["data-value"]), int(hook["data-matches"])


def changes(match):
    players = [seat.player_id for seat in match.all_seats]
    found = RatingChange.objects.filter(match_id=match.pk)
    return {players.index(each.player_id): (each.cause, each.after - each.before) for each in found}


@transaction.atomic
def end_with(people, winner):
    """As if that side had just reached the target."""
    match = Match.load(people[0].match.pk)
    end_match(match, Match.Ending.PLAYED_OUT, winner=winner)
    return match


def test_400_points_are_ten_to_one_and_every_games_levels_are_in_order():
    strong, weak = Strength(1900, 1), Strength(1500, 1)
    gain, loss = (after_match(strong, [], [weak], won=won).value - 1900 for won in (True, False))
    assert -loss / gain == pytest.approx(10, abs=0.1)
    for mode in GAMES:
        levels = levels_in(mode)
        assert list(levels) == list(Level) == sorted(levels, key=levels.get)
        assert str(levels[Level.NORMAL]) == "1500"


def test_a_public_match_moves_both_ratings_once_and_says_so():
    ana, luis = rated()
    assert "Luis 1500?" in ana.look().text
    assert "Rated" in Page(Visitor().get("/tables/")).text
    for _tap in range(2):
        luis.move("resign", seq=1)
    assert [shown(ana), shown(luis)] == [(round(1500 + WIN), 1), (round(1500 - WIN), 1)]
    assert f"{round(1500 + WIN)}? (+{round(WIN)}) The ? goes once" in ana.look().text
    assert f"Rating −{round(WIN)}" in Page(luis.get("/history/")).text
    ana.post("/stats/reset/")
    delete_everything(luis)
    Match.objects.all().delete()
    assert shown(ana) == (round(1500 + WIN), 1)


@pytest.mark.parametrize("fields", [{"target": 100}, {"players": 3}, {"level": "easy"}])
def test_other_rules_and_private_matches_are_not_rated(fields):
    people = [asking(**fields) for _ in range(3)]
    for each in people:
        each.move("resign")
    assert not Rating.objects.exists()


def test_computers_come_at_the_nearest_level_with_their_default_settings(monkeypatch):
    ana = Visitor()
    hard = levels_in("block")[Level.HARD]
    Rating.objects.create(player=ana.become_guest(), mode="block", value=hard.value + 10)
    LevelSettings.objects.update_or_create(level="hard", defaults={"overrides": {"casual": 1}})
    used, choose = set(), dealer.choose
    monkeypatch.setattr(
        dealer, "choose", lambda *asked: used.add(asked[1].casual) or choose(*asked)
    )
    ask(ana)
    later(15)
    ana.post(ana.url + "fill/")
    assert f"Fox Hard {hard}" in ana.look().text
    play_until([ana], finished)
    assert (used, shown(ana)[1]) == ({0}, 1)


def test_a_match_that_is_called_off_moves_only_the_rating_of_whoever_did_not_come():
    ana = Visitor()
    other = fail_to_start(ana)
    assert [shown(ana), shown(other)] == [(round(1500 - WIN), 1), (1500, 0)]


def test_a_quitter_loses_though_the_computer_wins_and_their_partner_has_the_whole_win():
    people = rated(4, "latin")
    people[2].move("resign")
    assert changes(people[0].match) == {2: ("abandoned", pytest.approx(-PAIRS_WIN))}
    people[2].look()
    people[2].send("back/")
    found = changes(end_with(people, winner=0))
    assert found[2] == ("abandoned", pytest.approx(-PAIRS_WIN))
    assert found[0] == ("won", pytest.approx(PAIRS_WIN))
    assert Rating.objects.get(player=people[0].match.all_seats[2].player_id).matches == 1


def test_a_leavers_partner_takes_half_a_loss_unless_they_were_partners_already_today():
    people = rated(4, "latin")
    people[2].move("resign")
    assert changes(end_with(people, winner=1))[0] == ("let-down", pytest.approx(-PAIRS_WIN / 2))
    assert "half the loss" in people[0].look().text
    for each in people:
        ask(each, "latin")
    people[2].move("resign")
    assert changes(end_with(people, winner=1))[0][0] == "lost"


def test_someone_who_comes_back_is_rated_once_and_loses_if_a_computer_made_their_plays():
    people = ana, *_rest = rated(4, "latin")
    play_until(people, awaiting(Awaited.PLAY))
    step_away(Match.load(ana.match.pk).all_seats[0])
    play_until(people, lambda now: now.number > 1 or finished(now))
    ana.look()
    match = ana.match if ana.match.finished else end_with(people, winner=0)
    assert changes(match)[0] in [(cause, pytest.approx(-PAIRS_WIN)) for cause in LOSSES]
    assert shown(ana, "latin")[1] == 1


def test_two_friends_who_trade_resignations_are_rated_five_times_a_day():
    ana, luis = Visitor(), Visitor()
    for _match in range(7):
        ask(ana), ask(luis)
        told = "This match is unrated" in ana.look().text
        luis.move("resign")
    assert (shown(ana)[1], told) == (5, True)
    RatingChange.objects.update(made_at=timezone.now() - timedelta(hours=24))
    ask(ana), ask(luis)
    assert ana.match.rated


def test_two_matches_that_end_together_both_count(transactional_db):
    ana, together = Player.objects.create(), Barrier(2)
    matches = [seat([ana, *others(1)], clock=clock) for clock in (100, 200)]

    def resign(match):
        together.wait()
        moves.move(match.all_seats[1], "resign")
        connection.close()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(resign, matches))
    first, second = ana.rating_changes.order_by("before")
    assert (first.after, second.after) == (second.before, ana.ratings.get().value)


def test_on_signing_in_the_accounts_rating_stands_and_the_guests_others_move():
    account = enrol(signed_up())
    Rating.objects.create(player=account, mode="block", value=1700, matches=1)
    guest = Visitor()
    for mode in ("block", "draw"):
        ask(guest, mode), asking(mode).move("resign")
    sign_in(guest)
    ratings = dict(account.ratings.values_list("mode", "value"))
    assert ratings == {"block": 1700, "draw": pytest.approx(1500 + WIN)}
    assert [each.mode for each in account.rating_changes.all()] == ["draw"]


def on_the_board(client):
    return [row.name for row in client.get("/ratings/block/").context["rows"] if row.rating]


def test_the_board_has_settled_active_willing_accounts_among_the_levels(admin_client):
    ana, luis = rated()
    Rating.objects.create(player_id=ana.match.all_seats[0].player_id, mode="block", deviation=60)
    luis.move("resign")
    assert on_the_board(luis) == []
    assert "would put yours on the board" in Page(ana.get("/ratings/block/")).text
    sign_up(ana, "ana"), sign_up(luis, "luis")
    assert on_the_board(luis) == ["ana"]
    assert "Computer (Expert)" in Page(luis.get("/ratings/block/")).text
    player = Player.objects.get(user__username="ana").pk

    ana.start("draw", "easy")
    ana.move("resign")
    page = Page(Visitor().get(f"/players/{player}/"))
    assert ("Luis Block" in page.text, ana.match.pk in page.html) == (True, False)
    for private, listed, status in [("true", [], 404), ("false", ["ana"], 200)]:
        ana.post("/ratings/privacy/", {"private": private})
        assert (on_the_board(luis), luis.get(f"/players/{player}/").status_code) == (listed, status)

    admin_client.post("/admin/game/sanction/add/", {"player": player, "unlisted": "on"})
    assert on_the_board(luis) == []
    assert "Won" in Page(admin_client.get(f"/admin/game/ratingchange/?q=%23{player}")).text
    admin_client.post(f"/admin/game/sanction/{player}/delete/", {"post": "yes"})
    assert on_the_board(luis) == ["ana"]
    Rating.objects.update(played_at=timezone.now() - timedelta(days=31))
    assert on_the_board(luis) == []


def test_an_account_that_has_played_only_in_private_has_no_page_for_others():
    account = signed_up()
    player = enrol(account).pk
    assert [each.get(f"/players/{player}/").status_code for each in (account, Visitor())] == [
        200,
        404,
    ]
    assert "Your public page" in account.get("/accounts/").text


def test_the_board_takes_as_many_queries_however_many_are_on_it(client):
    counts = []
    for size in (2, 150):
        for number in range(size):
            player = Player.objects.create(user=User.objects.create(username=f"p{size}-{number}"))
            Rating.objects.create(player=player, mode="block", value=number, listed=True)
        with CaptureQueriesContext(connection) as queries:
            listed = on_the_board(client)
        counts.append(len(queries))
    assert (counts[0], len(listed), listed[0]) == (counts[1], 100, "p150-149")
