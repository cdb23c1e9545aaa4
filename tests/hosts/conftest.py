"""Installations start with the work of a first start already done, unless they are `empty`."""

import shutil

import pytest

from tests.hosts.installation import Installation
from tests.hosts.postgres import Postgres

EACH_DATABASE = ["sqlite", pytest.param("postgres", marks=pytest.mark.servers)]


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    site = Installation(tmp_path_factory.mktemp("migrated"))
    site.dominoes("migrate")
    return site.sqlite_file


@pytest.fixture(scope="session")
def migrated_postgres(tmp_path_factory, postgres):
    site = Installation(tmp_path_factory.mktemp("migrated"), postgres.new_database())
    site.dominoes("migrate")
    return site.database_url


@pytest.fixture
def on_sqlite(tmp_path, migrated_sqlite):
    site = Installation(tmp_path / "data").with_static_files()
    shutil.copy(migrated_sqlite, site.sqlite_file)
    return site


@pytest.fixture
def on_postgres(tmp_path, postgres, migrated_postgres):
    database = postgres.new_database(copy_of=migrated_postgres)
    return Installation(tmp_path / "data", database).with_static_files()


@pytest.fixture(params=EACH_DATABASE)
def installation(request):
    return request.getfixturevalue(f"on_{request.param}")


@pytest.fixture
def empty_on_sqlite(tmp_path):
    return Installation(tmp_path / "data")


@pytest.fixture
def empty_on_postgres(tmp_path, postgres):
    return Installation(tmp_path / "data", postgres.new_database())


@pytest.fixture(params=EACH_DATABASE)
def empty(request):
    """An installation with no data folder and no tables, on each database in turn."""
    return request.getfixturevalue(f"empty_on_{request.param}")
