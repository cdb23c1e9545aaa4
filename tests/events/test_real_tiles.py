"""Making an event, and running one whose scores the organiser types in."""

import csv
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.core.management import call_command
from django.utils import timezone

from game.events.entering import pasted_names
from game.models import Event, Match
from tests.events.clubs import Organiser, organiser, real, refused
from tests.visitor import Page, Visitor

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"name": " "}, "Give the event a name."),
        ({"name": "x" * 61}, "60 characters at most"),
        ({"stages": 13}, "from 1 to 12 stages"),
        ({"minutes": "soon"}, "from 1 to 120 minutes"),
        ({"players": 3}, "two players, or two pairs"),
        ({"seating": "three"}, "two players, or two pairs"),
        ({"pairing": "rotating"}, "only in a game for partners"),
        ({"tiles": "paper"}, "choose online or real"),
        ({"starts": "0001-01-01T00:00", "utc_offset": 600}, "a date and a time"),
    ],
)
def test_a_bad_event_is_refused_with_its_cause(fields, words):
    refused(Organiser().make(**fields), 400, words)
    assert not Event.objects.exists()


def test_a_form_sent_twice_makes_one_event_which_starts_at_the_organisers_own_time():
    host = Organiser()
    host.get("/events/")
    for _tap in range(2):
        host.make(token="once", pairing=" Swiss ", starts="2030-05-01T20:00", utc_offset=-240)
    event = Event.objects.get()
    assert (event.starts_at, event.turn_seconds) == (datetime(2030, 5, 2, tzinfo=UTC), 30)


def test_making_events_has_a_rate_limit(settings):
    settings.LIMITS = settings.LIMITS._replace(events=2)
    assert [Organiser().make().status_code for _ in range(3)] == [302, 302, 429]


def test_names_are_read_as_people_paste_them():
    pasted = "\ufeff1. Ana \r\n\r\n2)Luis\n 3 -  Zoë  Díaz\n4\tNia\tDev\t\n• João\n50 Cent\n-\n"
    assert pasted_names(pasted) == ["Ana", "Luis", "Zoë Díaz", "Nia & Dev", "João", "50 Cent"]


def test_a_repeated_name_is_named_and_nothing_is_added_or_lost():
    host = real(2)
    answer = host.do("entrants/", names="Nia\n LUIS \n")
    refused(answer, 400, "“LUIS” is there twice")
    assert "Nia\n LUIS" in answer.content.decode()
    refused(host.do("entrants/", names="\n".join(map(str, range(255)))), 409, "room for 256")
    assert list(host.standings) == ["Ana", "Luis"]


@pytest.mark.parametrize(
    "route", ["stage/", "result/", "entrants/", "pair/", "withdraw/1/", "finish/", "delete/"]
)
def test_only_the_organiser_has_the_controls(route):
    host = real()
    answer = host.entered("Nia").post(host.page + route, {"stage": 1})
    refused(answer, 403, "Only the organiser")
    assert host.event.secret not in answer.content.decode()


def test_the_secret_link_hands_on_the_controls_but_not_to_a_preview():
    host, helper = real(), Organiser()
    helper.page = host.page
    link = Page(host.get(host.page + "run/")).having("data-invite")[0]["href"]
    assert helper.get(link).status_code == 200
    assert helper.post(host.page + "controls/guess/").status_code == 404
    assert helper.do("stage/", stage=1).status_code == 403
    helper.post(link)
    assert len(helper.start_stage(1)["tables"]) == 2


def test_a_stage_starts_once_and_only_when_the_last_has_its_results():
    host = real(5, target=100)
    assert host.start_stage(1) == host.start_stage(1) == {
        "byes": [5],
        "tables": [
            {"sides": sides, "scores": None, "winner": None, "match": None}
            for sides in ([[1], [2]], [[3], [4]])
        ],
    }  # fmt: skip
    host.give(1, 1, 114, 30)
    refused(host.do("stage/", stage=2), 409, "Table 2 has no result yet")
    refused(host.give(1, 2, 50, 50), 400, "cannot end in a tie")
    refused(host.give(1, 2, 50), 400, "Give two scores")
    refused(host.give(1, 3, 50, 0), 409, "no such table")
    host.give(1, 2, " 80", "100 ")
    refused(host.do("stage/", stage=3), 409, "not the next to start")
    assert list(host.standings.items())[:3] == [
        ("Ana", (1, 70, 100)),
        ("Zoë", (1, 50, 50)),
        ("Dev", (1, 20, 100)),
    ]
    assert not Match.objects.exists()


