from django.db import models

from stats.choices import LEVELS


class LevelSettings(models.Model):
    """Where an operator's tuning of a level differs from its defaults."""

    level = models.CharField(primary_key=True, max_length=8, choices=LEVELS, editable=False)
    overrides = models.JSONField(default=dict, blank=True)

    class Meta:
        verbose_name = verbose_name_plural = "level settings"

    def __str__(self) -> str:
        return str(self.get_level_display())
