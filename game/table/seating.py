"""Who sits where on one viewer's screen, and the one name that each goes by."""

from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from game.engine.games import GAMES
from game.engine.rules import Rules
from game.models import Match, Seat
from game.table.names import given_name, names_at


class Spot(StrEnum):
    """A side of the screen. The viewer is at the bottom."""

    SOUTH = "south"
    WEST = "west"
    NORTH = "north"
    EAST = "east"

    @property
    def order(self) -> int:
        return CLOCKWISE[4].index(self)


CLOCKWISE: dict[int, tuple[Spot, ...]] = {
    2: (Spot.SOUTH, Spot.NORTH),
    3: (Spot.SOUTH, Spot.WEST, Spot.EAST),
    4: tuple(Spot),
}
COMPASS = {
    Spot.SOUTH: gettext_noop("South"),
    Spot.WEST: gettext_noop("West"),
    Spot.NORTH: gettext_noop("North"),
    Spot.EAST: gettext_noop("East"),
}


class SeatView(NamedTuple):
    name: str
    spot: Spot
    note: str = ""
    """What the name leaves unsaid, such as a computer's level."""
    mention: str = ""
    """How a sentence names someone known only by a role, such as "tu compañero"."""


def unnamed_seats(
    rules: Rules, viewer: int | None = 0, *, anticlockwise: bool = False
) -> tuple[SeatView, ...]:
    """Players known only by their seats. A visitor, who has none, looks on from seat 0."""
    spots, direction = CLOCKWISE[rules.players], -1 if anticlockwise else 1

    def view(seat: int) -> SeatView:
        spot = spots[direction * (seat - (viewer or 0)) % rules.players]
        if seat == viewer:
            return SeatView(_("You"), spot)
        if viewer is not None and seat == rules.partner_of(viewer):
            return SeatView(_("Partner"), spot, mention=pgettext("in a sentence", "Partner"))
        if viewer is not None and rules.players == 2:
            return SeatView(_("Opponent"), spot, mention=pgettext("in a sentence", "Opponent"))
        return SeatView(_(COMPASS[spot]), spot)

    return tuple(map(view, range(rules.players)))


def seats_at(match: Match, viewer: int | None) -> tuple[SeatView, ...]:
    """A stored match's players. Friends' names are for the table, and for its live watchers."""
    unnamed = unnamed_seats(match.rules, viewer, anticlockwise=GAMES[match.mode].anticlockwise)
    names = names_at(match) if match.policy.company else []
    return tuple(
        view if seat.number == viewer else _introduced(view, seat, viewer, names)
        for view, seat in zip(unnamed, match.all_seats, strict=True)
    )


def _introduced(view: SeatView, seat: Seat, viewer: int | None, names: list[str]) -> SeatView:
    match, rules = seat.match, seat.match.rules
    open_to_all = match.policy.public or (match.watchable and not match.finished)
    if seat.is_person and (viewer is not None or open_to_all):
        if viewer is not None and rules.players == 2 and not given_name(seat):
            friend = SeatView(_("Friend"), view.spot, mention=pgettext("in a sentence", "Friend"))
            return view if match.policy.public else friend
        note = view.name if viewer is not None and seat.number == rules.partner_of(viewer) else ""
        return SeatView(names[seat.number], view.spot, _("Computer") if seat.absence else note)
    role = _role(seat, viewer)
    return SeatView(role, view.spot) if rules.players == 2 else view._replace(note=role)


def _role(seat: Seat, viewer: int | None) -> str:
    if seat.is_computer:
        return str(seat.get_level_display())
    if not seat.match.policy.company:
        return _("Player")
    return _("Guest") if seat.number else _("Host")
