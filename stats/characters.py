"""The computers are animals, so that none is taken for a person. A level has one for each seat."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from stats.choices import Opponent


class Character(NamedTuple):
    animal: str
    level: Opponent

    @property
    def name(self) -> str:
        return _(self.animal)


ANIMALS = {
    Opponent.EASY: (gettext_noop("Rabbit"), gettext_noop("Mouse"), gettext_noop("Koala")),
    Opponent.NORMAL: (gettext_noop("Cat"), gettext_noop("Frog"), gettext_noop("Panda")),
    Opponent.HARD: (gettext_noop("Fox"), gettext_noop("Bear"), gettext_noop("Penguin")),
    Opponent.EXPERT: (gettext_noop("Owl"), gettext_noop("Tiger"), gettext_noop("Wolf")),
}
CAST: dict[str, list[Character]] = {
    level: [Character(animal, level) for animal in animals] for level, animals in ANIMALS.items()
}
