import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from game.management.commands import replay as replay_command
from tests.cases import DATA, cases, corner

RECORD = corner("Foster")
LINE = json.dumps(RECORD)


@pytest.fixture
def replay(tmp_path, capsys):
    def run(content, *flags):
        path = tmp_path / "records.json"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        status = 0
        try:
            call_command(replay_command.Command(), *flags, str(path))
        except SystemExit as stop:
            status = stop.code
        return status, capsys.readouterr().out.splitlines()

    return run


def test_the_command_reads_standard_input_with_no_data_folder():
    done = subprocess.run(
        [sys.executable, "manage.py", "replay", "--json", "-"],
        input=(DATA / "matches.jsonl").read_bytes(),
        capture_output=True,
        env={**os.environ, "DOMINOES_DATA_DIR": os.devnull},
        check=True,
    )
    assert list(map(json.loads, done.stdout.splitlines())) == [
        case["expect"] for case in cases("matches")
    ]


def test_a_reader_that_stops_early_gets_no_traceback():
    command = f"{sys.executable} manage.py replay {DATA / 'matches.jsonl'} | head -1"
    done = subprocess.run(command, shell=True, capture_output=True, text=True, check=True)
    assert (done.stdout[:9], done.stderr) == ("Record 1:", "")


@pytest.mark.parametrize(
    ("content", "count"),
    [
        (json.dumps(RECORD, indent=2), 1),
        ("\ufeff" + json.dumps(RECORD, indent="\t").replace("\n", "\r\n\r\n"), 1),
        (f"\ufeff\r\n{LINE}\r\n  \r\n{LINE}\r\n\r\n", 2),
        (f"{LINE}\r{LINE}", 2),
    ],
    ids=["indented", "indented-windows", "lines-windows", "lines-old-mac"],
)
def test_a_file_is_read_however_it_was_saved(replay, content, count):
    assert replay(content, "--json") == (0, [json.dumps(RECORD["expect"])] * count)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (json.dumps(RECORD, indent=2)[:-20], "broken JSON"),
        ("[" * 200_000, "nested too deeply"),
        ("9" * 5000, "broken JSON"),
        ("[]", "a record must be an object"),
        ("{}", '"format" is missing'),
        (json.dumps(RECORD | {"format": True}), '"format" must be a whole number'),
        (json.dumps(RECORD | {"mode": ["draw"]}), '"mode" must be text'),
        (json.dumps(RECORD | {"rounds": [7]}), 'each of "rounds" must be an object'),
        (json.dumps(RECORD | {"resigned": 2}), "seat 0 or 1"),
        (LINE.replace('"moves": [', '"moves": [null, ', 1), "round 1, move 1 (None)"),
    ],
    ids=range(10),
)
def test_a_bad_record_gets_one_line_naming_the_cause(replay, content, cause):
    status, (line,) = replay(content, "--json")
    assert status == 1
    assert cause in json.loads(line)["error"]


def test_records_after_a_refused_one_are_still_refereed(replay):
    status, lines = replay(f"{LINE[:50]}\n{LINE}", "--json")
    assert status == 1
    assert "record 1: broken JSON" in lines[0]
    assert json.loads(lines[1]) == RECORD["expect"]


def test_a_file_that_cannot_be_read_is_named(replay, monkeypatch):
    with pytest.raises(CommandError, match="cannot read nowhere: No such file"):
        call_command(replay_command.Command(), "nowhere")
    with pytest.raises(CommandError, match="not UTF-8"):
        replay(LINE.encode("utf-16"))
    with pytest.raises(CommandError, match="holds no record"):
        replay("\n\n")
    monkeypatch.setattr(replay_command, "MAX_MEGABYTES", 1)
    with pytest.raises(CommandError, match="larger than 1 MB"):
        replay(LINE + " " * 2**20)


def test_the_readable_account(replay):
    status, lines = replay(json.dumps(corner("the player who is ahead resigns")))
    assert status == 0
    assert lines[:3] == ["Record 1: draw to 150", "  Round 1", "    seat 1: 6-6"]
    assert lines[-3:] == [
        "    Seat 1 goes out and scores 6. Score 0-6.",
        "  Seat 1 resigned.",
        "  Seat 0 wins the match, 0-6.",
    ]
