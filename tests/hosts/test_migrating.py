"""Neither a kill nor a connection pooler leaves a database that the next start cannot use."""

import signal
import sqlite3
from contextlib import closing

import pytest

from tests.hosts.player import Player
from tests.hosts.postgres import PgBouncer
from tests.hosts.test_hosts import assert_plays_a_match, assert_socket_tells_of_a_move

# The sessions migration ends by making an index, so Django records it after its own transaction.
KILLED_BEFORE_RECORDING = """
import os, signal
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import pre_save
from dominoes_site.cli import main

def die(sender, instance, **_):
    if sender is MigrationRecorder.Migration and instance.app == "sessions":
        os.kill(os.getpid(), signal.SIGKILL)

pre_save.connect(die)
main()
"""

ROWS_THEN_COLUMNS = {
    "0001_rows": """migrations.CreateModel("Note", [
            ("id", models.AutoField(primary_key=True)),
            ("parent", models.ForeignKey("self", models.CASCADE, null=True)),
        ])""",
    "0002_fill": """migrations.RunPython(
            lambda apps, _: apps.get_model("sessions.Note").objects.create(id=1, parent_id=1)
        )""",
    "0003_column": 'migrations.AddField("Note", "size", models.IntegerField(null=True))',
}


@pytest.mark.slow
def test_a_migration_killed_before_it_is_recorded_runs_again(empty):
    killed = empty.python("-c", KILLED_BEFORE_RECORDING, "migrate")
    assert killed.returncode == -signal.SIGKILL
    assert "Applying sessions.0001_initial... OK" in empty.dominoes("migrate")


@pytest.mark.servers
def test_a_migration_may_alter_a_table_that_the_one_before_it_filled(empty_on_postgres, tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/__init__.py").touch()
    before = []
    for name, operation in ROWS_THEN_COLUMNS.items():
        (tmp_path / f"notes/{name}.py").write_text(
            "from django.db import migrations, models\n"
            "class Migration(migrations.Migration):\n"
            f"    dependencies, operations = {before}, [{operation}]\n"
        )
        before = [("sessions", name)]
    (tmp_path / "with_notes.py").write_text(
        "from dominoes_site.settings import *\nMIGRATION_MODULES = {'sessions': 'notes'}\n"
    )
    variables = {"DJANGO_SETTINGS_MODULE": "with_notes", "PYTHONPATH": tmp_path}
    assert "0003_column... OK" in empty_on_postgres.dominoes("migrate", "sessions", **variables)


@pytest.mark.servers
def test_starting_twice_and_playing_behind_pgbouncer(empty_on_postgres, postgres):
    import psycopg  # Not installed for the quick tests.

    site = empty_on_postgres.with_static_files()
    with PgBouncer(postgres) as pooler:
        site.database_url = pooler.in_front_of(site.database_url)
        with site.server() as first:
            # With the first server's connection taken, the second is lent another.
            with psycopg.connect(site.database_url) as other_client:
                other_client.execute("SELECT 1")
                second = site.server().start()
            try:
                assert_plays_a_match(Player(second.url))
                assert_socket_tells_of_a_move(Player(first.url))
            finally:
                second.stop()
        # As the admin's menus do, this reads through `QuerySet.iterator`.
        assert site.dominoes("dumpdata", "game.match").count('"game.match"') == 2
    assert "Traceback" not in first.log + second.log


@pytest.mark.slow
def test_a_busy_sqlite_holds_up_neither_the_checks_nor_the_plan(on_sqlite):
    with closing(sqlite3.connect(on_sqlite.sqlite_file)) as running_server:
        running_server.execute("BEGIN IMMEDIATE")
        assert "No planned migration" in on_sqlite.dominoes("migrate", "--plan")
