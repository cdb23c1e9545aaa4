"""The public tables as one visitor finds them."""

from dataclasses import dataclass
from math import ceil

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import cached_property

from game.models import Match
from game.play import pairing
from game.play.naming import name_columns
from game.play.welcome import ABANDONS_ALLOWED, kept_from, recently_abandoned
from game.table.objections import hide_reported
from stats.players import find_player

MOST_LISTED = 100


def public_tables() -> bool:
    return bool(settings.PUBLIC_TABLES)


@dataclass(frozen=True)
class Tables:
    request: HttpRequest
    most: int = MOST_LISTED

    @cached_property
    def player(self) -> int | None:
        return find_player(self.request.user, self.request.session)

    @cached_property
    def open(self) -> list[Match]:
        """The longest wait first."""
        found = self._load(Match.State.INVITED, "-deadline")
        unwanted = kept_from(self.player) if found else set()
        return [table for table in found if pairing.can_be_joined(table, unwanted)]

    @property
    def to_join(self) -> list[Match]:
        return [table for table in self.open if not table.seat_of(self.player)]

    @cached_property
    def live(self) -> list[Match]:
        """The most watched first, and then the newest."""
        found = self._load(Match.State.PLAYING, "-watchers", "-created_at")
        return sorted(found, key=lambda table: (table.watchers, table.created_at), reverse=True)

    def _load(self, state: str, *order: str) -> list[Match]:
        found = Match.with_seats_each(Match.public(state).order_by(*order)[: self.most])
        hide_reported(self.request, *found)
        return found


def name_shown(request: HttpRequest) -> str:
    """To strangers: what was just typed, or else what is remembered."""
    if request.user.is_anonymous and "nickname" in request.POST:
        return request.POST.get("nickname", "")
    player = find_player(request.user, request.session)
    return name_columns(player)["name"] or request.user.get_username()


def last_warning(request: HttpRequest) -> bool:
    """Whether abandoning another match means a wait."""
    player = find_player(request.user, request.session)
    return player is not None and len(recently_abandoned(player)) >= ABANDONS_ALLOWED


def seconds_until_fill(match: Match) -> int:
    return ceil(pairing.until_fill(match).total_seconds())
