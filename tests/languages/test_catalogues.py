"""The check that `make check` runs, on a small project of its own."""

from scripts import catalogues

SOURCE = """
_("Good %(name)s"), _("Missing"), _("Fuzzy"), _("Renamed %(name)s"), _("Sure %(of)s%%")
ngettext("A tile", "%(count)s tiles", 1), ngettext("A pip", "%(count)s pips", 1)
ngettext("A half", "%(count)s halves", 1)
"""
CATALOGUE = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=(n != 1);\n"

msgid "Good %(name)s"
msgstr "Bien, %(name)s"

#, fuzzy
msgid "Fuzzy"
msgstr "Dudoso"

msgid "Renamed %(name)s"
msgstr "Otro %(nombre)s"

msgid "Sure %(of)s%%"
msgstr "Seguro %(of)s%"

msgid "<b>Bold</b>"
msgstr "<b>Negrita"

msgid "Old"
msgstr "Viejo"

msgid "A tile"
msgid_plural "%(count)s tiles"
msgstr[0] "Una ficha"
msgstr[1] "%(count)s fichas"

msgid "A pip"
msgid_plural "%(count)s pips"
msgstr[0] "Un punto"
msgstr[1] "Puntos"

msgid "A half"
msgid_plural "%(count)s halves"
msgstr[0] "Una mitad"
msgstr[1] ""
"""


def test_the_check_names_each_fault_and_changes_nothing(tmp_path):
    for folder in [*catalogues.SOURCES, "locale/es/LC_MESSAGES"]:
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "game/words.py").write_text(SOURCE)
    (tmp_path / "game/admin.py").write_text('_("For staff")')
    (tmp_path / "templates/page.html").write_text('{{ _("<b>Bold</b>") }}')
    spanish = tmp_path / "locale/es/LC_MESSAGES/django.po"
    spanish.write_text(CATALOGUE)
    assert {fault.split(": ", 1)[1] for fault in catalogues.faults(tmp_path)} == {
        "not translated: 'Missing'",
        "not translated: 'A half'",
        "fuzzy: 'Fuzzy'",
        "placeholders differ: 'Renamed %(name)s'",
        "placeholders differ: 'Sure %(of)s%%'",
        "placeholders differ: '<b>Bold</b>'",
        "placeholders differ: 'A pip'",
        "no longer in the source: 'Old'",
    }
    assert spanish.read_text() == CATALOGUE
