"""Matches against the computer, over the routes that other programs rely on."""

from functools import partial
from random import Random

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.engine import referee
from game.engine.moves import Play, Stuck
from game.models import LevelSettings, Match, Round, Seat
from game.play import moves
from game.play.errors import StaleError
from stats.models import Player, Result
from tests.accounts.racing import races
from tests.cases import both_ends, moment
from tests.matches import latest_round, staged
from tests.secrecy import check_secret
from tests.visitor import Page, Visitor, seated_at

pytestmark = pytest.mark.django_db

GAMES = [
    {"mode": "draw", "level": "hard"},
    {"mode": "block", "level": "easy"},
    {"mode": "fives", "level": "expert"},
    {"mode": "fives", "level": "normal", "house_rules": "fives-draw"},
    {"mode": "draw", "level": "easy", "players": 3},
    {"mode": "american", "level": "normal", "players": 4},
    {"mode": "dominican", "level": "easy"},
    {"mode": "brazilian", "level": "normal", "target": 3},
]


@pytest.mark.parametrize("options", GAMES, ids=str)
def test_a_whole_match_shows_the_truth_and_never_a_hidden_tile(options):
    visitor, rng = Visitor(), Random(0)
    page = visitor.start(**options)
    while page["phase"] != "match-over":
        current = visitor.round
        state = current.state
        check_secret(page, current)
        assert page["scores"] == " ".join(map(str, state.scores))
        sizes = {
            int(each["data-player"]): int(each["data-tiles"]) for each in page.having("data-player")
        }
        assert sizes == dict(list(enumerate(map(len, state.hands)))[1:])
        assert page["ends"] == " ".join(map(str, state.board.line.ends))
        assert page["phase"] == ("round-over" if state.outcome else "your-turn")
        assert sorted(page.moves) == (sorted(map(str, state.legal)) or ["next"])
        assert page.having("data-seal")[0]["data-seal"] == current.seal
        if not state.outcome:
            check_secret(visitor.look(), current)
            assert current.salt not in visitor.look(f"rounds/{current.number}/deal/").html
            assert (
                len(visitor.get(visitor.url + "record.json").json()["rounds"]) == current.number - 1
            )
        page = visitor.move(rng.choice(page.moves), seq=page["seq"])
        assert "<html" not in page.html
    record = visitor.get(visitor.url + "record.json").json()
    replayed = referee(record)
    assert page["scores"] == " ".join(map(str, replayed.scores))
    result = Result.objects.get()
    assert result.won == (replayed.winner == 0)
    assert result.rounds_won == sum(
        each.outcome.winner in replayed.rules.seats_of(0) for each in replayed.rounds
    )
    for stored, played in zip(visitor.match.rounds.all(), record["rounds"], strict=True):
        check_board(stored.board, played, replayed.rules)
    assert stored.board["scores"] == list(replayed.scores)


def check_board(board, played, rules):
    """Against the record alone: each tile is where the deal and the moves put it."""
    plays = [[*move.split(), None][:2] for move in played["moves"] if move not in {"draw", "pass"}]
    assert board["line"] == plays
    dealt = rules.players * rules.hand + played["moves"].count("draw")
    assert board["boneyard"] == played["deal"][dealt:]
    held = [tile for hand in board["hands"] for tile in hand]
    assert sorted(held + [tile for tile, _ in plays]) == sorted(played["deal"][:dealt])
    for seat, hand in enumerate(board["hands"]):
        first = played["deal"][seat * rules.hand :][: rules.hand]
        assert set(hand) <= {*first, *played["deal"][rules.players * rules.hand : dealt]}
    assert (board["outcome"]["ending"] == "out") <= ([] in board["hands"])


def test_a_visit_that_starts_no_match_writes_no_row(client):
    for path in ("/", "/help/", "/stats/", "/manifest.webmanifest"):
        assert client.get(path).status_code == 200
    client.post("/settings/", {"speed": "fast", "felt": "red"})
    assert not Session.objects.exists()
    assert not Player.objects.exists()