def test_an_evening_that_goes_wrong_carries_on_and_lists_each_act():
    host = real(4, stages=4, target=100)
    host.start_stage(1)
    host.give(1, 1, 100, 10)
    host.do("entrants/", names="Nia")
    host.do(f"withdraw/{host.member('Dev')}/")
    second = host.start_stage(2)
    assert sorted(side[0] for each in second["tables"] for side in each["sides"]) == [1, 2, 3, 5]
    host.give(1, 1, 10, 100)
    assert host.results["stages"][1] == second
    host.do("finish/")
    refused(host.do("stage/", stage=3), 409, "The event is over")
    assert host.standings == {
        "Marisol": (1, 100, 100),
        "Luis": (1, 90, 100),
        "Nia": (0, 0, 0),
        "Ana": (0, -90, 10),
        "Dev": (0, -100, 0),
    }
    for words in ("Nia entered late", "Dev withdrew", "from 100–10 to 10–100", "event early"):
        assert words in host.text


def test_eighteen_rotate_partners_round_real_tiles():
    host, rng = real(18, mode="dominican", pairing="rotating", stages=5), Random(18)
    for stage in range(1, 6):
        assert len(host.start_stage(stage)["tables"]) == 4
        assert Page(host.get(host.page + "slips/")).text.count(f"Stage {stage}, table") == 4
        for table in range(1, 5):
            host.give(stage, table, *rng.sample([200 + stage, rng.randrange(200)], 2))
    stages = host.results["stages"]
    pairs = [frozenset(side) for s in stages for table in s["tables"] for side in table["sides"]]
    assert (len(set(pairs)), len({each for s in stages for each in s["byes"]})) == (40, 10)
    wins, margins, _points = zip(*host.standings.values(), strict=True)
    assert (sum(wins), sum(margins)) == (5 * (8 + 2), 5 * 2 * 100)
    assert "Run it again" in host.text
    refused(host.do("entrants/", names="Nia"), 409, "nobody more can enter")


def test_a_name_stays_text_in_the_spreadsheet_and_on_the_page():
    host = organiser(tiles="real", name="<i>Club", target=100)
    host.do("entrants/", names='=1+1\n@Zoë, "la <b>"')
    host.start_stage(1)
    host.give(1, 1, 100, 70)
    sheet = host.get(host.page + "standings.csv").content
    assert sheet.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(sheet.decode("utf-8-sig").splitlines()))[1:] == [
        ["1", "'=1+1", "1", "30", "100"],
        ["2", '\'@Zoë, "la <b>"', "0", "-30", "70"],
    ]
    for route in ("", "screen/", "slips/", "run/"):
        page = host.get(host.page + route).content.decode()
        assert ("la &lt;b&gt;" in page, "la <b>" in page, "<i>Club" in page) == (True, False, False)


def test_pruning_takes_only_an_event_that_never_started():
    started, _unstarted = real(), real()
    started.start_stage(1)
    Event.objects.update(created_at=timezone.now() - timedelta(days=91))
    call_command("prune", verbosity=0)
    assert list(Event.objects.all()) == [started.event]


def test_staff_feature_an_event_and_replace_a_name(admin_client):
    host = real(2, name="Friday dominoes")
    assert "Friday dominoes" not in Page(Visitor().get("/")).text
    path = f"/admin/game/event/{host.event.pk}/change/"
    kept = {
        each["name"]: each.get("value", "")
        for each in Page(admin_client.get(path)).having("name")
        if each.get("type") in {"hidden", "text"}
    }
    changes = {"featured": "on", "members-1-name": "Player 2"}
    assert admin_client.post(path, kept | changes).status_code == 302
    assert "Friday dominoes" in Page(Visitor().get("/")).text
    assert list(host.standings) == ["Ana", "Player 2"]
    assert "Player 2" in host.text
