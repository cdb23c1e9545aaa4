"""Requests that Django or a database would fail on get an ordinary answer."""

import pytest
from websockets.exceptions import InvalidStatus

from tests.hosts.player import Player

FORM = "application/x-www-form-urlencoded"
FIELDS = {"mode": "draw", "level": "easy", "target": "50"}
PLAIN = "&".join(f"{name}={value}" for name, value in FIELDS.items())
PARTS = "".join(
    f'--x\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n'
    for name, value in FIELDS.items()
)


@pytest.mark.parametrize(
    ("content_type", "body", "status"),
    [
        (f"{FORM}; charset=ISO-8859-1", PLAIN, 302),
        (f"{FORM};charset=utf8", PLAIN, 302),
        ('multipart/form-data; charset=hex; Boundary="x"', f"{PARTS}--x--\r\n", 302),
        ("text/plain; a*=bogus''%41", PLAIN, 400),
        ("multipart/form-data; boundary*=bogus''%41", PARTS, 400),
    ],
    ids=["latin-1", "utf8", "multipart", "unknown-charset", "no-boundary"],
)
def test_a_form_is_read_whatever_charset_it_claims(site, content_type, body, status):
    player = Player(site)
    player.get("/")
    headers = {"Content-Type": content_type, "X-CSRFToken": player.cookies["csrftoken"]}
    assert player.request("POST", "/play/?a=b", body, headers).status == status


@pytest.mark.parametrize(
    ("naming", "status"),
    [
        ("name*=utf-8''%ff", 400),
        ("name*=utf-8''%ff; filename=a", 400),
        ("name*=utf-8''a; name*0=b", 400),
        ("name*=utf-8''domin%C3%B3", 302),
    ],
)
def test_a_part_with_an_encoded_name(site, naming, status):
    player = Player(site)
    player.get("/")
    body = f"{PARTS}--x\r\nContent-Disposition: form-data; {naming}\r\n\r\n1\r\n--x--\r\n"
    headers = {
        "Content-Type": "multipart/form-data; boundary=x",
        "X-CSRFToken": player.cookies["csrftoken"],
    }
    answer = player.request("POST", "/play/", body, headers)
    assert (answer.status, "name of a field" in answer.text) == (status, status == 400)


def test_a_root_path_that_is_not_ascii(site):
    assert Player(site, headers={"Daphne-Root-Path": "/dominó"}).get("/").status == 200


def test_a_nul_in_the_session_cookie_is_no_session(site):
    player = Player(site).start()
    player.cookies["sessionid"] = r'"abcdefgh\000ijkl"'
    with pytest.raises(InvalidStatus, match="403"):
        player.socket()
    assert player.start().move("resign").phase == "match-over"


@pytest.mark.parametrize(
    "address", ["game/match/a%00b/change/", "game/match/?mode__exact=%00", "stats/player/?q=%00"]
)
def test_a_nul_in_an_address_is_named(admin_client, address):
    answer = admin_client.get(f"/admin/{address}")
    assert (answer.status_code, "NUL character" in answer.text) == (400, True)


@pytest.mark.parametrize(
    "query",
    [
        "created_at__gte=0001-01-01T00:00:00%2B14:00",
        "created_at__lt=9999-12-31T23:59:59-14:00",
        "created_at__year=0",
    ],
)
def test_an_admin_filter_past_the_calendars_end(admin_client, query):
    answer = admin_client.get(f"/admin/game/match/?{query}")
    # PostgreSQL's calendar is longer than Python's.
    assert answer.status_code == 200 or "not one the database can hold" in answer.text
