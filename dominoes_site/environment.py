"""The operator's settings, read from the environment.

A wrong value raises `SettingError`, whose one line names the variable. A value that may hold a
password is never repeated in it.
"""

import os
import re
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple
from urllib.parse import SplitResult, parse_qs, urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.core.management.utils import get_random_secret_key
from django.http.request import split_domain_port
from environ import Env
from filelock import FileLock
from platformdirs import user_data_path

# How long a request waits for a database that is busy or silent.
DATABASE_PATIENCE_SECONDS = 5


class SettingError(ImproperlyConfigured):
    def __init__(self, variable: str, problem: object) -> None:
        super().__init__(f"{variable}: {' '.join(str(problem).split())}")


class Limits(NamedTuple):
    """Each rate is a minute's allowance for one address."""

    matches: int = 240
    signups: int = 120
    signins: int = 240
    resets: int = 60
    hints: int = 900
    reviews: int = 300
    events: int = 20
    request_bytes: int = 256 * 1024
    socket_bytes: int = 1024


def data_dir() -> Path:
    chosen = _text("DOMINOES_DATA_DIR") or user_data_path("dominoes")
    folder = Path(chosen).expanduser().resolve()
    with writing_in(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    return folder


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        problem = f"cannot write in {folder} ({error.strerror or error})"
        raise SettingError("DOMINOES_DATA_DIR", problem) from error


def secret_key(folder: Path) -> str:
    if key := _text("DOMINOES_SECRET_KEY"):
        return key
    path = folder / "secret-key"
    with writing_in(folder), FileLock(folder / "secret-key.lock"):
        if not path.exists():
            draft = path.with_suffix(".new")
            draft.touch(mode=0o600)
            with draft.open("w") as file:
                print(get_random_secret_key(), file=file, flush=True)
                os.fsync(file)
            draft.replace(path)
        key = path.read_text().strip()
    if not key:
        raise SettingError("DOMINOES_DATA_DIR", f"{path} is empty; restore it or delete it")
    return key


def public_url() -> str:
    """The site's origin as a browser writes it, or nothing."""
    url = _url("DOMINOES_URL", {"http", "https"}, "https://dominoes.example.org")
    if url is None:
        return ""
    with _reading("DOMINOES_URL"):
        host, _port = split_domain_port(url.netloc.encode("idna").decode())
        if not host or url.query or url.fragment:
            raise ValueError("expected a host and at most a path, as in https://example.org/games")
    usual_port = url.port in {None, 443 if url.scheme == "https" else 80}
    return f"{url.scheme}://{host}" if usual_port else f"{url.scheme}://{host}:{url.port}"


def path_prefix() -> str:
    """The path that the site lives under: the one in its address, or the one given to its host."""
    host_flags = ArgumentParser(add_help=False, allow_abbrev=False)
    host_flags.add_argument("--root-path", default="")
    given = {
        "DOMINOES_URL": urlsplit(_text("DOMINOES_URL")).path,
        "--root-path": host_flags.parse_known_args()[0].root_path,
        **{name: _text(name) for name in ("SCRIPT_NAME", "DAPHNE_ROOT_PATH", "UVICORN_ROOT_PATH")},
    }
    for source, typed in given.items():
        if path := typed.strip("/"):
            if not re.fullmatch(r"[\w~-][\w.~-]*(/[\w~-][\w.~-]*)*", path, re.ASCII):
                raise SettingError(source, "a path may hold only letters, digits and - _ . ~ /")
            return f"/{path}"
    return ""


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    with _reading("DOMINOES_TRUSTED_PROXIES"):
        networks = _words("DOMINOES_TRUSTED_PROXIES") or ["127.0.0.0/8", "::1"]
        return [ip_network(network, strict=False) for network in networks]


def limits() -> Limits:
    chosen = {}
    for pair in filter(str.strip, _text("DOMINOES_LIMITS").lower().split(",")):
        name, _, value = map(str.strip, pair.partition("="))
        if name not in Limits._fields:
            raise SettingError("DOMINOES_LIMITS", f"{name!r} is not {', '.join(Limits._fields)}")
        if not value.isdecimal() or int(value) == 0:
            raise SettingError("DOMINOES_LIMITS", f"{name} needs a whole number above 0")
        chosen[name] = int(value)
    return Limits(**chosen)


def public_tables() -> bool:
    word = _text("DOMINOES_PUBLIC").lower()
    if word not in {"", "on", "off"}:
        raise SettingError("DOMINOES_PUBLIC", "expected on or off")
    return word != "off"


def database(folder: Path) -> dict[str, Any]:
    schemes = {"postgres", "postgresql", "sqlite"}
    url = _url("DATABASE_URL", schemes, "postgres://user:password@host/dominoes")
    config: dict[str, Any] = {
        "NAME": str(folder / "dominoes.sqlite3"),
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
    }
    if url:
        with _reading("DATABASE_URL"):
            config |= Env.db_url_config(_text("DATABASE_URL"))
            if config["NAME"] in {"", ":memory:"}:
                raise ValueError("the address names no database")
    options: dict[str, Any]
    if url and url.scheme != "sqlite":
        _need("psycopg", "DATABASE_URL")
        # Behind a pooler, a cursor's next rows may be asked of another connection.
        config["DISABLE_SERVER_SIDE_CURSORS"] = True
        if len(ports := _ports(url)) > 1:
            # django-environ would give one host's port to a host that names none.
            config["PORT"] = ",".join(str(port or "") for port in ports)
        options = {
            "connect_timeout": DATABASE_PATIENCE_SECONDS,
            "tcp_user_timeout": DATABASE_PATIENCE_SECONDS * 1000,
        }
    else:
        config["ENGINE"] = "dominoes_site.sqlite"
        options = {
            # Without WAL, IMMEDIATE and a timeout, simultaneous moves fail as "database is locked".
            # FULL puts each move on the disk before it is answered; macOS needs fullfsync too.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            "transaction_mode": "IMMEDIATE",
            "timeout": DATABASE_PATIENCE_SECONDS,
        }
    return config | {"OPTIONS": options | config.get("OPTIONS", {})}


def database_error(cause: object) -> SettingError:
    variable = "DATABASE_URL" if _text("DATABASE_URL") else "DOMINOES_DATA_DIR"
    return SettingError(variable, f"cannot use the database: {cause}")


def redis_url() -> str:
    if _url("REDIS_URL", {"redis", "rediss", "unix"}, "redis://host:6379/0"):
        _need("channels_redis", "REDIS_URL")
    return _text("REDIS_URL")


def email() -> dict[str, Any]:
    """Django's EMAIL_* settings, and the sender if the address has `?from=`."""
    url = _url("EMAIL_URL", set(Env.EMAIL_SCHEMES), "smtp+tls://user:password@host:587")
    if url is None:
        return {}
    with _reading("EMAIL_URL"):
        config: dict[str, Any] = Env.email_url_config(_text("EMAIL_URL"))
        if url.scheme.startswith("smtp") and not url.hostname:
            raise ValueError("the address names no mail server")
    # Port 465 speaks TLS from the first byte, and 25 and 587 never do, whatever the scheme says.
    if url.port == 465 or (url.scheme == "smtps" and url.port not in {25, 587}):
        config |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    usual_port = 465 if "EMAIL_USE_SSL" in config else 587 if "EMAIL_USE_TLS" in config else 25
    config["EMAIL_PORT"] = url.port or usual_port
    # A plus is a space only in a web form.
    config["FROM"] = parse_qs(url.query.replace("+", "%2B")).get("from", [""])[0]
    return config


def _text(variable: str) -> str:
    return os.environ.get(variable, "").strip()


def _words(variable: str) -> list[str]:
    return _text(variable).replace(",", " ").split()


def _url(variable: str, schemes: set[str], example: str) -> SplitResult | None:
    if not _text(variable):
        return None
    try:
        url = urlsplit(_text(variable))
        _ports(url)
    except ValueError:
        # The likeliest cause is a password with a reserved character, which the error would quote.
        problem = "a number for any port, and any of % / ? # [ ] @ in a password %-encoded"
        raise SettingError(
            variable, f"expected an address like {example}, with {problem}"
        ) from None
    if url.scheme not in schemes:
        raise SettingError(variable, f"expected an address like {example}")
    return url


def _ports(url: SplitResult) -> list[int | None]:
    """Each host's port; PostgreSQL takes several hosts. Raises unless all are numbers."""
    hosts = url.netloc.rpartition("@")[2]
    several = url.scheme.startswith("postgres")
    return [urlsplit(f"//{host}").port for host in (hosts.split(",") if several else [hosts])]


@contextmanager
def _reading(variable: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise SettingError(variable, error) from error


def _need(module: str, variable: str) -> None:
    if find_spec(module) is None:
        raise SettingError(variable, f"needs {module}; install with the 'production' extra")
