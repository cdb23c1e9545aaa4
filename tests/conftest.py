from contextlib import ExitStack
from unittest.mock import patch

import pytest
from django.conf import settings
from django.template.backends.jinja2 import Template
from django.test.signals import template_rendered
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from dominoes_site.serving import limits
from dominoes_site.serving.static_files import collect
from game.live import audience, presence
from scripts import catalogues
from tests import chromium
from tests.servers import Server

PHONE = {"width": 360, "height": 640}


def pytest_sessionstart():
    catalogues.compile_all()


def pytest_configure(config):
    """Collecting static files takes seconds, so they are kept until one of them changes."""
    kept = config.cache.mkdir("static")
    settings.STATIC_ROOT.symlink_to(kept)
    with FileLock(kept.with_suffix(".lock")):
        collect()


@pytest.fixture(scope="session", autouse=True)
def _context_on_responses():
    """Django's test client records the context only of its own kind of template."""
    render = Template.render

    def recording(template, context=None, request=None):
        template_rendered.send(template, template=template.template, context=context or {})
        return render(template, context, request)

    with patch.object(Template, "render", recording):
        yield


@pytest.fixture(autouse=True)
def _fresh_process():
    limits.counts.clear()
    presence.seen.clear()
    audience.noted.clear()


@pytest.fixture(scope="session")
def shared_server(django_db_setup):
    with Server.on_test_database("workers") as server:
        yield server


@pytest.fixture
def site(shared_server, transactional_db):
    """The address of a real `dominoes serve` that shares the test's database."""
    return shared_server.url


@pytest.fixture
def launch(transactional_db):
    """Starts any other server on the test's database."""
    with ExitStack() as running:
        yield lambda command, **variables: running.enter_context(
            Server.on_test_database(command, **variables)
        )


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
