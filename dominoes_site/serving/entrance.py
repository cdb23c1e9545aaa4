"""What a request passes before Django reads it, under every host.

The path prefix is the operator's setting, whatever the host says: Daphne takes its own from any
visitor's Daphne-Root-Path header, and gunicorn from a SCRIPT_NAME header that a proxy lets by.
"""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

from game.play.timekeeper import timekeeper


def for_pages(django: WSGIApplication) -> WSGIApplication:
    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        timekeeper.start()  # A fork stops it, and this process may go on serving.
        path = environ.get("SCRIPT_NAME", "") + environ.get("PATH_INFO", "")
        environ["PATH_INFO"] = _within_site(path)
        environ["CONTENT_TYPE"] = _plain(environ.get("CONTENT_TYPE", ""))
        return django(environ, start_response)

    return application


def for_sockets(channels: Any) -> Any:
    async def application(scope: Any, receive: Any, send: Any) -> None:
        # \000 is how a cookie spells NUL, which PostgreSQL cannot be asked about.
        headers = [(name, value) for name, value in scope["headers"] if rb"\000" not in value]
        ours = {"root_path": "", "path": _within_site(scope["path"]), "headers": headers}
        await channels(scope | ours, receive, send)

    return application


def _within_site(path: str) -> str:
    """A proxy may pass the prefix on or take it off."""
    prefix = settings.FORCE_SCRIPT_NAME or ""
    return path.removeprefix(prefix) if f"{path}/".startswith(f"{prefix}/") else path


def _plain(content_type: str) -> str:
    """Forms are UTF-8 whatever they claim, and Django fails on a charset that it does not like."""
    kind, *parameters = map(str.strip, content_type.split(";"))
    return "; ".join([kind, *(each for each in parameters if each.lower().startswith("boundary="))])
