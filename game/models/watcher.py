from django.db import models


class Watcher(models.Model):
    """A browser that has had a match's watching page open in the last few seconds."""

    # No foreign key: the match may be dropped while this is on its way.
    match_id = models.CharField(max_length=16)
    browser = models.CharField(max_length=64)
    seen_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match_id", "browser"], name="one_watcher_a_browser")
        ]

    def __str__(self) -> str:
        return self.match_id
