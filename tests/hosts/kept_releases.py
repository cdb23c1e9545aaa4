"""The databases kept from releases, with more matches written in their own columns."""

import shutil
import sqlite3
from contextlib import closing

from tests.hosts.postgres import execute
from tests.servers import ROOT

# The matches of 0.1.
LOST, UNDER_WAY, WON, FRIENDS = (
    "hk5mkamsx6x4he5a",
    "a8aqa3tk2dmgcm4s",
    "uegyzqxpb5p5gp82",
    "x4zx2ree9j9cmety",
)
TABLES = ["game_match", "game_seat", "game_round", "stats_result"]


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


def columns_of(table, release):
    kept = ROOT / f"tests/data/release-{release}/dominoes.sqlite3"
    with closing(sqlite3.connect(f"{kept.as_uri()}?immutable=1", uri=True)) as database:
        return [name for _, name, *_ in database.execute(f"PRAGMA table_info({table})")]


def copies(original, name, count=1, release="0.1", **changes):
    """SQL that stores a match again as `name`1, `name`2 and so on. Changes are SQL too."""
    each = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count})"

    def insert(table):
        key = "id" if table == "game_match" else "match_id"
        columns = [column for column in columns_of(table, release) if column not in ("id", key)]
        model = table.partition("_")[2]
        names = ", ".join(f'"{column}"' for column in columns)
        values = ", ".join(str(changes.get(f"{model}_{c}", f'"{c}"')) for c in columns)
        return f"""{each} INSERT INTO {table} ({key}, {names})
            SELECT '{name}' || i, {values} FROM {table}, n WHERE {key} = '{original}';"""

    return "".join(insert(table) for table in TABLES if columns_of(table, release))
