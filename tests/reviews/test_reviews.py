"""A round's review, the match's report, Try again, and the marks in a replay."""

import html
import re
from itertools import chain
from random import Random

import pytest
from django.core import serializers

from game.coach import skill
from game.coach.hint import hint
from game.computer.levels import Level
from game.engine.deal import shuffled
from game.engine.games import GAMES
from game.models import Match, Review, Round, Seat
from game.play import dealer
from game.play.moves import move as make_move
from game.reviews import judging
from stats.models import Player, Result
from stats.players import GUEST
from tests.coach.matches import careless
from tests.matches import staged, started
from tests.secrecy import tiles_shown
from tests.visitor import Page, Visitor, seated_at

pytestmark = pytest.mark.django_db


def plays(visitor):
    match = visitor.match
    rounds = (judging.review(stored, match.all_seats[0]) for stored in match.rounds.all())
    return list(chain.from_iterable(rounds))


def mistakes(visitor):
    return [each for each in plays(visitor) if each.verdict.mistake]


def figure(page, hook):
    return re.sub("<.*?>", "", re.search(rf"{hook}>(.*?)</dd>", page.html)[1])


def test_a_review_waits_for_its_round_and_stays_in_reach_after_it():
    record = careless()
    first = seated_at({**record, "rounds": record["rounds"][:1]}, moves=3)
    assert first.get(first.url + "review/")["Location"] == first.url
    assert first.get(first.url + "report/")["Location"] == first.url
    for route in ("review/", "retry/0/", "retry/1/", "retry/2/"):
        assert first.look(f"rounds/1/{route}").response.status_code == 404
    second = seated_at({**record, "rounds": record["rounds"][:2]}, moves=1)
    assert f'href="{second.url}review/"' in second.look().html
    assert second.get(second.url + "review/")["Location"] == second.url + "rounds/1/review/"
    assert second.look("rounds/1/review/").having("data-reviewed-play")
    assert second.look("rounds/99999999999999999999/review/").response.status_code == 404


def test_friends_are_not_coached_until_the_match_is_over():
    record = careless()
    host, _friend = seated_at({**record, "rounds": record["rounds"][:2]}, moves=1, friends=True)
    for route in ("review/", *(f"retry/{moves}/" for moves in range(6))):
        assert host.look(f"rounds/1/{route}").response.status_code == 404
    host.move("resign")
    assert "“you” are Friend" in host.look("report/?seat=1").html
    assert "“you” are" not in host.look("report/?seat=7").html


def test_a_cards_move_is_numbered_as_in_the_list_of_moves():
    visitor, after_draws = seated_at(careless("draw")), 0
    for stored in visitor.match.rounds.all():
        log = re.findall(
            r"<li.*?>(.*?)</li>", visitor.look(f"replay/?round={stored.number}&move=-1").html
        )
        page = visitor.look(f"rounds/{stored.number}/review/").html
        for moves, number in re.findall(r'id="play-\d+-(\d+)".*?, move (\d+)', page, re.S):
            tile = stored.state.board.events[int(moves)].move.tile
            assert re.match(f"You (led|played) {tile}", log[int(number) - 1])
            after_draws += int(number) <= int(moves)
    assert after_draws


@pytest.mark.parametrize("mode", ["fives", "jamaican"])
def test_a_report_is_worked_out_once_and_puts_the_costliest_first(mode, monkeypatch):
    visitor = seated_at(careless(mode, target=100 if mode == "fives" else 3))
    page = visitor.look("report/")
    monkeypatch.setattr(judging, "judge", None)
    assert visitor.look("report/").html == page.html
    costs = [float(cost) for cost in re.findall(r">Cost about ([\d.]+) (?:of a )?point", page.html)]
    assert len(costs) > 1
    assert costs == sorted(costs, reverse=True)
    assert (
        len(page.having("data-reviewed-play")) == page.html.count('"dot"') == len(mistakes(visitor))
    )
    (line,) = re.findall(r'<polyline points="(.*?)"', page.html)
    corners = [tuple(map(float, corner.split(","))) for corner in line.split()]
    assert [x for x, _ in corners] == sorted(x for x, _ in corners)
    assert (corners[0], corners[-1]) == ((0, 50), (100, 100 * visitor.match.winner))


