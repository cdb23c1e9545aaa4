from django.db import models
from django.db.models import Q
from django.utils import timezone

from game.arena.ratings import NEWCOMERS_DEVIATION, START, Strength
from stats.choices import GameMode
from stats.models import Player


class Rating(models.Model):
    """A player's, in one named game. Someone with no row is a newcomer."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    mode = models.CharField(max_length=12, choices=GameMode)
    value = models.FloatField(default=START)
    deviation = models.FloatField(default=NEWCOMERS_DEVIATION)
    matches = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField(default=timezone.now)
    listed = models.BooleanField(
        default=False, help_text="It is an account’s, settled, and not kept off the leaderboard."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "mode"], name="one_rating_a_game")]
        indexes = [
            models.Index(
                fields=["mode", "-value", "played_at"], condition=Q(listed=True), name="leaderboard"
            )
        ]

    def __str__(self) -> str:
        return str(self.strength)

    @property
    def strength(self) -> Strength:
        return Strength(self.value, self.deviation)


class RatingChange(models.Model):
    class Cause(models.TextChoices):
        WON = "won", "Won"
        LOST = "lost", "Lost"
        ABANDONED = "abandoned", "Abandoned the match"
        STOOD_IN = "stood-in", "A computer made over a third of their plays"
        LET_DOWN = "let-down", "Half a loss, because their partner went"

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="rating_changes", db_index=False
    )
    mode = models.CharField(max_length=12, choices=GameMode)
    # No foreign key: a change outlives its match.
    match_id = models.CharField(max_length=16)
    side = models.PositiveSmallIntegerField()
    cause = models.CharField(max_length=10, choices=Cause)
    before = models.FloatField()
    after = models.FloatField()
    provisional = models.BooleanField(help_text="Afterwards.")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "match_id"], name="one_change_a_match")
        ]
        indexes = [models.Index(fields=["player", "made_at"], name="changes_in_order")]

    def __str__(self) -> str:
        return f"{round(self.after) - round(self.before):+}".replace("-", "−")
