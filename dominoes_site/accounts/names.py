"""What an account may be called, and when two names are the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from stats.names import without_blanks

NAME_TAKEN = _("Someone already has that name. Try another.")

# Joiners and selectors. Sinhala and Persian are spelt with some, but none makes another name.
UNSEEN = re.compile(
    r"[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
# Python's \w leaves out the vowel signs and accents that sit on a letter. MARK stands for them all.
MARK = "\u0300"
NAME = re.compile(rf"(?:[^\W_]{MARK}{{0,6}}|[@.+_-])+")


def fold(name: str) -> str:
    # Done here because SQLite's own comparison knows the case of ASCII letters only.
    return unicodedata.normalize("NFKC", UNSEEN.sub("", name)).strip().casefold()


def fold_as_new(name: str) -> str:
    """The folded name of an account that signed up with this one."""
    return fold(without_blanks(name))


def validate_name(name: str) -> None:
    seen = UNSEEN.sub("", name)
    outline = "".join(MARK if unicodedata.category(each) in {"Mn", "Mc"} else each for each in seen)
    if name != without_blanks(name) or not NAME.fullmatch(outline):
        message = _("A name may hold only letters, digits and @ . + - _, with no spaces.")
        raise ValidationError(message, code="invalid")
