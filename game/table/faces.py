"""The picture by a seat: a computer's portrait, or a person's emblem."""

from typing import NamedTuple, Self

from django.templatetags.static import static

from game.models import Seat
from stats.characters import CAST, Character


class Face(NamedTuple):
    sprite: str
    shape: str
    tint: str

    @property
    def href(self) -> str:
        return f"{static(self.sprite)}#{self.shape}"

    @classmethod
    def portrait(cls, character: Character) -> Self:
        return cls("site/faces.svg", character.animal.lower(), character.level)

    @classmethod
    def emblem(cls, stored: str | None) -> Self:
        return cls("site/emblems.svg", *(stored or "person slate").split())


def character_at(seat: Seat) -> Character:
    """By the seat alone, so it stays as others come and go. Seat 0 borrows a person's number."""
    people = [each.number for each in seat.match.all_seats if not each.is_computer]
    return CAST[seat.level][(seat.number or min(people, default=0)) - 1]


def face_of(seat: Seat) -> Face:
    return Face.portrait(character_at(seat)) if seat.is_computer else Face.emblem(seat.emblem)


def faces_of_level(level: str) -> list[Face]:
    """For each of the other seats in turn. Friends and strangers have yet to show theirs."""
    return list(map(Face.portrait, CAST.get(level, []))) or [Face.emblem(None)] * 3
