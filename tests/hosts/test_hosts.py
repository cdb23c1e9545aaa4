"""One package, a whole match, under every host that the deploy guide names."""

import json
import re
import ssl
import subprocess

import pytest

from game.engine import referee
from tests.hosts.player import Player
from tests.servers import ROOT, Server, free_port

pytestmark = pytest.mark.servers


def assert_plays_a_match(player):
    player.start("fives", "expert").finish()
    won = referee(player.record()).winner == 0
    assert player.results() == {"fives expert": (won, not won)}

    for page in ["/", player.path, "/admin/login/"]:
        files = re.findall(r'(?:href|src)="(/static/[^"#]+)', player.get(page).text)
        assert any(file.endswith(".css") for file in files)
        for answer in map(player.get, files):
            assert answer.status == 200
            assert "immutable" in answer.headers["Cache-Control"]


def assert_socket_tells_of_a_move(player):
    friend = Player(player.url, headers=player.headers, tls=player.tls)
    friend.join(player.start(level="friend").invitation())
    with player.socket() as socket:
        assert json.loads(socket.recv(30))["seq"] == friend.table.seq
        announced = {"seq": friend.move("resign").seq}
        # The sweep may find the move a moment before it is announced.
        assert announced in (json.loads(socket.recv(30)) for _ in range(2))


@pytest.mark.parametrize("host", ["daphne", "uvicorn", "gunicorn"])
def test_a_whole_match(installation, host):
    with installation.server(host) as server:
        player = Player(server.url)
        assert_plays_a_match(player)
        if host != "gunicorn":
            assert_socket_tells_of_a_move(player)
        assert player.post("/play/", mode="x" * 270_000).status == 413
    assert "Traceback" not in server.log


NGINX_MAIN = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    include site.conf;
}
"""


def nginx(folder, port, plain_port, upstream_port):
    """nginx with the configuration that we ship, moved to loopback and a certificate of its own."""
    certify = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
        " -addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    site = re.sub(r".*listen \[::\].*", "", (ROOT / "deploy/nginx.conf").read_text())
    for shipped, ours in {
        "/etc/letsencrypt/live/dominoes.example.org": folder,
        "dominoes.example.org": "localhost",
        "127.0.0.1:8000": f"127.0.0.1:{upstream_port}",
        "listen 80;": f"listen 127.0.0.1:{plain_port};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
    }.items():
        assert shipped in site
        site = site.replace(shipped, str(ours))
    (folder / "site.conf").write_text(site)
    (folder / "nginx.conf").write_text(NGINX_MAIN)
    return Server(f"nginx -e stderr -p {folder} -c nginx.conf", port)


def test_behind_nginx_with_tls(on_sqlite, tmp_path):
    port, plain_port = free_port(), free_port()
    url = f"https://localhost:{port}"
    nginx_itself, edge, visitor = "127.0.0.1", "127.0.0.2", "127.0.0.3"
    trust = {"DOMINOES_TRUSTED_PROXIES": f"{nginx_itself},{edge}"}
    with (
        on_sqlite.server(DOMINOES_URL=url, DOMINOES_LIMITS="matches=4", **trust) as server,
        nginx(tmp_path, port, plain_port, server.port),
    ):
        tls = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        player = Player(url, tls=tls)
        player.connection.source_address = (visitor, 0)
        assert_plays_a_match(player)
        assert_socket_tells_of_a_move(player)
        assert player.start(level="friend").invitation().startswith(f"{url}/")

        started = player.post("/play/", mode="draw", level="easy", target=50)
        assert started.headers["Strict-Transport-Security"] == "max-age=31536000"
        cookies = started.headers.get_all("Set-Cookie")
        assert cookies
        assert all("Secure" in cookie for cookie in cookies)

        player.headers["X-Forwarded-For"] = "203.0.113.9"
        assert player.post("/play/", mode="draw", level="easy", target=50).status == 429
        for behind_edge, status in [(visitor, 429), ("203.0.113.9", 302)]:
            other = Player(url, headers={"X-Forwarded-For": behind_edge}, tls=tls)
            other.connection.source_address = (edge, 0)
            assert other.post("/play/", mode="draw", level="easy", target=50).status == status
        too_large = player.post("/play/", mode="x" * 270_000)
        assert (too_large.status, "nginx" in too_large.text) == (413, True)
        plain = Player(f"http://localhost:{plain_port}").get("/stats/")
        assert (plain.status, plain.headers["Location"]) == (301, "https://localhost/stats/")
    assert "Traceback" not in server.log
