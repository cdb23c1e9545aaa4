"""Starting with no setting, with right ones and with wrong ones."""

import re
import resource
import socket
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from ifaddr import IP

from dominoes_site import environment
from dominoes_site.management.commands import serve
from tests.servers import free_port


def only_line(failed):
    assert failed.returncode != 0
    (line,) = (failed.stdout + failed.stderr).splitlines()
    return line


@pytest.mark.parametrize(
    ("variable", "value", "read"),
    [
        *(
            ("DOMINOES_URL", url, environment.public_url)
            for url in [
                "example.org",
                "ftp://example.org",
                "https://",
                "https://example.org/?dominoes",
                "https://example.org:port",
                "https://exa mple.org",
                "https://me:hunter2@example.org",
            ]
        ),
        ("DOMINOES_URL", "https://example.org/a b", environment.path_prefix),
        ("SCRIPT_NAME", "/games/../..", environment.path_prefix),
        ("DOMINOES_TRUSTED_PROXIES", "10.0.0.1, nginx", environment.trusted_proxies),
        ("DOMINOES_LIMITS", "moves=5", environment.limits),
        ("DOMINOES_LIMITS", "hints=0", environment.limits),
        ("DOMINOES_LIMITS", "hints", environment.limits),
        ("REDIS_URL", "localhost:6379", environment.redis_url),
        ("EMAIL_URL", "pigeon://me:hunter2@loft", environment.email),
        ("EMAIL_URL", "smtp://", environment.email),
        ("EMAIL_URL", "smtp://me:hunter2/x@localhost", environment.email),
        *(
            ("DATABASE_URL", url, lambda: environment.database(environment.data_dir()))
            for url in ["mysql://me:hunter2@localhost/x", "postgres://localhost", "sqlite://"]
        ),
    ],
)
def test_a_wrong_setting_is_named_and_its_password_is_not(monkeypatch, variable, value, read):
    monkeypatch.setenv(variable, value)
    with pytest.raises(environment.SettingError, match=f"^{variable}: .+$") as raised:
        read()
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Dominoes.Example.org:443/\n", "https://dominoes.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://dominó.example", "https://xn--domin-4ta.example"),
        ("https://example.org/games/", "https://example.org"),
        ("", ""),
    ],
)
def test_the_public_address_is_read_as_a_browser_writes_it(monkeypatch, typed, origin):
    monkeypatch.setenv("DOMINOES_URL", typed)
    assert environment.public_url() == origin


def test_limits_not_named_keep_their_defaults(monkeypatch):
    monkeypatch.setenv("DOMINOES_LIMITS", " Hints = 5, request_bytes=1000,")
    assert environment.limits() == environment.Limits(hints=5, request_bytes=1000)


@pytest.mark.parametrize(
    ("server", "port", "security"),
    [
        ("smtp://host", 25, []),
        ("smtp+tls://host", 587, ["TLS"]),
        ("smtp+ssl://host", 465, ["SSL"]),
        ("smtps://host", 465, ["SSL"]),
        ("smtps://host:465", 465, ["SSL"]),
        ("smtps://host:2465", 2465, ["SSL"]),
        ("smtp+tls://host:465", 465, ["SSL"]),
        ("smtps://host:587", 587, ["TLS"]),
    ],
)
def test_how_a_mail_server_is_reached(monkeypatch, server, port, security):
    monkeypatch.setenv("EMAIL_URL", server)
    mail = environment.email()
    assert mail["EMAIL_PORT"] == port
    assert [kind for kind in ("TLS", "SSL") if mail.get(f"EMAIL_USE_{kind}")] == security


