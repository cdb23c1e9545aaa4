"""A big evening through a restart, and organisers who act at one moment."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from game.models import EventTable, Match
from stats.models import Result
from tests.hosts.player import Player


def made(url, **fields):
    host = Player(url)
    answer = host.post("/events/", name="Club", mode="block", stages=2, clock=300, **fields)
    return host, answer.headers["Location"]


def at_once(act, many):
    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(act, many))


def tables(people, page):
    seated = {}
    for person in people:
        person.path = json.loads(person.get(page + "news/").text)["table"]
        seated.setdefault(person.path, []).append(person)
    return list(seated.values())


def play(pair, turns=500):
    """A pass that the clock makes first is refused, and they look again."""
    for turn in range(turns):
        person = pair[turn % 2]
        if person.look().moves:
            person.send(person.choose())
        elif person.finished:
            return


@pytest.mark.servers
def test_sixty_four_play_an_evening_through_a_restart(launch):
    server = launch("workers", DOMINOES_LIMITS="matches=1000")
    host, page = made(server.url, target=1, hand=5)
    people = [Player(server.url, seed) for seed in range(64)]
    at_once(lambda n: people[n].post(page + "join/", name=f"P{n}"), range(64))
    for stage in (1, 2):
        assert host.post(page + "stage/", stage=stage).status == 302
        seated = tables(people, page)
        assert list(map(len, seated)) == [2] * 32
        if stage == 1:
            at_once(lambda pair: play(pair, turns=3), seated)
            server.stop()
            server.start()
        at_once(play, seated)
    results = json.loads(host.get(page + "results.json").text)
    assert [row["wins"] for row in results["standings"]] == [2] * 16 + [1] * 32 + [0] * 16
    assert set(Match.objects.values_list("ending", flat=True)) == {Match.Ending.PLAYED_OUT}
    assert Result.objects.count() == 128


def test_a_stage_that_is_started_from_many_tabs_as_people_enter_seats_each_once(site):
    host, page = made(site)
    people = [Player(site) for _ in range(12)]
    for number, person in enumerate(people[:6]):
        person.post(page + "join/", name=f"P{number}")

    def act(number):
        if number % 2:
            return host.twin().post(page + "stage/", stage=1).status
        return people[6 + number // 2].post(page + "join/", name=f"Late {number}").status

    assert at_once(act, range(12)) == [302] * 12
    stage = list(EventTable.objects.all())
    in_time = stage[0].event.members.filter(first_stage=1).values_list("entrant", flat=True)
    seated = [each for table in stage for side in table.sides for each in side if each]
    assert (sorted(seated), Match.objects.count()) == (list(in_time), len(stage))
