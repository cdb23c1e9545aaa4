"""What each seat is shown and told, at every table."""

import re
from random import Random

import pytest
from django.template.loader import render_to_string

from game.engine.moves import Play, Stuck
from game.engine.outcome import Finish
from game.models import Match
from game.play.invitations import join
from game.table import words
from game.table.names import names_at
from game.table.narrator import Narrator
from game.table.seating import imagined_seats
from game.table.table_view import TableView
from stats.models import Player
from tests.cases import EVERY_TABLE, corner, random_match, random_rules, rules_of
from tests.matches import latest_round, staged
from tests.moments import four_ways, seeded_moment, state_at
from tests.secrecy import check_secret, tiles_shown
from tests.visitor import Visitor, seated_at

pytestmark = pytest.mark.django_db


def view_of(state, seat, **more):
    return TableView.of(
        state, Narrator(state.rules, imagined_seats(state.rules, seat or 0), seat), **more
    )


def over(state):
    return state.outcome and state.match_winner is None


@pytest.mark.parametrize(
    "rules", [*EVERY_TABLE[::2], *map(random_rules, range(8))], ids=lambda rules: rules.players
)
def test_no_seat_or_watcher_is_sent_a_hidden_tile_and_no_query_is_made(
    rules, django_assert_num_queries
):
    every_aid = {"preferences": {"counting": True}, "request": {"htmx": True}}
    for state in list(random_match(rules, 1).rounds[0].history())[::-4]:
        for seat in [*range(rules.players), None]:
            with django_assert_num_queries(0):
                table = view_of(state, seat)
                page = render_to_string("table/table.html", {"table": table, **every_aid})
            hands = state.hands if state.outcome else [] if seat is None else [state.hands[seat]]
            known = {laid.tile for laid in state.board.line.laid}.union(*hands)
            assert tiles_shown(page) == set(map(str, known))


def test_four_people_each_get_their_own_hand_and_the_steps_that_they_missed():
    visitors, rng = [Visitor() for _ in range(4)], Random(0)
    record, moves = seeded_moment(lambda state: True, "american", partners=True)
    current = staged(record, *(visitor.become_guest() for visitor in visitors), moves=moves)
    seen = [(current.match.seq, 0)] * 4
    while not current.state.outcome:
        seat = current.state.turn
        visitor, (seq, shown) = visitors[seat], seen[seat]
        visitor.url = current.match.get_absolute_url()
        page = visitor.look(f"?seq={seq}&again", htmx=True)
        check_secret(page, current, seat)
        missed = current.state.board.events[shown:]
        told = [step["seat"] for step in page.script["steps"] for _ in step["tiles"]]
        assert told == [event.seat for event in missed]
        assert page["seat"] == str(seat)
        seen[seat] = current.match.seq, len(current.events)
        page = visitor.move(rng.choice(page.moves))
        current = latest_round(current.match_id)
        check_secret(page, current, seat)


def test_each_step_leaves_the_numbers_that_the_engine_had_then():
    for seed in range(30):
        rules = random_rules(seed)
        states = list(random_match(rules, seed).rounds[-1].history())
        done = Random(seed).randrange(len(states))
        script = view_of(states[-1], 1, seen=done).steps
        for step in [{"tiles": [], "frame": script["start"]}, *script["steps"]]:
            done += len(step["tiles"])
            frame, state = step["frame"], states[done]
            assert frame["hands"] == tuple(map(len, state.hands))
            assert (frame["scores"], frame["boneyard"]) == (state.board.scores, len(state.boneyard))
            if frame["count"]:
                terms, total = frame["count"].split(" = ")
                assert sum(map(int, terms.split(" + "))) == int(total) == state.board.line.count
        assert done == len(states) - 1


def test_the_deal_is_shown_on_opening_a_match_and_with_each_new_round():
    visitor = Visitor()
    page = visitor.start("block", "easy", 150)
    assert page.script["dealt"]
    while page["phase"] == "your-turn":
        page = visitor.move(page.moves[0])
        assert not page.script["dealt"]
        assert page.script["steps"][0]["seat"] == 0
    assert visitor.look().script["steps"] == []
    assert visitor.move("next").script["dealt"]


def test_a_host_is_shown_the_deal_when_the_friend_sits_down():
    host = Visitor()
    host.start(level="friend")
    waiting = host.match
    join(waiting.pk, Player.objects.create().pk)
    assert host.look(f"?seq={waiting.seq}", htmx=True).script["dealt"]


