"""What results are counted under, with the names that players see."""

from typing import TYPE_CHECKING

from django.db import models
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class GameMode(models.TextChoices):
    DRAW = "draw", _("Draw")
    BLOCK = "block", _("Block")
    FIVES = "fives", _("All Fives")
    AMERICAN = "american", _("Spinner Fives")
    LATIN = "latin", _("Latin partners")
    DOMINICAN = "dominican", _("Dominican")
    JAMAICAN = "jamaican", _("Jamaican")
    BRAZILIAN = "brazilian", _("Brazilian")
    CUSTOM = "custom", _("Custom")


class Seating(models.TextChoices):
    TWO = "two", _("Two players")
    THREE = "three", _("Three players")
    FOUR = "four", _("Four players")
    PARTNERS = "partners", _("Partners")


class Opponent(models.TextChoices):
    """The levels from weakest to strongest, and then a person."""

    EASY = "easy", _("Easy")
    NORMAL = "normal", _("Normal")
    HARD = "hard", _("Hard")
    EXPERT = "expert", _("Expert")
    FRIEND = "friend", _("A friend")

    @property
    def heading(self) -> "StrOrPromise":
        """In records, where friends and strangers count together."""
        return _("People") if self == Opponent.FRIEND else self.label


class Shape(models.TextChoices):
    STAR = "star", _("Star")
    HEART = "heart", _("Heart")
    MOON = "moon", _("Moon")
    BOLT = "bolt", _("Lightning")
    LEAF = "leaf", _("Leaf")
    DIAMOND = "diamond", _("Diamond")


class Colour(models.TextChoices):
    RED = "red", _("Red")
    ORANGE = "orange", _("Orange")
    GREEN = "green", _("Green")
    BLUE = "blue", _("Blue")
    PURPLE = "purple", _("Purple")
    SLATE = "slate", _("Slate")


LEVELS = [(value, label) for value, label in Opponent.choices if value != Opponent.FRIEND]
