"""Longer words on the narrowest phone, and the switch as a player uses it."""

import pytest
from django.utils import translation
from playwright.sync_api import expect

from tests.browser.axe import check_axe
from tests.browser.company import gathered, open_table
from tests.browser.table import SCENES, TABLE_SCENES
from tests.browser.test_fit import faults_at
from tests.languages.test_reading import OTHERS

NARROWEST = {"width": 320, "height": 568}
# Those with the most words for their room.
TABLES = ["hint", "stuck", "counting", "capicua", "four-blocked", "partners-win", "match-end"]
PAGES = ["home", "invitation", "review", "settings"]

SPILLING = """() => {
  const mayBeCut = ".unseen-text, [data-invite], .who > *, .side span, select, svg";
  const spills = (part) => [...part.childNodes].some((node) => {
    if (node.nodeType !== Node.TEXT_NODE || !node.data.trim()) return false;
    const range = new Range();
    range.selectNode(node);
    const [text, box] = [range, part].map((each) => each.getBoundingClientRect());
    return box.width > 1 && Math.max(text.right - box.right, box.left - text.left) > 0.1;
  });
  return [...document.querySelectorAll("body *")]
    .filter((part) => part.checkVisibility() && !part.closest(mayBeCut) && spills(part))
    .map((part) => part.textContent);
}"""


@pytest.mark.slow
@pytest.mark.parametrize("language", OTHERS)
@pytest.mark.parametrize("scene", TABLES + PAGES)
def test_longer_words_fit_and_axe_finds_nothing(new_page, site, scene, language):
    page = new_page(base_url=site, locale=language, viewport=NARROWEST)
    with translation.override(language):
        SCENES[scene](page)
    expect(page.locator("html")).to_have_attribute("lang", language)
    if scene in TABLE_SCENES:
        assert list(faults_at(page, **NARROWEST)) == []
    assert page.evaluate(SPILLING) == []
    assert page.evaluate("document.documentElement.scrollWidth") == NARROWEST["width"]
    check_axe(page)


@pytest.mark.parametrize("scripts", [True, False])
def test_the_tables_settings_switch_language(new_page, site, scripts):
    page = new_page(base_url=site, locale="es-PR", java_script_enabled=scripts)
    TABLE_SCENES["stuck"](page)
    table = page.url
    page.get_by_role("button", name="Menú").click()
    page.get_by_role("button", name="Ajustes").click()
    page.get_by_role("link", name="Português").click()
    expect(page.locator("[data-action=draw]")).to_contain_text("Comprar")
    assert page.url == table


def test_friends_at_one_table_each_read_their_own_language(new_page, site):
    ana, luis = pages = [new_page(base_url=site, locale=each) for each in ("es-DO", "pt-PT")]
    open_table(gathered(pages, "draw"), *pages)
    ana.get_by_role("button", name="Decir algo").click()
    ana.get_by_role("button", name="Suerte").click()
    expect(luis.locator("#heard")).to_contain_text("Ana diz: Boa sorte")
    expect(ana.get_by_label("Tu mano")).to_be_visible()
    expect(luis.get_by_label("Sua mão")).to_be_visible()