@pytest.mark.parametrize(
    ("mode", "changes", "names"),
    [
        ("draw", {}, {"Fox": "north"}),
        ("draw", {"players": 3}, {"Fox": "west", "Bear": "east"}),
        ("block", {"partners": True}, {"Fox": "west", "Bear": "north", "Penguin": "east"}),
        ("latin", {}, {"Fox": "east", "Bear": "north", "Penguin": "west"}),
    ],
)
def test_each_seat_has_one_name_and_the_partners_games_run_anticlockwise(mode, changes, names):
    page = seated_at(*seeded_moment(lambda s: len(s.board.events) > 6, mode, **changes)).look()
    for seat in page.having("data-player"):
        name, size = list(names)[int(seat["data-player"]) - 1], seat["data-tiles"]
        assert f"{name} holds {size} tile" in page.html
        assert names[name] in seat["class"]
        assert f"{name} Hard" in page.text
        assert any(f"{name} {did}" in page.text for did in ("played", "led", "drew", "passed"))
    assert "Computer" not in page.text


def test_everyone_sits_at_the_bottom_of_their_own_screen():
    spots = [sitter.spot for sitter in imagined_seats(rules_of("latin"), 1, anticlockwise=True)]
    assert spots == ["west", "south", "east", "north"]


@pytest.mark.parametrize(
    ("about", "told"),
    [
        (
            "a blocked All Fives",
            "Fox wins 20 points Blocked! Fox blocked with 5-5. The lightest hand wins: 10 against"
            " 11. Fives scored in play 10 Pips left +11 To the nearest five −1 Total 20",
        ),
        ("three pips round to 5", "Pips left +3 To the nearest five +2"),
        ("doubles at both ends count 20", "= 20 "),
    ],
)
def test_the_sums_are_shown(about, told):
    assert told in seated_at(corner(about)).look().text


@pytest.mark.parametrize(
    ("mode", "changes", "wanted", "told"),
    [
        ("dominican", {}, lambda s: over(s) and s.outcome.bonus, "Capicúa +25 Total"),
        ("dominican", {}, lambda s: s.board.events and s.board.events[-1].bonus, "bonus of 25"),
        (
            "latin",
            {"opening_pass": 30},
            lambda s: s.board.events and s.board.events[-1].bonus,
            "The lead made the next player pass: a bonus of 30.",
        ),
        ("dominican", {}, lambda s: over(s) and s.outcome.ending == "blocked", "blocker"),
        ("jamaican", {"love": True}, lambda s: over(s) and s.outcome.wiped, "score is wiped"),
        ("jamaican", {}, lambda s: over(s) and s.outcome.winner == 2, "You and Bear win 1 point "),
        ("latin", {}, lambda s: over(s) and s.outcome.winner is None, "Nobody wins the round"),
        ("latin", {}, lambda s: s.match_winner == 1, "Fox and Penguin win the match 107 – 52"),
        (
            "brazilian",
            {},
            lambda s: over(s) and s.outcome.finish == Finish.CAPICUA,
            "3 points Capicúa!",
        ),
    ],
)
def test_bonuses_and_endings_are_named(mode, changes, wanted, told):
    page = seated_at(*seeded_moment(wanted, mode, **changes)).look()
    assert told in page.text.partition("This round’s moves")[0]


def test_a_round_ends_with_every_hand_and_a_sum_that_adds_up():
    record, moves = seeded_moment(lambda s: over(s) and s.outcome.winner == 1, "block", players=4)
    state, page = state_at(record, moves), seated_at(record, moves).look()
    assert tiles_shown(page.html) == set(map(str, set(state.deal) - set(state.boneyard)))
    terms = [sum(tile.pips for tile in state.hands[seat]) for seat in (0, 2, 3)]
    assert "Pips left: {} + {} + {} {}".format(*terms, state.outcome.award) in page.text
    assert f"Fox wins {state.outcome.award} points" in page.text


def test_without_javascript_a_tap_lights_four_ends():
    visitor = seated_at(*seeded_moment(four_ways, "american"))
    tiles = [move.split()[0] for move in visitor.look().moves]
    tile = max(tiles, key=tiles.count)
    lit = visitor.look(f"?tile={tile}").having("data-end")
    assert [end["data-end"] for end in lit] == ["left", "right", "up", "down"]
    assert visitor.move(lit[2]["value"]).script["steps"][0]["tiles"] == [tile]


def test_an_end_makes_no_difference_only_if_nothing_that_follows_can_differ():
    def result(state, move):
        after = state.after(move)
        if not after.hands[state.turn]:
            return after.scores
        line = after.board.line
        replies = {(each.tile, after.board.points(each)) for each in line.plays(state.deal)}
        return after.scores, tuple(sorted(line.ends)), frozenset(replies)

    last_tiles = 0
    for seed in range(60):
        for state in random_match(random_rules(seed), seed).rounds[0].history():
            for held in view_of(state, state.turn).held:
                same = len({result(state, move) for move in held.plays}) == 1
                assert same or not held.either
                if len(held.plays) > 1 and len(state.hands[state.turn]) == 1:
                    assert held.either == same
                    last_tiles += 1
    assert last_tiles > 3


def test_advice_tells_apart_ends_that_show_one_number():
    state = state_at(*seeded_moment(four_ways, "american"))
    for move in state.legal:
        if move.end in {"up", "down"} and all(
            laid.arm != move.end for laid in state.board.line.laid
        ):
            assert words.placed(move, state.board.line) == f"{move.tile} on the spinner"
            return
    pytest.fail("no arm was still to begin")


