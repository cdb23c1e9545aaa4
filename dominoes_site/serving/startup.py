"""What every entry point does first."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.template.loader import get_template
from django.urls import resolve

from game.computer.levels import warm_up

# gunicorn and uvicorn stop, where they would respawn, when a worker ends with this status.
CANNOT_BOOT = 3


@contextmanager
def starting(failure_status: int = CANNOT_BOOT) -> Iterator[None]:
    """Load the settings. A wrong one, now or within the block, ends the process with one line."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dominoes_site.settings")
    try:
        # Read now, because Django's command line hides a wrong setting behind "Unknown command".
        settings.INSTALLED_APPS  # noqa: B018
        yield
    except ImproperlyConfigured as error:
        print(f"dominoes: {error}", file=sys.stderr)
        sys.exit(failure_status)


def get_ready() -> None:
    """Do now what the first players would otherwise wait for."""
    warm_up()
    resolve("/")  # imports every view
    for path in sorted(settings.ASSETS_DIR.glob("templates/table/*.html")):
        get_template(f"table/{path.name}")
    # What is loaded by now stays for good, and walking it would pause each full collection.
    gc.collect()
    gc.freeze()
