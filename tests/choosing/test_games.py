"""The games' own pages, and what the guide says of them."""

import pytest

from game.choosing.catalogue import BASICS, CATALOGUE
from game.choosing.forms import Choice
from game.choosing.set_up import TICK, SetUpForm
from game.engine.games import GAMES, NAMED
from game.engine.rules import KINDS
from game.engine.tiles import TILES, total_pips
from game.models import Match
from game.table.rule_wording import WORDING
from tests.accounts.visitors import enrol
from tests.cases import random_rules, rules_of
from tests.matches import played_out, started
from tests.templates import macros
from tests.visitor import Page


def test_every_game_is_listed_and_every_rule_offered():
    assert list(CATALOGUE) == list(GAMES)
    assert {*WORDING, "players", "partners", "target"} == set(KINDS)


def test_the_form_can_say_any_rules_and_seats():
    named = [(game.mode, rules) for rules, game in NAMED.items()]
    for mode, rules in named + [("draw", random_rules(seed)) for seed in range(100)]:
        choice = Choice(mode, rules, ["hard", "friend", "easy"][: rules.players - 1])
        form = SetUpForm(mode, SetUpForm.data_for(choice))
        assert form.is_valid()
        assert form.choice == choice


def picks(client, address):
    return client.get(address).context["form"].data


@pytest.mark.django_db
def test_a_game_remembers_its_own_last_rules_and_seats(client):
    player = enrol(client)
    started(player, mode="latin", seats=["easy", "hard", "friend"], capicua=30, target=75)
    started(player, mode="draw", level="easy")
    remembered = {"seat2": "hard", "seat3": "friend", "capicua": "30", "other_target": "75"}
    assert picks(client, "/games/latin/").items() >= remembered.items()
    usual = {"seat2": "hard", "capicua": "0", "target": "100"}
    assert picks(client, "/games/latin/?rules=usual").items() >= usual.items()


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("last", "address", "target"),
    [
        ({"mode": "draw", "target": 100}, "/games/dominican/", "100"),
        ({"mode": "draw", "target": 100}, "/games/jamaican/", "6"),
        ({"mode": "fives", "target": 100}, "/games/dominican/", "200"),
        ({"mode": "draw"}, "/games/american/?target=100", "100"),
        ({"mode": "draw"}, "/games/american/?target=50&seating=<b>&level=", "150"),
    ],
)
def test_a_target_that_the_player_chose_is_kept_where_it_is_offered(client, last, address, target):
    started(enrol(client), level="easy", **last)
    assert picks(client, address).items() >= {"target": target, "seat3": "easy"}.items()


@pytest.mark.django_db
def test_the_home_page_keeps_a_plain_game_and_offers_again_what_it_cannot_say(client):
    player = enrol(client)
    started(player, mode="fives", level="hard", draw=True, target=150)
    plain = {"mode": "fives", "level": "hard", "target": 150, "house_rules": ("fives-draw",)}
    assert client.get("/").context["picks"] == plain
    played_out(started(player, mode="block", level="easy", players=3, target=1))
    assert "Your custom game again" in client.get("/").text


@pytest.mark.django_db
@pytest.mark.parametrize("changes", [{}, {"target": 100, "opening_pass": 25}, {"capicua": 30}])
def test_a_returning_players_own_game_is_one_tap_away_with_its_rules(client, changes):
    last = started(enrol(client), mode="dominican", level="hard", **changes)
    inputs = Page(client.get("/")).having("type")
    sent = (each for each in inputs if "checked" in each or each["type"] == "hidden")
    fields = {each["name"]: each["value"] for each in sent}
    for mode, rules in [("dominican", last.rules), ("jamaican", rules_of("jamaican"))]:
        client.post("/play/", fields | {"mode": mode})
        again = Match.objects.latest("created_at")
        assert (again.rules, again.opponent, again != last) == (rules, "hard", True)
    assert fields["mode"] == "dominican"


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("language", "more"), [("en", []), ("es", ["latin"]), ("pt", ["brazilian"])]
)
def test_a_newcomers_phone_shows_the_plain_games_and_their_languages_own(client, language, more):
    home = client.get("/", headers={"Accept-Language": language}).context
    shown = [game.listing.mode for game in home["games"] if game.featured]
    assert (shown, home["picks"]["mode"]) == (["draw", "block", "fives", *more], "draw")


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"other_target": ""}, "Type the number of points"),
        ({"other_target": "many"}, "Target must be a number from 1 to 500"),
        ({"all_pass": " "}, "Type a number for “All-pass bonus”, or 0 for none."),
        ({"seating": "three"}, "one of this game’s tables"),
        ({"love": "true"}, "Six-love needs one point a round."),
    ],
)
def test_a_refused_set_up_says_why_and_keeps_the_picks(client, fields, cause):
    choice = Choice("latin", rules_of("latin", capicua=37, target=75), ["easy"] * 3)
    page = client.post("/games/latin/", SetUpForm.data_for(choice) | fields)
    assert page.status_code == 400
    assert cause in page.text
    assert 'value="37"' in page.text
    assert client.get("/games/chess/").status_code == 404


