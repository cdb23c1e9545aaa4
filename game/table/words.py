"""What the table says of a position, whoever sits at it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.text import capfirst, get_text_list
from django.utils.translation import get_language, gettext_noop, pgettext
from django.utils.translation import gettext as _

from game.engine.errors import DominoesError
from game.engine.line import Line
from game.engine.moves import ENDS, Bonus, End, Play, Stuck
from game.engine.position import Position

SUITS = (
    gettext_noop("blanks"),
    gettext_noop("ones"),
    gettext_noop("twos"),
    gettext_noop("threes"),
    gettext_noop("fours"),
    gettext_noop("fives"),
    gettext_noop("sixes"),
)
END_NAMES = {
    End.LEFT: gettext_noop("Left end: %(number)s."),
    End.RIGHT: gettext_noop("Right end: %(number)s."),
    End.UP: gettext_noop("Top end: %(number)s."),
    End.DOWN: gettext_noop("Bottom end: %(number)s."),
}


class BonusWords(NamedTuple):
    name: str
    banner: str
    sentence: str


BONUSES = {
    Bonus.ALL_PASS: BonusWords(
        gettext_noop("All pass"),
        gettext_noop("All pass! +%(points)s"),
        gettext_noop("Everyone else had passed: a bonus of %(bonus)s."),
    ),
    Bonus.OPENING_PASS: BonusWords(
        gettext_noop("Opening pass"),
        gettext_noop("Opening pass! +%(points)s"),
        gettext_noop("The lead made the next player pass: a bonus of %(bonus)s."),
    ),
}


def prompt(position: Position) -> str:
    """What the seat whose turn it is should do."""
    due = position.legal[0]
    if not isinstance(due, Play):
        return _("No tile fits, so draw.") if due == Stuck.DRAW else _("No tile fits, so pass.")
    if position.board.events:
        return _("Your turn.")
    if not position.board.forced_lead:
        return _("Your lead: play any tile.")
    if due.tile.is_double:
        return _("Lead %(tile)s, the highest double.") % {"tile": due.tile}
    return _("Nobody has a double. Lead %(tile)s, the heaviest tile.") % {"tile": due.tile}


def misfit(position: Position) -> str:
    """Why a tile that has no move cannot be played."""
    if not position.legal:
        return _("It is not your turn.")
    if not position.board.events:
        return prompt(position)
    *others, last = sorted(set(position.line.ends))
    if not others:
        return _("That tile does not fit: it needs a %(number)s.") % {"number": last}
    values = {"numbers": ", ".join(map(str, others)), "last": last}
    return _("That tile does not fit: it needs a %(numbers)s or a %(last)s.") % values


def end_name(end: End, number: int) -> str:
    return _(END_NAMES[end]) % {"number": number}


def placed(play: Play, line: Line) -> str:
    """A play as advice. It names the end by its number, since an arm may have turned any way."""
    if play.end is None:
        return str(play.tile)
    number = line.ends[play.end.order]
    values = {"tile": play.tile, "number": number}
    # Ends that show one number can still differ in the tile that shows it.
    kinds = {
        end: _tip(line, end) for end in ENDS[: len(line.ends)] if line.ends[end.order] == number
    }
    if len(set(kinds.values())) == 1:
        return _("%(tile)s on the %(number)s") % values
    if kinds[play.end] == "spinner":
        return _("%(tile)s on the spinner") % values
    if kinds[play.end] == "double":
        return _("%(tile)s on the double") % values
    return _("%(tile)s on the %(number)s away from the double") % values


def _tip(line: Line, end: End) -> str:
    if end in line.bare or not _begun(line, end):
        return "spinner"
    return "double" if line.end_pips[end.order] > line.ends[end.order] else "plain"


def _begun(line: Line, end: End) -> bool:
    return end in {End.LEFT, End.RIGHT} or any(laid.arm == end for laid in line.laid)


def count(line: Line) -> str:
    """How the ends add up, half by half."""
    halves = list(line.ends)
    if len(line.laid) > 1:
        ends = zip(ENDS, line.ends, line.end_pips, strict=False)
        counted = [(number, pips) for end, number, pips in ends if _begun(line, end)]
        halves = [half for number, pips in counted for half in [number] * (1 + (pips > number))]
    return f"{' + '.join(map(str, halves))} = {line.count}" if halves else ""


def suits(numbers: Iterable[int], *, both: bool = False) -> str:
    names = [_(SUITS[number]) for number in sorted(set(numbers))]
    joint = pgettext("threes and fives", "and") if both else pgettext("no threes or fives", "or")
    return str(get_text_list(list(names), joint))


def refusal(error: DominoesError) -> str:
    return f"{capfirst(_(error.template) % error.values)}."


def joined(sentence: str) -> str:
    """Once names are filled in: Spanish says "e" for "y" before an i sound, but "y hielo"."""
    spanish = (get_language() or "").startswith("es")
    return re.sub(r"(?<= )y(?= [hH]?[iIíÍ](?![aeoáéó]))", "e", sentence) if spanish else sentence


def unbroken(text: object) -> SafeString:
    """As HTML in which no line can break inside a tile's name."""
    return SafeString(
        re.sub(r"\b[0-6]-[0-6]\b", r'<span class="whole">\g<0></span>', escape(str(text)))
    )
