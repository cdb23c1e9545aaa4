"""A sentence of an explanation, and what it is about."""

from enum import Enum, auto
from typing import Any, NamedTuple

from game.engine.errors import gettext_noop

WINS_MATCH = gettext_noop("%(play)s scores %(points)s, which wins the match at once.")
BEYOND_NOISE = 3
"""In standard errors. The coach calls nothing smaller a difference."""


class Reason(NamedTuple):
    """Keeps its wording and its values apart, so that it can be stored and then translated.

    Of the values, `play` and `other` are moves, `reply` is a tile, `seat` gives the wording its
    `name`, and `numbers` gives it `suits`. The rest are figures.
    """

    template: str
    values: dict[str, Any]


class Topic(Enum):
    """Ties a figure from the playouts to the facts on the table that lie behind it."""

    SCORING = auto()
    GIFT = auto()
    OWN_HAND = auto()
    THEIR_HAND = auto()
    PARTNER = auto()
    BLOCK = auto()
    PIPS = auto()
    ROUND = auto()
