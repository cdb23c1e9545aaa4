"""`dominoes serve`: migrate, then serve with Daphne."""

import os
import socket
import sys
from argparse import ArgumentParser
from functools import partial
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

import ifaddr
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from dominoes_site.environment import database_error

# Each open table holds a connection or two. macOS starts a process with 256 and allows this many.
OPEN_FILES = 10_240


class Command(BaseCommand):
    help = "Migrate the database and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 opens the site to your network"
        )
        parser.add_argument("--port", default=8000, type=int)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        address = free_address(host, port)
        allow_open_files()
        migrate()
        # Imported late: these load the computer player and install Twisted's event loop.
        from dominoes_site.asgi import application
        from dominoes_site.serving.server import serve

        if not serve(application, str(address), port, partial(self.welcome, address)):
            raise CommandError(f"cannot listen on {host} port {port}")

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


def free_address(host: str, port: int) -> IPv4Address | IPv6Address:
    """The address that `host` stands for, once it is known that `port` is free there."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host.strip("[]"), port), family=family) as probe:
            return ip_address(probe.getsockname()[0])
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
    finally:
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
