"""Each reader gets their own language, and the same page in every other way."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from html.parser import HTMLParser
from urllib.request import Request, urlopen

import pytest
from django.conf import settings
from django.utils import translation
from django.utils.formats import date_format

from dominoes_site.accounts.models import User
from game.engine.games import GAMES
from game.table.endings import MatchEnd, match_summary
from game.table.judged_play import points
from game.table.narrator import Narrator
from game.table.seating import imagined_seats, seats_at
from tests.accounts.test_mail import wait_for_mail
from tests.cases import cases
from tests.matches import staged
from tests.public.strangers import asking
from tests.visitor import seated_at

OTHERS = [code for code, _name in settings.LANGUAGES if code != "en"]
FINISHED = next(case for case in cases("matches") if case["mode"] == "fives")

PAGES = ["/", "/help/", "/games/", "/games/dominican/", "/learn/", "/puzzle/", "/puzzle/days/"]
PAGES += ["/history/", "/stats/", "/accounts/signup/", "/privacy/"]
OF_A_MATCH = ["", "replay/?round=2&move=9", "rounds/1/deal/", "rounds/1/review/", "report/"]
ENGLISH = re.compile(r"\b(the|you|your|and|to|of|is|with|tiles?|match|round|won)\b", re.I)


class Reading(HTMLParser):
    """What is seen or heard on a page, apart from the numbers that draw it."""

    SPOKEN = ("aria-label", "title", "alt", "placeholder")
    DRAWN = ("style", "viewbox", "d", "points", "transform", "x", "y", "cx", "cy", "y1", "y2")

    def __init__(self, response):
        super().__init__()
        assert response.status_code == 200, response.request["PATH_INFO"]
        self.words, self.drawing = [], []
        self.feed(re.sub(r"<script.*?</script>", "", response.text))

    def handle_starttag(self, tag, attrs):
        self.words += [value for name, value in attrs if name in self.SPOKEN]
        self.drawing += [value for name, value in attrs if name in self.DRAWN]

    def handle_data(self, data):
        self.words.append(data)


@pytest.mark.django_db
def test_no_english_is_left_and_no_drawing_gets_a_decimal_comma():
    visitor = seated_at(FINISHED)
    for path in [visitor.url + route for route in OF_A_MATCH] + PAGES:
        english = Reading(visitor.get(path))
        assert any(map(ENGLISH.search, english.words))
        for language in OTHERS:
            other = Reading(visitor.get(path, headers={"Accept-Language": language}))
            assert [words for words in other.words if ENGLISH.search(words)] == [], path
            assert other.drawing == english.drawing, path


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Opponent resigned.", "Opponent"]),
        ("es", ["Tu rival abandonó la partida.", "Rival"]),
        ("pt-br", ["Seu adversário desistiu.", "Adversário"]),
    ],
)
@pytest.mark.django_db
def test_a_role_is_worded_for_its_place_in_the_sentence(language, sentences):
    asking()
    match = asking().match
    with translation.override(language):
        narrator = Narrator(match.rules, seats_at(match, 0), 0)
        ending = match_summary(narrator, MatchEnd([0], resigned=1), None)
    assert [ending.detail, narrator.name(1)] == sentences


@pytest.mark.parametrize(
    ("partner", "joint"), [("Inés", "e"), ("Hilda", "e"), ("Yolanda", "y"), ("Hierro", "y")]
)
def test_spanish_says_e_before_an_i_sound(partner, joint):
    rules = GAMES["latin"].rules
    names = ["Tú", "Ana", "Luis", partner]
    seats = [
        seat._replace(name=name) for seat, name in zip(imagined_seats(rules), names, strict=True)
    ]
    with translation.override("es"):
        ending = match_summary(Narrator(rules, seats, 0), MatchEnd([1, 3]), None)
        assert ending.heading == f"Ana {joint} {partner} ganan la partida"
        assert Narrator(rules, seats, None).side_name(1) == f"Ana {joint} {partner}"


def test_portuguese_writes_a_month_in_lower_case():
    with translation.override("pt-br"):
        assert date_format(date(2026, 12, 27), "MONTH_DAY_FORMAT") == "27 de dezembro"


@pytest.mark.parametrize(("language", "written"), [("es", "6.2"), ("pt-br", "6,2")])
def test_a_fraction_is_written_as_players_there_write_it(language, written):
    with translation.override(language):
        assert points(6.2, GAMES["draw"].rules) == written


def test_one_process_answers_three_languages_at_once(site):
    address = f"{site}{staged(FINISHED).match.get_absolute_url()}replay/?round=1&move=1"
    led = {"en": " led ", "es": " salió con el ", "pt": " saiu com o "}

    def heard_in(language):
        with urlopen(Request(address, headers={"Accept-Language": language})) as response:
            page = response.read().decode()
        return [each for each, words in led.items() if words in page]

    asked = [*led] * 10
    with ThreadPoolExecutor(6) as readers:
        assert list(readers.map(heard_in, asked)) == [[language] for language in asked]


@pytest.mark.django_db
def test_mail_and_the_manifest_are_in_the_readers_language(client, settings, mailoutbox):
    settings.CAN_SEND_EMAIL, settings.PUBLIC_URL = True, "https://dominoes.example.org"
    User.objects.create(username="Zoë", email="zoe@example.org", password="a hash")
    client.get("/language/pt-br/")
    client.post("/accounts/password_reset/", {"email": "zoe@example.org"})
    wait_for_mail()
    (mail,) = mailoutbox
    assert mail.subject == "Redefina sua senha do Dominó"
    assert mail.body.startswith("Alguém pediu")
    assert client.get("/manifest.webmanifest").json()["name"] == "Dominó"


@pytest.mark.django_db
def test_refusals_are_translated_whoever_words_them(client):
    client.get("/language/es/")
    engines = client.post("/play/", {"mode": "latin", "level": "easy", "hand": 9})
    assert "Esas manos necesitan más de las 28 fichas del juego." in engines.text
    djangos = client.post("/accounts/signup/", {"email": "zoe"})
    assert "Escribe un correo válido." in djangos.text