def test_the_cookie_lasts_a_year_from_each_match_and_home_offers_to_continue():
    visitor = Visitor()
    for _ in range(2):
        response = visitor.post("/play/", {"mode": " Fives ", "level": "HARD", "target": "150 "})
        assert response.cookies["sessionid"]["max-age"] == 365 * 86400
    home = Page(visitor.get("/"))
    assert {each["value"] for each in home.having("checked")} == {"fives", "hard", "150"}
    assert f'href="{response["Location"]}">Continue' in home.html
    assert Player.objects.count() == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"mode": "chess"}, "Unknown mode"),
        ({"level": ""}, "Unknown level"),
        ({"target": "0"}, "must be a number from 1 to 500"),
        ({"house_rules": "<b>"}, "Unknown house rule"),
        ({"house_rules": "fives-draw"}, "All Fives only"),
    ],
)
def test_unknown_options_start_nothing(client, change, message):
    response = client.post("/play/", {"mode": "draw", "level": "easy", "target": 50, **change})
    assert response.status_code == 400
    assert message in response.content.decode()
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"move": "<b>"}, "&#x27;&lt;b&gt;&#x27; is not a move"),
        ({"move": ""}, "is not a move"),
        ({"move": "9-9 left"}, "is not a tile"),
        ({"move": "100%s\0"}, "is not a move"),
        ({"move": "pass"}, "can be played"),
        ({"move": "next"}, "not over yet"),
        ({"move": "resign", "seq": "0"}, "already moved on"),
        ({"move": "resign", "seq": "9" * 5000}, "already moved on"),
    ],
    ids=range(8),
)
def test_a_bad_move_changes_nothing_and_says_why(fields, message):
    visitor = seated_at(*moment(both_ends))
    before = list(Match.objects.values()), list(Round.objects.values())
    page = visitor.move(**fields)
    assert page.response.status_code == 200
    assert message in page.html
    plain = visitor.post(visitor.url + "move/", {"seq": visitor.match.seq, **fields}, follow=True)
    assert plain.redirect_chain == [(visitor.url, 302)]
    assert message in Page(plain).html
    assert (list(Match.objects.values()), list(Round.objects.values())) == before


def test_a_refusal_does_not_tell_where_a_hidden_tile_is():
    visitor = seated_at(*moment(both_ends, "block"))
    state = visitor.round.state
    for tile in (state.hands[1][0], state.boneyard[0]):
        assert f"{tile} is not in the hand." in visitor.move(f"{tile} left").html


def test_of_two_moves_read_at_the_same_moment_one_is_saved():
    visitor = seated_at(*moment(both_ends))
    first, second = visitor.round, visitor.round
    moves.move(first.match.all_seats[0], "resign")
    with pytest.raises(StaleError):
        moves.move(second.match.all_seats[0], "resign")
    assert list(Result.objects.values_list("won", flat=True)) == [False]
    assert "The match is over." in visitor.move("resign").html


def test_draw_goes_on_until_a_tile_fits_and_the_server_does_not_play_it():
    def long_draw(state):
        return state.turn == 0 and state.legal == ("draw",) == state.after(Stuck.DRAW).legal

    visitor = seated_at(*moment(long_draw))
    before = visitor.round.state
    page = visitor.move(" Draw ")
    after = visitor.round.state
    assert len(page.having("data-drawn")) == len(before.boneyard) - len(after.boneyard) > 1
    assert after.board.line == before.board.line
    assert after.legal != ("draw",)


def test_a_match_is_private_until_it_is_finished():
    visitor, stranger = seated_at(*moment(both_ends)), Visitor()
    stranger.become_guest()
    routes = ["", "record.json", "replay/", "rounds/1/deal/", "rounds/1/review/"]
    for outsider in (stranger, Visitor()):
        assert {outsider.get(visitor.url + route).status_code for route in routes} == {404}
    visitor.move("resign")
    assert {stranger.get(visitor.url + route).status_code for route in routes} == {200}
    assert Page(stranger.get(visitor.url))["phase"] == "match-over"
    for route in ("move/", "hint/", "claim/", "rematch/"):
        assert stranger.post(visitor.url + route).status_code == 404


def test_posts_need_the_csrf_token():
    response = Visitor(enforce_csrf_checks=True).post("/play/")
    assert response.status_code == 403
    assert "Nothing was changed" in response.content.decode()