@pytest.mark.django_db
def test_an_emptied_bonus_is_asked_for_on_a_games_page_and_is_the_usual_one_at_play(client):
    fields = SetUpForm.data_for(Choice("dominican", rules_of("dominican"), ["easy"] * 3))
    fields["capicua"] = ""
    asked = "Type a number for “Capicúa bonus”"
    assert asked in client.get("/games/dominican/check/", fields).text
    assert asked in client.post("/games/dominican/", fields).text
    client.post("/play/", {"mode": "dominican", "level": "easy", "capicua": ""})
    assert Match.objects.get().rules.capicua == 25


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("fields", "bonus", "custom"),
    [
        ({}, 0, False),
        ({"opening_pass": ""}, 0, False),
        ({TICK: "true"}, 25, False),
        ({TICK: "true", "opening_pass": "30"}, 30, True),
    ],
)
def test_dominican_offers_the_opening_pass_as_one_tick(client, fields, bonus, custom):
    enrol(client)
    client.post("/games/dominican/", picks(client, "/games/dominican/") | fields)
    match = Match.objects.get()
    assert (match.rules.opening_pass, match.mode, match.custom) == (bonus, "dominican", custom)
    again = client.get("/games/dominican/").context["form"]
    assert (again.choice.rules, again.rules_changed) == (match.rules, custom)


@pytest.mark.django_db
def test_one_games_rules_are_not_carried_to_the_others_or_back_to_the_usual_ones(client):
    page = client.get("/games/latin/?seat2=hard&capicua=30").text
    assert 'href="/games/?seat2=hard"' in page
    assert 'href="?seat2=hard&amp;rules=usual"' in page


def words(rules):
    return " ".join(macros("table/rules.html").rules_in_words(rules).split())


@pytest.mark.parametrize(
    ("mode", "changes", "said", "unsaid"),
    [
        ("draw", {}, "you draw from|in the other hand|first to 50 points", "spinner|pair|five"),
        ("draw", {"players": 4, "hand": 7}, "each for themselves|you pass", "you draw"),
        ("american", {}, "four ends|stops counting|nearest five", "capicúa"),
        ("latin", {}, "pair with fewer pips|lead passes", "last round leads"),
        ("dominican", {"capicua": 30}, "30 points more|score 25 points|every hand", "Nobody wins"),
        ("latin", {"opening_pass": 20}, "their pair scores 20 points", "everyone else passes"),
        ("jamaican", {"love": True}, "single hand|one point|back to zero", "with a double"),
        ("brazilian", {}, "dealt 6 tiles|four with a double|stay face down", "back to zero"),
    ],
)
def test_the_rules_in_words_are_these_very_rules(mode, changes, said, unsaid):
    text = words(rules_of(mode, **changes))
    assert [phrase for phrase in said.split("|") if phrase not in text] == []
    assert [phrase for phrase in unsaid.split("|") if phrase in text] == []


def test_the_pictures_show_what_their_captions_say():
    shown = {mode: listing.picture for mode, listing in CATALOGUE.items()}
    for line, hand, _caption in [BASICS, *shown.values()]:
        tiles = [laid.tile for laid in line.laid] + hand
        assert len(set(tiles)) == len(tiles)
    assert sorted(str(play.tile) for play in BASICS.line.plays(BASICS.hand)) == ["3-0", "4-2"]
    assert not shown["draw"].line.fits(shown["draw"].hand)
    for line in (shown["block"].line, shown["jamaican"].line):
        assert not line.fits(set(TILES) - {laid.tile for laid in line.laid})
    assert shown["fives"].line.count == shown["american"].line.count == 10
    assert total_pips(shown["latin"].hand) == 16
    for line, (last,), _caption in (shown["dominican"], shown["brazilian"]):
        assert sorted(last) == sorted(line.ends)
