"""Django's SQLite backend, with a queue for transactions.

SQLite has one writer at a time and no queue: a writer that finds it busy sleeps, longer each
time, while newcomers go ahead. In a rush, some moves would wait seconds and then fail.
"""

from django.db import OperationalError
from django.db.backends.sqlite3 import base, features

from dominoes_site.sqlite.turns import turn


class DatabaseFeatures(features.DatabaseFeatures):
    # Django finds out in a transaction, and takes a busy database for one with no JSON.
    supports_json_field = True


class DatabaseWrapper(base.DatabaseWrapper):
    features_class = DatabaseFeatures
    has_turn = False

    def set_autocommit(
        self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False
    ) -> None:
        """`atomic` turns autocommit off to begin a transaction, and on again once it has ended."""
        if autocommit:
            self.end_turn()
        else:
            self.ensure_connection()
            self.wait_for_turn()
        try:
            super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)
        except BaseException:
            self.end_turn()
            raise

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.end_turn()

    def wait_for_turn(self) -> None:
        patience = self.settings_dict["OPTIONS"]["timeout"]
        self.has_turn = self.has_turn or turn.take(patience)
        if not self.has_turn:
            raise OperationalError("database is locked")

    def end_turn(self) -> None:
        if self.has_turn:
            self.has_turn = False
            turn.end()
