from django.db import models
from django.utils import timezone

from stats.models import Player


class ClosedMatch(models.Model):
    """All that remains of a match that was dropped with no result, so its tables can say why."""

    class Reason(models.TextChoices):
        CANCELLED = "cancelled", "The invitation was cancelled"
        CALLED_OFF = "called-off", "Called off"
        EMPTIED = "emptied", "Its last player stopped waiting"
        NO_SHOW = "no-show", "A player failed to start"

    id = models.CharField(primary_key=True, max_length=16)
    reason = models.CharField(max_length=10, choices=Reason)
    closed_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    closed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.id
