"""Time an upgrade: `python -m benchmarks.upgrade [MATCHES] [--release 0.1] [--postgres]`."""

import resource
import shutil
import tempfile
import time
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from tests.hosts.installation import Installation
from tests.hosts.kept_releases import WON, copies, restore, run
from tests.hosts.postgres import Postgres

# For each release, a kept database and a finished match of three rounds in it.
PATTERNS = {"0.1": ("0.1", WON), "0.2": ("0.2-friends", "jvd87hrgxy8ypcx6")}
MB = 1024 * 1024


def migrate(installation):
    """Seconds taken, and the most disk used. SQLite's temporary files have no name to look up."""
    began, before, most = time.monotonic(), shutil.disk_usage(installation.folder).used, 0
    with ThreadPoolExecutor(1) as pool:
        migrating = pool.submit(installation.dominoes, "migrate")
        while not migrating.done():
            most = max(most, shutil.disk_usage(installation.folder).used - before)
            time.sleep(0.05)
        migrating.result()
    return time.monotonic() - began, most


def main():
    parser = ArgumentParser()
    parser.add_argument("matches", type=int, nargs="?", default=100_000)
    parser.add_argument("--release", choices=PATTERNS, default="0.2")
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    release, pattern = PATTERNS[options.release]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        address = stack.enter_context(Postgres()).new_database() if options.postgres else ""
        installation = Installation(folder / "data", address)
        installation.timeout = None
        empty = shutil.disk_usage(folder).used
        restore(installation, release)
        run(installation, copies(pattern, "copy", options.matches, release))
        stored = shutil.disk_usage(folder).used - empty
        seconds, disk = migrate(installation)
        memory = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
    print(
        f"{options.matches:,} matches in {stored / MB:.0f} MB: {seconds:.0f} s, "
        f"{disk / MB:.0f} MB more disk, {memory / MB:.0f} MB of memory"
    )


if __name__ == "__main__":
    main()
