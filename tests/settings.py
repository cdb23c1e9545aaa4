"""The site's own settings, with a throwaway data folder that test servers share."""

import atexit
import os
import shutil
import tempfile

if "DOMINOES_TEST_DIR" not in os.environ:
    os.environ["DOMINOES_TEST_DIR"] = tempfile.mkdtemp(prefix="dominoes-tests-")
    atexit.register(shutil.rmtree, os.environ["DOMINOES_TEST_DIR"], ignore_errors=True)
# One for each of pytest's workers, or they would find each other's coach busy.
os.environ["DOMINOES_DATA_DIR"] = "{DOMINOES_TEST_DIR}/{worker}".format(
    **os.environ, worker=os.getenv("PYTEST_XDIST_WORKER", "")
)
# Playwright runs an event loop in the thread that the tests use the database from.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from tests.quick_hashing import *  # noqa: F403
from tests.quick_hashing import DATA_DIR, DATABASES, MIDDLEWARE

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that a real server in another process can open it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

# Or every test client would begin by listing the static files, which takes a tenth of a second.
WHITENOISE_AUTOREFRESH = True
MIDDLEWARE[MIDDLEWARE.index("dominoes_site.serving.static_files.middleware")] = (
    "whitenoise.middleware.WhiteNoiseMiddleware"
)
