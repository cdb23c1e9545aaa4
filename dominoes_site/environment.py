"""The operator's settings, read from the environment."""

from pathlib import Path

import environ
from django.core.management.utils import get_random_secret_key
from filelock import FileLock
from platformdirs import user_data_path

env = environ.Env()


def data_dir() -> Path:
    folder = Path(env.str("DOMINOES_DATA_DIR", "") or user_data_path("dominoes")).resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    if key := env.str("DOMINOES_SECRET_KEY", ""):
        return str(key)
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        if not path.exists():
            draft = path.with_suffix(".new")
            draft.touch(mode=0o600)
            draft.write_text(get_random_secret_key())
            draft.replace(path)
    return path.read_text().strip()
