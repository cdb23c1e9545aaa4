"""`dominoes serve`: migrate, then serve with Daphne, in a worker for each core."""

import os
import socket
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from functools import partial
from importlib import import_module
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

import ifaddr
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from dominoes_site.environment import database_error
from dominoes_site.serving.machine import workers_that_fit
from dominoes_site.serving.workers import Parent
from dominoes_site.sqlite.turns import turn

# Each open table holds a connection or two. macOS starts a process with 256 and allows this many.
OPEN_FILES = 10_240
BACKLOG = 1024


class Command(BaseCommand):
    help = "Migrate the database and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 opens the site to your network"
        )
        parser.add_argument("--port", default=8000, type=int)
        parser.add_argument(
            "--workers",
            type=positive,
            help="how many processes serve; by default one for each core, as memory allows",
        )

    def handle(self, *args: Any, host: str, port: int, workers: int | None, **options: Any) -> None:
        can_fork = hasattr(os, "fork")
        if not can_fork and workers not in {None, 1}:
            raise CommandError("this system runs one worker only; leave out --workers")
        # A port that is taken is reported at once, but nobody is let in until the site is ready.
        listen(host, port).close()
        allow_open_files()
        migrate()
        if can_fork:
            turn.share_with_forks(settings.DATA_DIR)
        application = load_site()
        listeners = listen_apart(host, port, workers or (workers_that_fit() if can_fork else 1))
        address, port = listeners[0].getsockname()[:2]
        self.welcome(ip_address(address), port)
        if can_fork:
            Parent(partial(work, application), listeners).run()
            tidy_database()
        else:
            work(application, listeners[0], lambda: None)

    def welcome(self, address: IPv4Address | IPv6Address, port: int) -> None:
        here = _url(ip_address("127.0.0.1") if address.is_unspecified else address, port)
        if settings.PUBLIC_URL:
            public = f"{settings.PUBLIC_URL}{settings.FORCE_SCRIPT_NAME}"
            self.stdout.write(f"Play at {public}/ (listening on {here}/)")
        else:
            self.stdout.write(f"Play at {here}/")
            if address.is_loopback:
                settings.ALLOWED_HOSTS.append(str(address))
            else:
                self.open_to_network(address, port)
        self.stdout.flush()

    def open_to_network(self, address: IPv4Address | IPv6Address, port: int) -> None:
        # Other devices may know this machine by any name, or reach it through a forwarded port.
        settings.ALLOWED_HOSTS.append("*")
        if not address.is_unspecified:
            settings.NETWORK_URL = _url(address, port)
        elif urls := [_url(each, port) for each in network_addresses()]:
            settings.NETWORK_URL = urls[0]
            self.stdout.write(f"On a phone on the same network, open {'/ or '.join(urls)}/")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError("needs a whole number above 0")
    return int(text)


def load_site() -> Any:
    """Load all that the workers can share, and leave no database connection for them to inherit."""
    import_module("daphne.http_protocol")
    import_module("daphne.ws_protocol")
    from dominoes_site.asgi import application

    connection.close()
    return application


def work(application: Any, listener: socket.socket, running: Callable[[], None]) -> None:
    # Importing it makes an event loop, which each worker must have to itself.
    from dominoes_site.serving.server import serve

    serve(application, listener, running)


def listen_apart(host: str, port: int, workers: int) -> list[socket.socket]:
    """A listener for each worker. On one that they share, the quickest may take every visitor."""
    with listen(host, port) as alone:
        # Only Linux deals connections out among the listeners on a port.
        if sys.platform != "linux" or workers == 1:
            return [alone.dup() for _ in range(workers)]
        host, port = alone.getsockname()[:2]
    return [listen(host, port, reuse_port=True) for _ in range(workers)]


def listen(host: str, port: int, reuse_port: bool = False) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host.strip("[]"), port),
            family=family,
            backlog=BACKLOG,
            reuse_port=reuse_port,
            # So `--host ::` lets in IPv4 as well.
            dualstack_ipv6=family == socket.AF_INET6 and socket.has_dualstack_ipv6(),
        )
    except (OSError, OverflowError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else error
        problem = f"cannot listen on {host} port {port} ({cause}); try another --host or --port"
        raise CommandError(problem) from error


def allow_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, OPEN_FILES)), hard))


def migrate() -> None:
    try:
        call_command("migrate", verbosity=0)
    except DatabaseError as error:
        raise database_error(error) from error


def tidy_database() -> None:
    """The last connection to close moves SQLite's log into the main file, for people to copy."""
    if connection.vendor == "sqlite":
        connection.connect()
        connection.close()


def network_addresses() -> list[IPv4Address]:
    """This machine's own addresses, the likeliest for a phone first."""
    adapters = ifaddr.get_adapters()
    found = {IPv4Address(each.ip) for adapter in adapters for each in adapter.ips if each.is_IPv4}
    # Home networks use 192.168, offices 10; containers and VPNs take most of the rest.
    return sorted(
        (address for address in found if not address.is_loopback and not address.is_link_local),
        key=lambda address: (address.packed[0] != 192, address.packed[0] != 10, address),
    )


def _url(address: IPv4Address | IPv6Address, port: int) -> str:
    return f"http://[{address}]:{port}" if address.version == 6 else f"http://{address}:{port}"