def test_counting_shows_what_each_hand_lacks_and_what_is_unseen():
    def just_passed(state):
        moves = [event.move for event in state.board.events]
        return state.turn == 0 and moves[-1:] == [Stuck.PASS] and moves.count(Stuck.PASS) == 1

    visitor = seated_at(*seeded_moment(just_passed, "latin"))
    page, state = visitor.look(), visitor.round.state
    lacked = " ".join(map(str, sorted(set(state.board.line.ends))))
    assert re.search(f"Penguin Hard (Led )?Passed No {lacked}", page.text)
    assert "Not yet seen" not in page.text
    visitor.cookies["table-counting"] = "true"
    page = visitor.look()
    hidden = [tile for hand in state.hands[1:] for tile in hand]
    counts = " ".join(str(sum(number in tile for tile in hidden)) for number in range(7))
    assert f"Not yet seen {counts}" in page.text


@pytest.mark.parametrize(("winner", "offered"), [(0, True), (1, False)])
def test_a_winner_is_offered_the_next_level_with_the_same_partner(winner, offered):
    visitor = seated_at(*seeded_moment(lambda state: state.match_winner == winner, "latin"))
    page = visitor.look()
    assert ("Try Expert" in page.text) == offered
    seats = [field["value"] for field in page.having("name") if field["name"] == "seats"]
    assert seats == ["hard"] * 3 + ["expert", "hard", "expert"] * offered


def test_the_score_sheet_runs_round_by_round_and_is_private_like_its_match():
    def later_round(state):
        return all(state.board.start_scores) and isinstance((*state.legal, None)[0], Play)

    visitor = seated_at(*seeded_moment(later_round, "fives", players=3))
    text = visitor.look("scores/").text
    for stored in Match.objects.get().rounds.all():
        state = stored.state
        pairs = zip(state.scores, state.board.start_scores, strict=True)
        assert " ".join(f"{now} +{now - was}".removesuffix(" +0") for now, was in pairs) in text
    assert "Under way" in text
    assert Visitor().get(visitor.url + "scores/").status_code == 404


def test_a_replay_and_the_sealed_deal_show_four_hands():
    visitor = seated_at(*seeded_moment(lambda state: state.match_winner is not None, "brazilian"))
    first = visitor.match.rounds.first().state
    for reader in (visitor, Visitor()):
        reader.url = visitor.url
        assert tiles_shown(reader.look("replay/").html) == set(map(str, first.deal[:24]))
        assert reader.look("rounds/1/deal/").html.count('<dd class="tile-row">') == 5
    last = first.board.line.laid[-1].tile
    assert str(last) in visitor.look("replay/?move=-1").text.partition("This round’s moves")[0]


def test_the_status_names_every_turn_since_your_own():
    def computers_scored(state):
        events = state.board.events
        return state.turn == 0 and state.legal and len(events) > 4 and events[-3].points

    record, moves = seeded_moment(computers_scored, "fives", players=4)
    west = state_at(record, moves).board.events[-3]
    status = re.search(r'<p class="status">.*?</p>', seated_at(record, moves).look().html, re.S)[0]
    assert re.findall(r"(You|Fox|Bear|Penguin) (?:played|passed)", status) == [
        "Fox",
        "Bear",
        "Penguin",
    ]
    assert f"Fox played {west.move.tile} for {west.points}." in status


@pytest.mark.parametrize("seed", range(40))
def test_a_rounds_lines_add_up_to_the_change_on_the_scoreboard(seed):
    for state in random_match(random_rules(seed), seed).rounds:
        outcome, summary = state.outcome, view_of(state, 0).summary
        if outcome.winner is not None and not outcome.wiped:
            side = state.rules.side_of(outcome.winner)
            change = state.scores[side] - state.board.start_scores[side]
            assert sum(line.points for line in summary.lines) == change
            assert not change or f" {change} point" in summary.heading


@pytest.mark.parametrize(("mode", "count"), [("dominican", 2), ("jamaican", 2), ("latin", 4)])
def test_a_block_marks_the_hands_that_settled_it(mode, count):
    record, moves = seeded_moment(lambda s: over(s) and s.outcome.ending == "blocked", mode)
    state, page = state_at(record, moves), seated_at(record, moves).look()
    marked = {int(hand["data-holder"]) for hand in page.having("data-compared")}
    assert len(marked) == count
    assert state.outcome.winner in marked
    assert f"blocked with {state.board.line.laid[-1].tile}." in page.text


def test_no_two_computers_at_a_table_are_one_character_wherever_the_people_sit():
    record, _moves = seeded_moment(lambda state: True, "latin")
    for seat in range(4):
        match = staged(record, *[None] * seat, Player.objects.create()).match
        assert len(set(names_at(match))) == 4
