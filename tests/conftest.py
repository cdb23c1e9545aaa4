import pytest
from playwright.sync_api import expect, sync_playwright

from dominoes_site.serving import limits
from dominoes_site.serving.static_files import collect
from scripts import catalogues
from tests import chromium
from tests.servers import Server

PHONE = {"width": 360, "height": 640}


def pytest_sessionstart():
    catalogues.compile_all()


@pytest.fixture(scope="session", autouse=True)
def _static_files():
    collect()


@pytest.fixture(autouse=True)
def _fresh_limits():
    limits.counts.clear()


@pytest.fixture(scope="session")
def shared_server(django_db_setup):
    with Server.on_test_database("workers") as server:
        yield server


@pytest.fixture
def site(shared_server, transactional_db):
    """The address of a real `dominoes serve` that shares the test's database."""
    return shared_server.url


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def new_page(browser, transactional_db):
    """Opens a page as a new visitor, on a phone unless told. No script may throw."""
    contexts, errors = [], []

    def open_page(**options):
        context = browser.new_context(**{"viewport": PHONE, "reduced_motion": "reduce", **options})
        context.on("weberror", lambda failure: errors.append(failure.error))
        context.set_default_timeout(20_000)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page, site):
    """A phone whose relative addresses lead to the site."""
    return new_page(base_url=site)
