"""Copies the files that `docker build` would be given, with no need of Docker.

python -m tests.hosts.docker_context FOLDER
"""

import shutil
import sys
from pathlib import Path

from docker.utils import exclude_paths

from tests.servers import ROOT

if __name__ == "__main__":
    for name in exclude_paths(str(ROOT), (ROOT / ".dockerignore").read_text().splitlines()):
        if (ROOT / name).is_file():
            copy = Path(sys.argv[1], name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy)
