"""Real server processes on loopback."""

import os
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from django.db import connection

ROOT = Path(__file__).parent.parent

COMMANDS = {
    "serve": "{python} manage.py serve --port {port} --workers 1",
    "workers": "{python} manage.py serve --port {port} --workers 2",
    "daphne": "{python} -m daphne -v 0 -p {port} dominoes_site.asgi:application",
    "uvicorn": "{python} -m uvicorn --port {port} dominoes_site.asgi:application",
    # Without threads, a connection that a browser opens ahead of need holds up the whole site.
    "gunicorn": "{python} -m gunicorn --threads 4 -b 127.0.0.1:{port} dominoes_site.wsgi",
    "redis": "redis-server --bind 127.0.0.1 --port {port} --save ''",
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _url_of_test_database():
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


class Server:
    """One of COMMANDS, or any command with {port} in it. Keywords are environment variables."""

    host = "127.0.0.1"
    folder = ROOT
    user = None
    stop_signal = signal.SIGTERM

    def __init__(self, command="serve", port=None, **variables):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        words = shlex.split(COMMANDS.get(command, command))
        self.command = [word.format(python=sys.executable, port=self.port) for word in words]
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "dominoes_site.settings",
            **{name: str(value) for name, value in variables.items()},
        }
        self.environment.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        self.output = tempfile.NamedTemporaryFile()  # noqa: SIM115

    @classmethod
    def on_test_database(cls, command="serve", **variables):
        return cls(
            command,
            DATABASE_URL=_url_of_test_database(),
            DJANGO_SETTINGS_MODULE="tests.quick_hashing",
            **variables,
        )

    @property
    def log(self):
        return Path(self.output.name).read_text()

    @property
    def workers(self):
        """The processes that answer requests."""
        parent = psutil.Process(self.process.pid)
        return parent.children() or [parent]

    def start(self):
        return self.launch().wait()

    def launch(self):
        self.process = subprocess.Popen(
            self.command,
            cwd=self.folder,
            env=self.environment,
            user=self.user,
            stdout=self.output,
            stderr=self.output,
        )
        return self

    def wait(self):
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                socket.create_connection((self.host, self.port)).close()
            except ConnectionRefusedError:
                time.sleep(0.05)
            else:
                return self
        self.stop()
        raise RuntimeError(f"{self.command} did not start:\n{self.log}")

    def stop(self):
        self.process.send_signal(self.stop_signal)
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
