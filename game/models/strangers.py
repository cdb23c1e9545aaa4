"""What is stored so that strangers can meet, and keep apart."""

from django.db import models
from django.utils import timezone

from stats.models import Player


class Lobby(models.Model):
    """One row, locked while a player is found a public table, so that two who ask together meet."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)

    def __str__(self) -> str:
        return "The lobby"


class Attendance(models.Model):
    """Whether a player saw one public match through. It outlives the match and their stats."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="attendance")
    abandoned = models.BooleanField()
    ended_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return "Abandoned" if self.abandoned else "Played out"


class Objection(models.Model):
    """One player has muted another, blocked them or reported their name."""

    class Kind(models.TextChoices):
        MUTE = "mute"
        BLOCK = "block"
        REPORT = "report"

    player = models.ForeignKey(Player, models.CASCADE, related_name="objections", db_index=False)
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=6, choices=Kind)
    name = models.CharField(max_length=150, blank=True, help_text="As the other had it then.")
    made_at = models.DateTimeField(default=timezone.now)
    settled = models.BooleanField(default=False, help_text="Staff have dealt with this report.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "other", "kind"], name="one_objection_a_kind")
        ]

    def __str__(self) -> str:
        return self.name


class Sanction(models.Model):
    """What staff have decided about a player."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="sanction")
    barred = models.BooleanField("barred from public tables", default=False)
    unlisted = models.BooleanField("kept off the leaderboards", default=False)
    replaced_names = models.JSONField(
        default=dict, blank=True, help_text="Each as it reads, with the name shown in its place."
    )

    def __str__(self) -> str:
        return str(self.player)


class Report(Objection):
    """The objections that staff see."""

    class Meta:
        proxy = True
        verbose_name = "reported name"