@pytest.mark.parametrize(("weight", "plays_double"), [(0, False), (1000, True)])
def test_the_computers_next_move_uses_the_stored_settings(weight, plays_double):
    def light_double_in_reply(state):
        reply = len(state.legal) == 1 and state.turn == 0 and state.after(state.legal[0])
        plays = reply.legal if reply and reply.turn == 1 else ()
        tiles = [move.tile for move in plays if isinstance(move, Play)]
        doubles = [tile.pips for tile in tiles if tile.is_double]
        return doubles and max(doubles) < max(tile.pips for tile in tiles)

    visitor = seated_at(*moment(light_double_in_reply, "block"))
    Seat.objects.filter(kind="computer").update(level="normal")
    LevelSettings.objects.filter(pk="normal").update(overrides={"doubles": weight})
    state = visitor.round.state
    visitor.move(str(state.legal[0]))
    reply = visitor.round.state.board.events[len(state.board.events) + 1]
    assert reply.move.tile.is_double == plays_double


def test_a_move_takes_as_many_queries_in_a_late_round_as_in_the_first():
    counts = []
    for late in (False, True):
        visitor = seated_at(
            *moment(
                lambda s, late=late: (
                    both_ends(s)
                    and len(s.hands[1]) > 4
                    and (min(s.board.start_scores) > 60) == late
                ),
                "draw",
            )
        )
        seq, move = visitor.match.seq, visitor.look().moves[0]
        with CaptureQueriesContext(connection) as queries:
            visitor.post(
                visitor.url + "move/", {"seq": seq, "move": move}, headers={"HX-Request": "true"}
            )
        counts.append(sum("levelsettings" not in query["sql"] for query in queries))
    assert counts[0] == counts[1] <= 8


def test_without_javascript_a_tap_lights_the_ends_or_says_why_not():
    visitor = seated_at(*moment(both_ends))
    page = visitor.look()
    (tile, *_) = (each["data-tile"] for each in page.having("data-left") if "data-right" in each)
    lit = visitor.look(f"?tile={tile}").having("data-end")
    assert [end["value"] for end in lit] == [f"{tile} left", f"{tile} right"]
    misfit = next(t for t in visitor.round.state.hands[0] if str(t) not in " ".join(page.moves))
    assert '<p class="warning">That tile does not fit' in visitor.look(f"?tile={misfit}").html


def test_settings_lead_back_only_to_our_own_pages(client):
    fields = {"speed": "fast", "felt": "red", "coloured_pips": "on"}
    assert client.post("/settings/", {**fields, "next": "/help/"})["Location"] == "/help/"
    assert client.post("/settings/", {**fields, "next": "//example.org/"}).status_code == 204
    assert (
        'data-felt="red" data-look="ivory" data-speed="fast" data-switches="sound coloured_pips'
        ' letter_keys"' in Page(client.get("/")).html
    )
    client.cookies["table"] = client.cookies["table-felt"] = "nonsense"
    assert 'data-felt="green"' in Page(client.get("/")).html


def test_a_form_saves_only_what_was_changed_on_it_over_the_kept_releasess_cookie(client):
    client.cookies["table"] = "slow.blue.sound.auto_end"
    opened = {"speed": "slow", "felt": "blue", "sound": "True", "auto_end": "True"}
    form = {**opened, **{f"initial-{name}": value for name, value in opened.items()}}
    client.post("/settings/", {**form, "felt": "red"})
    client.post("/settings/", {**form, "sound": "", "counting": "on"})
    kept = 'data-felt="red" data-look="ivory" data-speed="slow" data-switches="auto_end counting"'
    assert kept in Page(client.get("/")).html


@pytest.mark.django_db(transaction=True)
def test_a_match_is_read_as_it_stood_at_one_moment():
    record, made = moment(both_ends)
    for race in races():
        moving = staged(record, Player.objects.create(), moves=made)
        move = partial(moves.move, moving.match.all_seats[0], str(moving.state.legal[0]))
        read, _ = race.run(partial(latest_round, moving.match_id), move)
        assert read.events[-1]["seq"] == read.match.seq
