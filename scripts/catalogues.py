"""Keeps the catalogues under locale/."""

import argparse
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ["dominoes_site", "game", "stats", "templates"]
STAYS_ENGLISH = ["**/admin/**", "**/admin.py", "**/management/**", "**/migrations/**"]
READERS = [
    *((pattern, "ignore") for pattern in STAYS_ENGLISH),
    ("**.py", "python"),
    ("**.html", "jinja2"),
    ("**.txt", "jinja2"),
]
JINJA_OPTIONS = {"newstyle_gettext": "true", "trimmed": "true", "silent": "false"}
# Each function, and which of its arguments are the message and its context.
MARKERS = {
    **dict.fromkeys(["_", "gettext", "gettext_lazy", "gettext_noop"]),
    **dict.fromkeys(["ngettext", "ngettext_lazy"], (1, 2)),
    **dict.fromkeys(["pgettext", "pgettext_lazy"], ((1, "c"), 2)),
}
# A value, a literal or stray percent sign, or a piece of markup.
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[a-z%]?|\{\w*\}|<[^>]*>")


def catalogues(root: Path) -> list[Path]:
    return sorted(root.glob("locale/*/LC_MESSAGES/django.po"))


def compile_all(root: Path = ROOT) -> None:
    for source in catalogues(root):
        # Moved into place whole, since another process may be reading it.
        draft = source.with_name(f"{os.getpid()}.mo")
        polib.pofile(str(source)).save_as_mofile(str(draft))
        draft.replace(source.with_suffix(".mo"))


def update(root: Path = ROOT) -> None:
    """Bring each catalogue's messages into step with the source."""
    for catalogue in _updated(root):
        catalogue.save()


def faults(root: Path = ROOT) -> list[str]:
    """What `update` would leave for a translator to do."""
    return [
        f"{Path(catalogue.fpath).relative_to(root)}: {fault}: {entry.msgid!r}"
        for catalogue in _updated(root)
        for entry in catalogue
        for fault in _faults_of(entry)
    ]


def _updated(root: Path) -> Iterator[polib.POFile]:
    messages = _messages(root)
    for source in catalogues(root):
        catalogue = polib.pofile(str(source), wrapwidth=0)
        catalogue.merge(messages)
        catalogue.sort(key=lambda entry: (entry.occurrences[:1], entry.msgid_with_context))
        yield catalogue


def _messages(root: Path) -> polib.POFile:
    # Imported late, because building a wheel compiles the catalogues without it.
    from babel.messages.extract import extract_from_dir

    entries: dict[tuple[str | None, str], polib.POEntry] = {}
    options = {pattern: JINJA_OPTIONS for pattern, reader in READERS if reader == "jinja2"}
    for folder in SOURCES:
        found = extract_from_dir(root / folder, READERS, options, MARKERS)
        for name, _line, message, _comments, context in found:
            singular, plural = (message, "") if isinstance(message, str) else message
            entry = polib.POEntry(msgid=singular, msgid_plural=plural, msgctxt=context)
            entry.msgstr_plural = {0: "", 1: ""} if plural else {}
            entry = entries.setdefault((context, singular), entry)
            entry.occurrences = sorted({*entry.occurrences, (f"{folder}/{name}", "")})
    messages = polib.POFile()
    messages.extend(entries.values())
    return messages


def _faults_of(entry: polib.POEntry) -> Iterator[str]:
    forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
    if entry.obsolete:
        yield "no longer in the source"
    elif not all(forms):
        yield "not translated"
    elif not _same_placeholders(entry, forms):
        yield "placeholders differ"
    elif entry.fuzzy:
        yield "fuzzy"


def _same_placeholders(entry: polib.POEntry, forms: list[str]) -> bool:
    """Only the first form may do as an English singular does, and leave out the number."""
    full = _placeholders(entry.msgid_plural or entry.msgid)
    first, *others = map(_placeholders, forms)
    return first in (full, _placeholders(entry.msgid)) and all(each == full for each in others)


def _placeholders(message: str) -> set[str]:
    return set(PLACEHOLDER.findall(message))


def check() -> None:
    if found := faults():
        sys.exit("\n".join([*found, "docs/developing/translating.md says how to mend these."]))


if __name__ == "__main__":
    jobs = {"compile": compile_all, "update": update, "check": check}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    jobs[parser.parse_args().job]()
