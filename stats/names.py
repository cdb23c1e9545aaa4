"""Names that people choose, and keeping them from passing for someone else's."""

import re
import unicodedata
from functools import cache

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from stats.characters import CAST
from stats.choices import Opponent

LONGEST = 20

# Persian, the Indic scripts and emoji need these two. Other invisible characters only deceive.
JOINERS = "\u200c\u200d"
# Letters, signs and marks by their category, but drawn as nothing.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U00013441\U00013442\U00016fe4\U0001d159"
# The Cyrillic and Greek letters that are drawn like Latin ones, as capitals or not.
LOOK_ALIKES = str.maketrans("авекмнорстухіѕјԁαβεζηικμνορτυχ", "abekmhopctyxisjdabezhikmnoptyx")


def tidy(typed: str) -> str:
    """One line of visible text, which is empty if none was typed."""
    words = (
        "".join(filter(_is_kept, word)).strip(JOINERS)
        for word in unicodedata.normalize("NFC", typed).split()
    )
    name = " ".join(filter(None, words))
    return name if any(unicodedata.category(each)[0] in "LNPS" for each in name) else ""


def _is_kept(character: str) -> bool:
    hidden = unicodedata.category(character) in {"Cc", "Cf", "Cs"} or character in BLANKS
    return character in JOINERS or not hidden


def without_blanks(name: str) -> str:
    return "".join(each for each in name if each not in BLANKS)


def as_read(name: str) -> str:
    """What a name looks like at a glance: no case, accents, blanks or look-alike letters."""
    letters = unicodedata.normalize("NFKD", without_blanks(name)).casefold().translate(LOOK_ALIKES)
    return "".join(each for each in letters if unicodedata.category(each) not in {"Mn", "Cf"})


def spellings(name: str) -> set[str]:
    """The folded account names that it could pass for, which may have accents of their own."""
    latin = unicodedata.normalize("NFKD", name).casefold().translate(LOOK_ALIKES)
    seen = ("".join(each for each in text if each not in JOINERS) for text in (name, latin))
    return {as_read(name), *(unicodedata.normalize("NFKC", text).casefold() for text in seen)}


def sounds_like_the_table(name: str) -> bool:
    """Whether it holds a word that the table uses for a computer, or for whoever is reading."""
    return not _table_words(get_language()).isdisjoint(re.findall(r"[^\W\d_]+", as_read(name)))


@cache
def _table_words(_language: str) -> frozenset[str]:
    levels = [level for level in Opponent if level != Opponent.FRIEND]
    animals = [character.name for level in levels for character in CAST[level]]
    roles = [_("Partner"), _("Opponent"), _("Computer"), _("You")]
    ours = [*levels, *(str(level.label) for level in levels), *animals, *roles]
    return frozenset(map(as_read, ours))
