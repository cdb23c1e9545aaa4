"""Public tables, ratings and events, on the narrowest phone in the longest language."""

import pytest
from django.utils import translation

from tests.browser.axe import check_axe
from tests.browser.test_fit import SIZES, faults_at
from tests.events import scenes as events
from tests.languages.test_in_a_browser import NARROWEST, SPILLING
from tests.public import scenes as public
from tests.ratings import scenes as ratings

TABLES = public.TABLES | ratings.TABLES | events.TABLES
PAGES = public.PAGES | ratings.PAGES | events.PAGES


@pytest.mark.slow
@pytest.mark.parametrize("scene", TABLES | PAGES)
def test_it_fits_in_spanish_and_axe_finds_nothing(new_page, site, scene):
    page = new_page(base_url=site, locale="es", viewport=NARROWEST)
    with translation.override("es"):
        (TABLES | PAGES)[scene](page)
    assert page.evaluate(SPILLING) == []
    assert page.evaluate("document.documentElement.scrollWidth") == NARROWEST["width"]
    check_axe(page)
    if scene in TABLES:
        assert [(at, fault) for at in SIZES for fault in faults_at(page, *at)] == []
