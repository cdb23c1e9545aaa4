from django.db import models
from django.utils import timezone


class Heartbeat(models.Model):
    """One row for the whole site, from which every process can tell an outage."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    well_at = models.DateTimeField(default=timezone.now, help_text="A server last ran and saved.")
    reached_at = models.DateTimeField(default=timezone.now, help_text="A table last got through.")

    def __str__(self) -> str:
        return str(self.well_at)
