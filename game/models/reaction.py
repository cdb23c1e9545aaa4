from django.db import models
from django.utils.translation import gettext_lazy as _

from game.models.seat import Seat


class Reaction(models.Model):
    """The last thing that a seat said."""

    class Phrase(models.TextChoices):
        GOOD_LUCK = "good-luck", _("Good luck")
        WELL_PLAYED = "well-played", _("Well played")
        OUCH = "ouch", _("Ouch")
        HA = "ha", _("Ha ha!")
        YOUR_TURN = "your-turn", _("Your turn!")
        THINKING = "thinking", _("Let me think")
        GOOD_GAME = "good-game", _("Good game")
        ONE_MORE = "one-more", _("One more?")

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="reaction")
    phrase = models.CharField(max_length=12, choices=Phrase)
    said_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.phrase
