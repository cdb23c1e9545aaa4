"""How a form names each rule and its values."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from game.engine.rules import RANGES, Award, Block, Lead

TABLES = {"two": _("Two"), "three": _("Three"), "four": _("Four"), "partners": _("Partners")}


class Wording(NamedTuple):
    label: Any
    help: Any = ""
    choices: Any = ()


# The other three rules are chosen with the table and the target.
WORDING = {
    "draw": Wording(_("Draw when stuck"), _("Otherwise a stuck player passes.")),
    "spinner": Wording(_("Spinner"), _("The first double opens two more ends.")),
    "fives": Wording(_("Score fives"), _("Ends that add up to a multiple of five score.")),
    "love": Wording(
        _("Six-love"),
        _("A win from nothing wipes the score. It is long, and can take 50 rounds."),
    ),
    "hand": Wording(
        _("Tiles in each hand"),
        choices=[("", _("As usual")), *((str(size), size) for size in RANGES["hand"])],
    ),
    "lead": Wording(
        _("After the first round, the lead goes to"),
        choices=[(Lead.WINNER, _("The last winner")), (Lead.ROTATE, _("Each player in turn"))],
    ),
    "block": Wording(
        _("A blocked round goes to"),
        choices=[
            (Block.SIDE, _("The side with fewest pips")),
            (Block.HAND, _("The lightest single hand")),
            (Block.BLOCKER, _("The lighter of blocker and next")),
        ],
    ),
    "award": Wording(
        _("Winning a round scores"),
        choices=[
            (Award.OPPONENTS, _("The opponents’ pips")),
            (Award.ALL, _("Everyone’s pips")),
            (Award.POINT, _("One point")),
            (Award.FINISH, _("1 to 4, by the last tile")),
        ],
    ),
    "capicua": Wording(_("Capicúa bonus"), _("For going out with a tile that fits both ends.")),
    "all_pass": Wording(_("All-pass bonus"), _("For making everyone else pass.")),
    "opening_pass": Wording(
        _("Opening-pass bonus"),
        _("For making the next player pass on the lead, if your partner can play."),
    ),
}
