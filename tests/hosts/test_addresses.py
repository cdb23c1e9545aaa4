"""Addresses in mails and pages are the operator's, whatever a request's headers say."""

import json
import re
import time
from email import message_from_string, policy
from urllib.parse import urlsplit

import pytest

from tests.hosts.player import Player
from tests.servers import COMMANDS, free_port

FORGED = {
    "Daphne-Root-Path": ".other.invalid",
    "Forwarded": "host=other.invalid;proto=https",
    "X-Forwarded-Host": "other.invalid",
    "X-Forwarded-Port": "1",
    "X-Forwarded-Prefix": "/other.invalid",
    "X-Forwarded-Protocol": "ssl",
    "X-Forwarded-Ssl": "on",
    "X_Forwarded_Proto": "https",
    "PATH_INFO": "/other.invalid",
    # gunicorn takes any beginning of the path.
    "SCRIPT_NAME": "/",
}
PASSWORD = "six and a blank"


class BehindProxy(Player):
    def request(self, method, path, *more, **named):
        return super().request(method, path.removeprefix(self.taken_off), *more, **named)


def mailed_link(folder):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        for file in folder.glob("*"):
            body = message_from_string(file.read_text(), policy=policy.default).get_content()
            if link := re.search(r"http\S+(?=\s)", body):
                return link[0]
        time.sleep(0.05)
    raise AssertionError("no mail came")


def elsewhere(*case):
    return pytest.param(*case, marks=pytest.mark.servers)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "prefix", "in_url", "variables"),
    [
        ("daphne", "", "", {}),
        ("serve", "/games", "/games/", {}),
        elsewhere(COMMANDS["daphne"] + " --root-path=/games", "/games", "", {}),
        elsewhere(COMMANDS["uvicorn"] + " --root-path /games", "/games", "", {}),
        elsewhere("gunicorn", "/games", "", {"SCRIPT_NAME": "/games"}),
    ],
    ids=["no-prefix", "serve", "daphne", "uvicorn", "gunicorn"],
)
def test_no_header_moves_an_address(on_sqlite, tmp_path, command, prefix, in_url, variables):
    port, mail = free_port(), tmp_path / "mail"
    origin = f"http://127.0.0.1:{port}"
    ours = {"DOMINOES_URL": origin + in_url, "EMAIL_URL": f"filemail:///{mail}"}
    with on_sqlite.server(command, port=port, **ours, **variables) as server:
        player = BehindProxy(origin, headers=FORGED)
        # uvicorn puts the prefix back, so its proxy must take it off.
        player.taken_off = prefix if "uvicorn" in command else ""
        page = player.get(f"{prefix}/").text
        addresses = re.findall(r'(?:href|src|action|image" content)="([^"#]+)', page)
        assert f"{prefix}/play/" in addresses
        for address in addresses:
            assert address.removeprefix(origin).startswith(f"{prefix}/")
            if "/static/" in address:
                assert player.get(urlsplit(address).path).status == 200

        account = {"password1": PASSWORD, "password2": PASSWORD, "email": "ana@example.org"}
        assert player.post(f"{prefix}/accounts/signup/", username="ana", **account).status == 302
        asked = player.post(f"{prefix}/accounts/password_reset/", email="ana@example.org")
        assert asked.headers["Location"].startswith(f"{prefix}/accounts/")
        link = mailed_link(mail)
        assert link.startswith(f"{origin}{prefix}/accounts/reset/")
        assert player.get(urlsplit(link).path).status == 302

        player.sit(player.post(f"{prefix}/play/", mode="draw", level="friend", target=50))
        assert player.invitation().startswith(f"{origin}{prefix}/join/")
        assert ("data-socket" in player.get(player.path).text) == (command != "gunicorn")
        if command != "gunicorn":
            player.path = player.path.removeprefix(player.taken_off)
            with player.socket() as socket:
                assert json.loads(socket.recv(30))["seq"] == player.table.seq
    assert "Traceback" not in server.log
