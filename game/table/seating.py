"""Who sits where on one viewer's screen, and the one name that each goes by."""

from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.engine.games import GAMES
from game.engine.rules import Rules
from game.models import Match, Seat
from game.table.faces import Face, character_at, face_of
from game.table.names import given_name, names_at
from stats.characters import CAST, Character
from stats.choices import Opponent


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


class SeatView(NamedTuple):
    name: str
    spot: Spot
    face: Face
    note: str = ""
    """What the name leaves unsaid, such as a computer's level."""
    mention: str = ""
    """How a sentence names someone known only by a role, such as "tu rival"."""
    rating: str = ""


def imagined_seats(
    rules: Rules, viewer: int = 0, level: str = Opponent.EXPERT, *, anticlockwise: bool = False
) -> tuple[SeatView, ...]:
    """The viewer among computers, at a table that no match is stored for."""
    return tuple(
        SeatView(_("You"), spot, Face.emblem(None))
        if seat == viewer
        else _computer(CAST[level][(seat - viewer) % rules.players - 1], spot)
        for seat, spot in enumerate(_spots(rules, viewer, anticlockwise=anticlockwise))
    )


def seats_at(match: Match, viewer: int | None, *, borrowed: bool = False) -> tuple[SeatView, ...]:
    """A stored match's players. A `borrowed` seat is one that the reader did not sit in.

    Friends' names are for the table, and for its live watchers.
    """
    spots = _spots(match.rules, viewer or 0, anticlockwise=GAMES[match.mode].anticlockwise)
    open_to_all = match.policy.names_shown or (match.watchable and not match.finished)
    named = match.policy.company and (open_to_all or not (viewer is None or borrowed))
    names = names_at(match) if named else []

    def view(seat: Seat, spot: Spot) -> SeatView:
        if seat.is_computer:
            return _computer(character_at(seat), spot)
        if seat.number == viewer:
            return SeatView(_("You"), spot, face_of(seat))
        if not named:
            return SeatView(_role(seat), spot, Face.emblem(None))
        if viewer is not None and match.rules.players == 2 and not given_name(seat):
            name, mention = _only_other(match)
            return SeatView(name, spot, face_of(seat), mention=mention)
        note = _("Computer") if seat.absence else ""
        return SeatView(names[seat.number], spot, face_of(seat), note)

    views = map(view, match.all_seats, spots)
    return tuple(
        each._replace(rating=str(seat.strength or ""))
        for each, seat in zip(views, match.all_seats, strict=True)
    )


def _spots(rules: Rules, viewer: int, *, anticlockwise: bool) -> list[Spot]:
    spots, direction = CLOCKWISE[rules.players], -1 if anticlockwise else 1
    return [spots[direction * (seat - viewer) % rules.players] for seat in range(rules.players)]


def _computer(character: Character, spot: Spot) -> SeatView:
    return SeatView(character.name, spot, Face.portrait(character), str(character.level.label))


def _only_other(match: Match) -> tuple[str, str]:
    if match.policy.names_shown:
        return _("Opponent"), pgettext("in a sentence", "Opponent")
    return _("Friend"), pgettext("in a sentence", "Friend")


def _role(seat: Seat) -> str:
    if not seat.match.policy.company:
        return _("Player")
    if seat.is_host:
        return _("Host")
    guest = _("%(name)s %(number)s") % {"name": _("Guest"), "number": seat.number + 1}
    return _("Guest") if seat.match.rules.players == 2 else guest
