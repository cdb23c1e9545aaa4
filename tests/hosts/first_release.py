"""The database kept from release 0.1, with more matches written in its own columns."""

import shutil
import sqlite3
from contextlib import closing

from tests.hosts.postgres import execute
from tests.servers import ROOT

LOST, UNDER_WAY, WON, FRIENDS = (
    "hk5mkamsx6x4he5a",
    "a8aqa3tk2dmgcm4s",
    "uegyzqxpb5p5gp82",
    "x4zx2ree9j9cmety",
)
MATCH = """mode level target house_rules state seq score0 score1 winner resigned claimed joined_from
    hints last_hint rematch_asked_by rematch_id created_at moved_at player0_id player1_id"""
ROUND = """number deal salt seal start_score0 start_score1 last_winner dealt_by events board over
    winner"""


def restore(installation, release="0.1"):
    kept = ROOT / f"tests/data/release-{release}"
    shutil.copytree(kept, installation.folder, dirs_exist_ok=True)
    if installation.database_url:
        execute(installation.database_url, (kept / "postgres.sql").read_text())
    return kept


def run(installation, sql):
    if installation.database_url:
        execute(installation.database_url, sql)
    else:
        with closing(sqlite3.connect(installation.sqlite_file)) as database:
            database.executescript(sql)


def copies(original, name, count=1, **changes):
    """SQL that stores a match again as `name`1, `name`2 and so on. Changes are SQL too."""
    each = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count})"

    def insert(table, key, columns):
        names = ", ".join(f'"{column}"' for column in columns)
        values = ", ".join(str(changes.get(f"{table}_{c}", f'"{c}"')) for c in columns)
        return f"""{each} INSERT INTO game_{table} ({key}, {names})
            SELECT '{name}' || i, {values} FROM game_{table}, n WHERE {key} = '{original}';"""

    return insert("match", "id", MATCH.split()) + insert("round", "match_id", ROUND.split())
