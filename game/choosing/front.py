"""The games as the home page offers them, and reading its form."""

from typing import NamedTuple

from django.http import QueryDict
from django.utils.http import urlencode
from django.utils.translation import get_language

from game.choosing.catalogue import CATALOGUE, Listing
from game.engine.formats import rules_in_full
from game.engine.games import NAMED, PLAIN_MODES
from game.engine.rules import Rules
from game.models import Match
from stats.choices import GameMode
from stats.ladder import Ladder, ladders

# The partners game that a newcomer who reads this language is likeliest to know.
FAMILIAR: dict[str | None, str] = {"es": GameMode.LATIN, "pt-br": GameMode.BRAZILIAN}


class Offered(NamedTuple):
    listing: Listing
    rules: Rules
    ladder: Ladder
    featured: bool
    """A phone shows only these."""

    @property
    def plain(self) -> bool:
        return self.listing.mode in PLAIN_MODES

    @property
    def custom(self) -> bool:
        return self.rules not in NAMED

    @property
    def changes(self) -> str:
        """The rules as fields for `POST /play/`, unless they are the usual ones."""
        return "" if self.rules == self.listing.game.rules else urlencode(rules_in_full(self.rules))


def offered(player: int | None, last: Match | None, picked: str) -> list[Offered]:
    """The player's own game has the rules of their `last` match, unless it is a plain one."""
    own = {last.mode: last.rules} if last and last.mode not in PLAIN_MODES else {}
    besides = {picked, *own} - set(PLAIN_MODES) or {FAMILIAR.get(get_language(), "")}
    climbed = ladders(player)
    return [
        Offered(
            listing,
            own.get(mode, listing.game.rules),
            climbed[mode],
            featured=mode in PLAIN_MODES or mode in besides,
        )
        for mode, listing in CATALOGUE.items()
    ]


def as_meant(posted: QueryDict) -> QueryDict:
    """The page's target and house rule are the plain games'. Any other game brings its own."""
    changes = posted.get(f"rules-{posted.get('mode')}")
    if changes is None:
        return posted
    meant = posted.copy()
    for name in ("target", "house_rules"):
        meant.pop(name, None)
    meant.update(QueryDict(changes))
    return meant
