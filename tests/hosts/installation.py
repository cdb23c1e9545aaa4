"""The site as an operator has it: a data folder, a database, and commands to run on them."""

import subprocess
import sys

from django.conf import settings

from tests.servers import ROOT, Server


class Installation:
    timeout = 300

    def __init__(self, folder, database_url=""):
        self.folder = folder
        self.database_url = database_url
        self.sqlite_file = folder / "dominoes.sqlite3"

    def with_static_files(self):
        """Shares the tests' own, which saves collecting them."""
        self.folder.mkdir(exist_ok=True)
        (self.folder / "static").symlink_to(settings.STATIC_ROOT)
        return self

    def server(self, command="serve", **options):
        ours = {"DOMINOES_DATA_DIR": self.folder, "DATABASE_URL": self.database_url}
        return Server(command, **ours | options)

    def python(self, *arguments, **variables):
        environment = self.server(**variables).environment
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(
            command, cwd=ROOT, env=environment, text=True, capture_output=True, timeout=self.timeout
        )

    def dominoes(self, *arguments, **variables):
        """The output of a command that must succeed."""
        done = self.python("manage.py", *arguments, **variables)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def copy_to(self, other):
        """The deploy guide's move from SQLite to PostgreSQL."""
        dump = self.folder / "site.jsonl"
        without = ["-e", "contenttypes", "-e", "auth.permission"]
        self.dominoes("dumpdata", "--natural-foreign", *without, "--format", "jsonl", "-o", dump)
        other.dominoes("migrate")
        other.dominoes("loaddata", dump)
