"""The manual's backup of a running site, restored somewhere else."""

import os
import re
import shutil
import subprocess

import pytest

from tests.hosts.installation import Installation
from tests.hosts.player import Player
from tests.hosts.postgres import program
from tests.servers import ROOT

pytestmark = pytest.mark.servers


def run(*command):
    subprocess.run(command, check=True)


def restore_sqlite(folder, backup):
    """Runs the guide's own lines, and says whether they succeeded."""
    guide = (ROOT / "docs/running/upkeep.md").read_text()
    (lines,) = re.findall(r"```sh\n(sqlite3 -readonly .*?)```", guide, re.DOTALL)
    return subprocess.call(lines, shell=True, cwd=folder, env=os.environ | {"backup": backup}) == 0


def test_a_restore_never_destroys_the_database_that_is_there(tmp_path):
    def contents(folder):
        return {file.name: file.read_bytes() for file in folder.glob("dominoes.sqlite3*")}

    good = (ROOT / "tests/data/release-0.1/dominoes.sqlite3").read_bytes()
    for name, content in {"good": good, "empty": b"", "cut": good[:-9000], "text": b"6-4"}.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "dominoes.sqlite3").write_text("damaged, but the only copy")
    (tmp_path / "dominoes.sqlite3-wal").write_text("its latest moves")
    before = contents(tmp_path)
    for wrong in ["mistyped", "", "empty", "cut", "text"]:
        assert not restore_sqlite(tmp_path, wrong)
        assert contents(tmp_path) == before

    assert restore_sqlite(tmp_path, "good")
    assert list(contents(tmp_path)) == ["dominoes.sqlite3"]
    assert [contents(folder) for folder in tmp_path.glob("replaced-*")] == [before]


def test_a_backup_taken_during_play_restores_the_match_and_the_session(
    installation, postgres, tmp_path
):
    backup = tmp_path / "backup"
    restored = Installation(tmp_path / "restored").with_static_files()
    with installation.server() as server:
        player = Player(server.url).start().finish().start()
        table, results = player.move(), player.results()
        if installation.database_url:
            restored.database_url = postgres.new_database()
            run(program("pg_dump"), "--format=custom", "-f", backup, installation.database_url)
            flags = ["--no-owner", "--single-transaction"]
            run(program("pg_restore"), *flags, "-d", restored.database_url, backup)
        else:
            run("sqlite3", installation.sqlite_file, f"VACUUM INTO '{backup}'")
            assert restore_sqlite(restored.folder, str(backup))
        shutil.copy(installation.folder / "secret-key", restored.folder)
        player.move()

    with restored.server() as server:
        returning = player.twin(server.url)
        assert (returning.look(), returning.results()) == (table, results)
        assert returning.finish().results() != results


def test_a_site_moves_from_sqlite_to_postgres(on_sqlite, postgres):
    with on_sqlite.server() as server:
        player = Player(server.url).start().finish().start()
        table, results = player.move(), player.results()

    moved = Installation(on_sqlite.folder, postgres.new_database())
    on_sqlite.copy_to(moved)

    with moved.server() as server:
        returning = player.twin(server.url)
        assert (returning.look(), returning.results()) == (table, results)
        assert Player(server.url).start().finish().results()
