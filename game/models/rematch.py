from django.db import models

from game.models.match import Match


class Rematch(models.Model):
    """Where the offer to play a finished match again stands."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="rematch")
    asked = models.JSONField(default=list, blank=True, help_text="The seats that want it.")
    declined = models.JSONField(default=list, blank=True, help_text="The seats that said no.")
    host_partner = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Who is to partner seat 0, if partners change."
    )
    # No foreign key: the offer stays answered after the new match has been pruned.
    started_id = models.CharField(max_length=16, blank=True)

    def __str__(self) -> str:
        return self.match_id

    @staticmethod
    def of(match: Match) -> "Rematch":
        return getattr(match, "rematch", None) or Rematch(match=match)
