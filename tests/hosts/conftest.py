import pytest

from tests.hosts.installation import Installation
from tests.hosts.postgres import Postgres


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def on_sqlite(tmp_path):
    return Installation(tmp_path / "data")


@pytest.fixture
def on_postgres(tmp_path, postgres):
    return Installation(tmp_path / "data", postgres.new_database())


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.servers)])
def installation(request):
    """A new installation on each database in turn."""
    return request.getfixturevalue(f"on_{request.param}")
