"""A script has one address, however it is imported. Under two it would run twice."""

import re

import pytest
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command

from tests.servers import ROOT


@pytest.fixture
def collected(settings, tmp_path):
    """Collects some scripts, and gives the hashed name of each."""

    def collect(scripts):
        for name, text in scripts.items():
            source = tmp_path / "source" / name
            source.parent.mkdir(parents=True, exist_ok=True)
            source.write_text(text)
        settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
        settings.STATICFILES_DIRS = [tmp_path / "source"]
        settings.STATIC_ROOT = tmp_path / "collected"
        call_command("collectstatic", interactive=False, verbosity=0)
        return {name: staticfiles_storage.stored_name(name) for name in scripts}

    return collect


def served(name):
    with staticfiles_storage.open(name) as file:
        return file.read().decode()


@pytest.mark.parametrize(
    "line",
    [
        'import { a } from "./table/x.js";',
        'import {\n  a,\n} from "../puzzles/table/x.js";',
        "import * as x from '../puzzles/table/x.js'",
        'export { a } from "./table/x.js";',
        'import "./table/x.js";',
        'const x = await import("./table/x.js");',
        "import(\n  `./table/x.js`\n).then(go);",
    ],
)
def test_a_relative_import_names_the_hashed_file(collected, line):
    names = collected({"puzzles/page.js": line, "puzzles/table/x.js": "export const a = 1;"})
    hashed = names["puzzles/table/x.js"].removeprefix("puzzles/table/")
    assert hashed != "x.js"
    assert "".join(served(names["puzzles/page.js"]).split()) == "".join(
        line.replace("x.js", hashed).split()
    )


def test_a_long_chain_of_imports(collected):
    chain = {f"{number:02}.js": f'import "./{number + 1:02}.js";' for number in range(12)}
    names = collected(chain | {"12.js": ""})
    assert served(names["00.js"]) == f'import"./{names["01.js"]}";'


def test_only_our_own_scripts_lose_their_comments_and_spaces(collected):
    script = "// Why.\nconst sum = `${a} + ${b}`;\n"
    names = collected({"table/a.js": script, "admin/a.js": script})
    assert served(names["table/a.js"]) == "const sum=`${a} + ${b}`;"
    assert served(names["admin/a.js"]) == script


def test_no_script_nests_template_literals_whose_spaces_rjsmin_would_drop():
    scripts = {path.name: path.read_text() for path in ROOT.glob("static/**/*.js")}
    assert "table.js" in scripts
    assert [name for name, text in scripts.items() if re.search(r"\$\{[^}]*`", text)] == []