def test_a_mail_password_and_sender_keep_their_signs(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp://me:p%40s+%25s@example.org?from=me+dom@example.org")
    mail = environment.email()
    assert (mail["EMAIL_HOST_PASSWORD"], mail["FROM"]) == ("p@s+%s", "me+dom@example.org")


@pytest.mark.servers
@pytest.mark.parametrize(
    ("hosts", "ports"), [("a:5433,b:5434", "5433,5434"), ("a:5433,b", "5433,"), ("a,b", ",")]
)
def test_each_postgres_host_keeps_its_own_port(monkeypatch, tmp_path, hosts, ports):
    monkeypatch.setenv("DATABASE_URL", f"postgres://me:a,b@{hosts}/site")
    config = environment.database(tmp_path)
    assert (config["HOST"], config["PORT"], config["PASSWORD"]) == ("a,b", ports, "a,b")


@pytest.mark.servers
def test_the_second_postgres_host_serves_when_the_first_is_away(on_postgres):
    on_postgres.database_url = on_postgres.database_url.replace("@", f"@127.0.0.1:{free_port()},")
    assert "[X] 0001_initial" in on_postgres.dominoes("showmigrations")


def test_commands_before_the_first_serve(empty_on_sqlite):
    (line,) = empty_on_sqlite.python("manage.py", "changepassword", "ana").stderr.splitlines()
    assert "dominoes migrate" in line
    flags = ["--noinput", "--username", "ana", "--email", "ana@example.org"]
    assert (
        empty_on_sqlite.dominoes("createsuperuser", *flags) == "Superuser created successfully.\n"
    )


def test_serve_allows_itself_more_open_files_than_macos_starts_with():
    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, usual[1]))
    try:
        serve.allow_open_files()
        assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] == min(10_240, usual[1])
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, usual)


def test_racing_readers_agree_on_one_private_secret_key(tmp_path):
    with ThreadPoolExecutor(16) as pool:
        (key,) = set(pool.map(environment.secret_key, [tmp_path] * 16))
    assert len(key) == 50
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "entry", ["manage.py serve", "-m dominoes_site.wsgi", "-m dominoes_site.asgi"]
)
def test_a_wrong_setting_stops_every_entry_point_with_one_line(on_sqlite, entry):
    failed = on_sqlite.python(*entry.split(), DOMINOES_URL="example.org")
    assert only_line(failed).startswith("dominoes: DOMINOES_URL: expected")


def test_a_data_folder_that_cannot_be_written(empty_on_sqlite):
    empty_on_sqlite.folder.touch()
    line = only_line(empty_on_sqlite.python("manage.py", "serve"))
    assert line.startswith(f"dominoes: DOMINOES_DATA_DIR: cannot write in {empty_on_sqlite.folder}")


def test_a_port_in_use(on_sqlite):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = only_line(on_sqlite.python("manage.py", "serve", "--port", port))
    assert f"port {port} (Address already in use)" in line


@pytest.mark.servers
def test_a_database_that_is_not_there(on_sqlite, postgres):
    missing = postgres.address("missing")
    failed = on_sqlite.python("manage.py", "serve", "--port", free_port(), DATABASE_URL=missing)
    assert re.match('dominoes: DATABASE_URL: .*"missing" does not exist', only_line(failed))


def test_djangos_deployment_check_leaves_only_the_operators_choices(on_sqlite):
    checked = on_sqlite.python("manage.py", "check", "--deploy", DOMINOES_URL="https://example.org")
    assert checked.returncode == 0
    subdomains, preload = "security.W005", "security.W021"
    assert re.findall(r"\((\w+\.\w\d+)\)", checked.stderr) == [subdomains, preload]


@pytest.fixture
def welcome(settings, monkeypatch, capsys):
    """What `serve --host` prints on a machine with Docker and Wi-Fi."""
    found = ["127.0.0.1", "172.17.0.1", "169.254.7.7", "192.168.1.20", ("fe80::1", 0, 2)]
    adapter = SimpleNamespace(ips=[IP(address, 8, "") for address in found])
    monkeypatch.setattr(serve.ifaddr, "get_adapters", lambda: [adapter])
    settings.ALLOWED_HOSTS = ["localhost"]
    settings.NETWORK_URL = ""

    def printed(host):
        serve.Command().welcome(serve.ip_address(host), 8000)
        return capsys.readouterr().out

    return printed


def test_serving_every_address_lets_a_phone_in(welcome, settings, client):
    assert "open http://192.168.1.20:8000/ or http://172.17.0.1:8000/" in welcome("0.0.0.0")
    assert settings.NETWORK_URL == "http://192.168.1.20:8000"
    assert client.get("/help/", headers={"host": "192.168.1.20:8000"}).status_code == 200


@pytest.mark.parametrize(("host", "public"), [("127.0.0.1", ""), ("0.0.0.0", "http://example.org")])
def test_otherwise_other_host_names_are_refused(welcome, settings, client, host, public):
    settings.PUBLIC_URL = public
    assert welcome(host).startswith(f"Play at {public or 'http://127.0.0.1:8000'}/")
    assert settings.NETWORK_URL == ""
    assert client.get("/help/", headers={"host": "192.168.1.20:8000"}).status_code == 400
