"""Hashed, compressed static files under any server, with no `collectstatic` step."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse
from filelock import FileLock
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.storage import CompressedManifestStaticFilesStorage

from dominoes_site.environment import writing_in

RELATIVE_IMPORT = (
    r"""(?P<matched>(?P<before>\b(?:from|import)[\s(]*["'`])"""
    r"""(?P<url>\.\.?/[^"'`$\s]+\.m?js)(?=["'`]))"""
)


# django-htmx has files that no page asks for, and compressing them would hold up a first start.
UNUSED = ["htmax-*", "htmx-4*", "htmx-2.js", "ext"]
LIBRARIES = ("admin/", "django_htmx/")
MINIFIERS = {".js": jsmin, ".css": cssmin}


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Django's own rewriting misses some ways to write an import, and that script would run twice.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("*.js", ((RELATIVE_IMPORT, "%(before)s%(url)s"),)),
    )
    # Each pass settles one more link in a chain of imports. A circle of them never settles.
    max_post_process_passes = 20

    def _save(self, name: str, content: "ContentFile[bytes]") -> object:
        """Our own scripts and styles lose their comments and spaces, a quarter of what is sent."""
        minify = MINIFIERS.get(Path(name).suffix)
        if minify and not name.startswith(LIBRARIES):
            content = ContentFile(minify(b"".join(content.chunks())))
        return super()._save(name, content)


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> object:
    collect()
    return WhiteNoiseMiddleware(get_response)


def collect() -> None:
    """Collect into the data folder, unless it already holds these very files."""
    sources = sorted(
        Path(storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    )
    listing = [(path, path.stat().st_size, path.stat().st_mtime_ns) for path in sources]
    fingerprint = hashlib.sha256(repr(listing).encode()).hexdigest()
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    with writing_in(settings.DATA_DIR), FileLock(settings.DATA_DIR / "static.lock"):
        if not stamp.exists() or stamp.read_text() != fingerprint:
            # Older files stay, for pages that are still open and processes still running.
            call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED)
            stamp.write_text(fingerprint)
