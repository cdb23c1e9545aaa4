"""SQLite transactions wait their turn in our queue, not in SQLite's busy loop."""

import multiprocessing
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest.mock import patch

import pytest
from django.db import OperationalError, connection, transaction

from dominoes_site.sqlite.turns import Turn

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite needs a queue"),
]


def write():
    """A transaction on a new connection that SQLite itself would refuse at once if it were busy."""
    try:
        connection.cursor().execute("PRAGMA busy_timeout=0")
        with transaction.atomic():
            return "written"
    finally:
        connection.close()


@pytest.fixture(autouse=True)
def _own_database(transactional_db, tmp_path):
    """The server that other tests share goes on writing to the usual one, outside our queue."""
    connection.close()
    with patch.dict(connection.settings_dict, NAME=str(tmp_path / "own.sqlite3")):
        connection.connect()
        yield
        connection.close()


@pytest.fixture
def elsewhere():
    with ThreadPoolExecutor(1) as pool:
        yield pool.submit


@pytest.fixture
def _impatient(monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 1)


def test_a_writer_waits_for_the_one_ahead(elsewhere):
    with transaction.atomic():
        second = elsewhere(write)
        with pytest.raises(TimeoutError):
            second.result(0.3)
    assert second.result() == "written"


@pytest.mark.usefixtures("_impatient")
def test_a_writer_gives_up_in_the_end(elsewhere):
    with transaction.atomic(), pytest.raises(OperationalError, match="locked"):
        elsewhere(write).result(30)


@pytest.mark.usefixtures("_impatient")
def test_a_turn_ends_however_its_transaction_does(elsewhere):
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        _ = 1 / 0
    assert elsewhere(write).result() == "written"

    with transaction.atomic():
        connection.close()
    assert elsewhere(write).result() == "written"

    connection.connect()
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other_process:
        other_process.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked"), transaction.atomic():
            pass
    assert elsewhere(write).result() == "written"
    connection.close()


def test_a_commit_reaches_the_disk_on_macos_too():
    cursor = connection.cursor()
    pragmas = [cursor.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "fullfsync")]
    assert pragmas == [(2,), (1,)]


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")
def test_workers_share_the_turn_and_one_that_dies_gives_it_up(tmp_path):
    def hold():
        turn.take(30)
        taken.set()
        time.sleep(60)

    turn, forking = Turn(), multiprocessing.get_context("fork")
    turn.share_with_forks(tmp_path)
    assert turn.take(0)
    turn.end()
    taken, worker = forking.Event(), forking.Process(target=hold)
    worker.start()
    try:
        assert taken.wait(30)
        assert not turn.take(0.05)
    finally:
        worker.kill()
        worker.join()
    with turn.among_workers:
        assert turn.take(30)
