"""The deploy guide's backup of a running site, restored somewhere else."""

import shutil
import subprocess

import pytest

from tests.hosts.installation import Installation
from tests.hosts.player import Player
from tests.hosts.postgres import program

pytestmark = pytest.mark.servers


def run(*command):
    subprocess.run(command, check=True)


def test_a_backup_taken_during_play_restores_the_match_and_the_session(
    installation, postgres, tmp_path
):
    backup = tmp_path / "backup"
    restored = Installation(tmp_path / "restored")
    restored.folder.mkdir()
    with installation.server() as server:
        player = Player(server.url).start().finish().start()
        table, results = player.move(), player.results()
        if installation.database_url:
            restored.database_url = postgres.new_database()
            run(program("pg_dump"), "--format=custom", "-f", backup, installation.database_url)
            flags = ["--clean", "--if-exists", "--no-owner", "--single-transaction"]
            run(program("pg_restore"), *flags, "-d", restored.database_url, backup)
        else:
            run("sqlite3", installation.sqlite_file, f"VACUUM INTO '{backup}'")
            run("sqlite3", restored.sqlite_file, f".restore {backup}")
        shutil.copy(installation.folder / "secret-key", restored.folder)
        player.move()

    with restored.server() as server:
        returning = player.twin(server.url)
        assert (returning.look(), returning.results()) == (table, results)
        assert returning.finish().results() != results


def test_a_site_moves_from_sqlite_to_postgres(on_sqlite, on_postgres):
    with on_sqlite.server() as server:
        player = Player(server.url).start().finish().start()
        table, results = player.move(), player.results()

    on_sqlite.copy_to(on_postgres)

    with on_postgres.server() as server:
        returning = player.twin(server.url)
        assert (returning.look(), returning.results()) == (table, results)
        assert Player(server.url).start().finish().results()
