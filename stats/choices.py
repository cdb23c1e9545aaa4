"""What results are counted under, with the names that players see."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class GameMode(models.TextChoices):
    DRAW = "draw", _("Draw")
    BLOCK = "block", _("Block")
    FIVES = "fives", _("All Fives")


class Opponent(models.TextChoices):
    EASY = "easy", _("Easy")
    NORMAL = "normal", _("Normal")
    HARD = "hard", _("Hard")
    EXPERT = "expert", _("Expert")
    FRIEND = "friend", _("A friend")
