"""A throwaway PostgreSQL that a test may stop and start, and a pooler to put before it."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

from tests.servers import Server


def program(name):
    """Debian keeps PostgreSQL's own programs off the path."""
    return shutil.which(name) or str(max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}")))


class Postgres(Server):
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    # Stops at once, with no checkpoint, so each later start is a recovery from a crash.
    stop_signal = signal.SIGQUIT

    def __init__(self):
        self.folder = tempfile.mkdtemp(prefix="dominoes-postgres-")
        if self.user:
            shutil.chown(self.folder, self.user)
        initdb = [
            program("initdb"),
            "--no-sync",
            "-A",
            "trust",
            "-U",
            "dominoes",
            "-E",
            "UTF8",
            ".",
        ]
        subprocess.run(initdb, cwd=self.folder, user=self.user, check=True, capture_output=True)
        super().__init__(f"{program('postgres')} -D . -h 127.0.0.1 -p {{port}} -k ''")

    def wait(self):
        super().wait()
        ready = [program("pg_isready"), "-q", "-d", self.address("postgres")]
        while self.process.poll() is None and subprocess.call(ready) != 0:
            time.sleep(0.1)
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def address(self, name):
        return f"postgres://dominoes@127.0.0.1:{self.port}/{name}"

    def new_database(self, copy_of="template1"):
        name, template = f"site_{uuid.uuid4().hex}", copy_of.rpartition("/")[2]
        execute(self.address("postgres"), f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.address(name)


class PgBouncer(Server):
    """A pooler that lends each transaction a different connection from the last, if it has one."""

    user = Postgres.user

    def __init__(self, postgres):
        super().__init__("pgbouncer pgbouncer.ini")
        self.postgres = postgres
        self.folder = postgres.folder
        Path(self.folder, "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=dominoes\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "unix_socket_dir =\nauth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
        )

    def in_front_of(self, address):
        return address.replace(f":{self.postgres.port}/", f":{self.port}/")


def execute(address, sql):
    psql = [program("psql"), "-qXv", "ON_ERROR_STOP=1", address]
    subprocess.run(psql, input=sql, text=True, check=True, stdout=subprocess.DEVNULL)