def test_points_lost_leaves_out_hinted_choices_and_reaches_the_stats():
    visitor = seated_at(careless())
    choices = [each for each in plays(visitor) if each.is_choice]
    worst = max(choices, key=lambda each: each.verdict.points_lost)
    Seat.objects.get(number=0).hints.create(
        round_number=worst.round.number, moves_before=worst.moves
    )
    unaided = [each.verdict.points_lost for each in choices if each is not worst]
    assert "Points lost a choice" not in visitor.get("/stats/").text
    page = visitor.look("report/")
    assert figure(page, "data-points-lost") == f"{sum(unaided) / len(unaided):.1f}"
    assert "1 hinted choice is left out." in page.html
    assert f"<b>{sum(unaided) / len(unaided):.2f}</b> in 1 reviewed" in visitor.get("/stats/").text


def test_an_older_match_with_hints_has_no_figure():
    visitor = seated_at(careless())
    Seat.objects.get(number=0).hints.create()
    page = visitor.look("report/")
    assert figure(page, "data-points-lost") == figure(page, "data-level") == "–"
    assert page.having("data-reviewed-play")
    assert Result.objects.get().choices == 0


def test_every_named_table_has_the_levels_in_order_and_custom_rules_have_none():
    for game in GAMES.values():
        for rules in (rules for rules in game.offered() if not rules.opening_pass):
            lost = skill.levels_at(skill.table_of(rules))
            assert list(lost) == list(Level) == sorted(lost, key=lost.get, reverse=True), rules
    assert not skill.levels_at(skill.table_of(GAMES["draw"].changed(hand=9)))


def test_a_level_is_named_once_there_are_enough_choices():
    for level, lost in skill.levels_at("draw two").items():
        assert skill.level_like("draw two", 20 * lost, 20) == level
        assert skill.level_like("draw two", 19 * lost, 19) is None


def test_trying_again_judges_the_new_play_and_changes_nothing():
    visitor = seated_at(careless())
    first, second, *_ = sorted(mistakes(visitor), key=lambda each: each.rank, reverse=True)
    route = f"rounds/{first.round.number}/retry/{first.moves}/"
    state = list(first.round.state.history())[first.moves]

    def stored():
        models = (Match, Round, Seat, Result, Review)
        return [serializers.serialize("json", model.objects.all()) for model in models]

    before, page = stored(), visitor.look(route)
    assert set(page.moves) == set(map(str, state.legal))
    table = page.html.split('id="announcer"')[0]
    assert tiles_shown(table).isdisjoint(map(str, state.position(0).unseen))
    best = visitor.send(route, move=f" {first.verdict.best.play} ".upper())
    assert best["drill"] == "best"
    assert f"rounds/{second.round.number}/retry/{second.moves}/" in best.html
    without_scripts = Page(
        visitor.post(visitor.url + route, {"move": str(first.verdict.played.play)})
    )
    assert without_scripts["drill"] == "mistake"
    for bad, cause in [("pass", "can be played"), ("9-9", "not a tile"), ("", "not a move")]:
        refused = visitor.send(route, move=bad)
        assert refused["drill"] == "asking"
        assert cause in html.unescape(refused.html)
    assert stored() == before
    assert visitor.look("rounds/1/retry/999/").response.status_code == 404


def test_trying_again_leads_through_every_mistake_from_the_costliest():
    visitor = seated_at(careless())
    report = visitor.look("report/").html
    first, *routes = re.findall(r"rounds/\d+/retry/\d+/", report)
    assert (first, len(routes)) == (routes[0], len(mistakes(visitor)))
    following = []
    for route in routes:
        answer = visitor.send(route, move=visitor.look(route).moves[0])
        following += re.findall(r'id="following" href="\S+?(rounds/\S+)"', answer.html)
    assert len({route.split("/")[1] for route in routes}) > 2
    assert following == routes[1:]


def test_a_replay_marks_each_mistake_and_leads_to_the_next():
    visitor = seated_at(careless())
    stored = mistakes(visitor)[0].round
    wrong = {each.moves + 1 for each in mistakes(visitor) if each.round == stored}
    Review.objects.all().delete()
    for moves in range(len(stored.events) + 1):
        page = Page(Visitor().get(f"{visitor.url}replay/?round={stored.number}&move={moves}"))
        assert bool(page.having("data-mistake")) == (moves in wrong)
        ahead = [each["href"] for each in page.having("id") if each["id"] == "next-mistake"]
        later = sorted(after for after in wrong if after > moves)[:1]
        assert [int(link.split("move=")[1]) for link in ahead] == later


