"""`dominoes serve`: migrate, then serve with Daphne."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand


class Command(BaseCommand):
    help = "Migrate the database and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", default=8000, type=int)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        from daphne.endpoints import build_endpoint_description_strings
        from daphne.server import Server

        call_command("migrate", verbosity=0)
        from dominoes_site.asgi import application

        self.stdout.write(f"Play at http://{host}:{port}/")
        self.stdout.flush()
        Server(application, build_endpoint_description_strings(host, port)).run()
