"""The `dominoes` command, which `manage.py` also runs."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

# These run with no database, data folder or setting at all.
STANDALONE_COMMANDS = {"arena", "bot", "replay"}


def main() -> None:
    if len(sys.argv) > 1 and sys.argv[1] in STANDALONE_COMMANDS:
        settings.configure()
        load_command_class("game", sys.argv[1]).run_from_argv(sys.argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dominoes_site.settings")
    try:
        # Django would hide a wrong setting behind "Unknown command", so read them first.
        settings.INSTALLED_APPS  # noqa: B018
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"dominoes: {error}")
