from typing import Any

from django.apps import AppConfig
from django.apps.registry import Apps
from django.db.models.signals import post_migrate

from game.computer.levels import Level


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        post_migrate.connect(add_level_settings, sender=self)


def add_level_settings(using: str, **kwargs: Any) -> None:
    """Give every level a row for the admin to edit."""
    from django.apps import apps as current

    apps: Apps = kwargs.get("apps", current)
    if "levelsettings" in apps.all_models["game"]:
        model = apps.get_model("game", "LevelSettings")
        rows = [model(level=level.value) for level in Level]
        model.objects.using(using).bulk_create(rows, ignore_conflicts=True)
