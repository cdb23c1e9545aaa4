"""`make check`'s import rules catch what they are there for."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from tests.servers import ROOT

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("file", "source", "complaint"),
    [
        (
            "game/puzzles/new.py",
            "import game.reviews.views",
            "game.puzzles is not allowed to import game.reviews",
        ),
        ("game/new/__init__.py", "", "not listed as layers:\n\n- game.new"),
    ],
    ids=["one feature imports another", "a folder has no place"],
)
def test_the_import_rules_fail(tmp_path, file, source, complaint):
    for package in ("dominoes_site", "game", "stats"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=lambda *_: ["__pycache__"])
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text(source)

    linted = subprocess.run(
        Path(sysconfig.get_path("scripts"), "lint-imports"),
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert linted.returncode == 1
    assert complaint in linted.stdout