@pytest.mark.parametrize("meanwhile", ["deleted", "reviewed"])
def test_a_match_may_be_deleted_or_reviewed_while_the_coach_thinks(meanwhile, monkeypatch):
    visitor, judge = seated_at(careless(target=50)), judging.judge

    def interrupted(*asked):
        monkeypatch.setattr(judging, "judge", judge)
        if meanwhile == "deleted":
            Match.objects.all().delete()
        else:
            Review.objects.create(round=Round.objects.get(number=1), seat=0, verdicts=[])
        return judge(*asked)

    monkeypatch.setattr(judging, "judge", interrupted)
    assert visitor.look("report/").response.status_code == 200
    assert Review.objects.count() == Round.objects.count()


def test_what_a_computer_played_for_someone_is_not_held_against_them():
    current = staged(careless(), Visitor().become_guest())
    first, seat = current.match.rounds.first(), current.match.all_seats[0]
    first.events = [{**event, "stand_in": True} for event in first.events]
    assert judging.review(first, seat) == []


def plots(visitor):
    """The caption of each plot on the stats page."""
    found = re.findall(r'class="card progress".*?</section>', visitor.get("/stats/").text, re.S)
    captions = (re.search(r'<p class="muted">(.*?)</p>', plot, re.S)[1] for plot in found)
    return [" ".join(re.sub("<.*?>", "", caption).split()) for caption in captions]


def reported_on(visitor, record):
    match = staged(record, Player.objects.get(pk=visitor.session[GUEST])).match
    return Page(visitor.get(f"{match.get_absolute_url()}report/"))


@pytest.mark.parametrize(
    ("mode", "changes", "title"),
    [("fives", {"draw": True}, "All Fives · Draw when stuck"), ("draw", {"target": 60}, "Draw")],
)
def test_the_stats_name_a_level_by_the_same_scale_as_the_report(mode, changes, title):
    visitor, record = Visitor(), careless(mode, **{"target": 50, **changes})
    visitor.become_guest()
    page = reported_on(visitor, record)
    levels = skill.levels_at(skill.table_of(Match.objects.get().rules))
    assert f"Normal {levels[Level.NORMAL]:.1f}," in page.text
    for level, lost in levels.items():
        lost = round(lost, 1)
        Result.objects.update(choices=20, points_lost=20 * lost)
        assert plots(visitor) == [
            f"{title} · {lost:.2f} in 1 reviewed match · about {level.title()}"
        ]


def test_matches_share_a_plot_only_if_their_rules_differ_in_no_more_than_the_target():
    visitor = Visitor()
    visitor.become_guest()
    for changes in [{"hand": 9, "target": 10}, {"hand": 9, "target": 20}, {"award": "point"}]:
        reported_on(visitor, careless("draw", **{"target": 2, **changes}))
    counts = [re.search(r"(\d) reviewed", caption)[1] for caption in plots(visitor)]
    assert counts == ["1", "2"]


def by_the_hints(monkeypatch, seed, mode, level, **changes):
    """A visitor at the end of a seeded match in which they did as the coach would."""
    rng, visitor = Random(seed), Visitor()
    monkeypatch.setattr(dealer, "fresh_deal", lambda: shuffled(rng))
    monkeypatch.setattr(dealer, "Random", lambda: Random(seed))
    match = started(visitor.become_guest(), mode, level, **changes)
    while not match.finished:
        state = match.round.state
        move = "next" if state.outcome else str(hint(state.position(0)).move)
        make_move(match.all_seats[0], move)
    visitor.url = match.get_absolute_url()
    return visitor


def test_a_loss_with_no_mistake_shows_three_choices_the_deals_share_and_a_lesson(monkeypatch):
    matches = (by_the_hints(monkeypatch, seed, "block", "expert") for seed in range(30))
    loser = next(each for each in matches if each.match.winner == 1)
    page, (own, theirs) = loser.look("report/"), loser.match.scores
    assert len(page.having("data-reviewed-play")) == 3
    assert "No sure mistake" in page.text
    assert f"You lost by {theirs - own}, and your choices cost about 0 of that" in page.text
    assert "Keep playing as you did" in page.text.partition("One lesson")[2]


def test_a_careless_match_ends_with_a_lesson_and_does_not_blame_the_deal():
    page = seated_at(careless()).look("report/")
    assert not page.having("data-deal")
    assert "Keep playing" not in page.text
    assert page.html.rindex("data-lesson") > page.html.rindex("data-reviewed-play")


def test_a_review_says_what_expert_gained_by_breaking_with_custom(monkeypatch):
    def reviews():
        for seed in range(12):
            visitor = by_the_hints(monkeypatch, seed, "latin", "expert")
            for number in range(1, visitor.match.round_number + 1):
                yield visitor.look(f"rounds/{number}/review/").text

    told = r"Tiger (covered your|opened) \w+ with .*? That added about \d+%"
    assert any(re.search(told, text) for text in reviews())
