"""Django's `migrate`, as one transaction that takes turns with any other.

Django records some migrations only after committing them. A kill in between would leave a change
that every later start tries, and fails, to make again.
"""

from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connection, transaction
from filelock import FileLock

# Any number will do, so long as every release takes the same one.
MIGRATION_LOCK = 0x_D0_31_70


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        with ExitStack() as self.until_done:
            if connection.vendor == "postgresql":
                self.begin()
                # A session's lock would outlive us on a connection that a pooler keeps open.
                connection.cursor().execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
            else:
                self.until_done.enter_context(FileLock(settings.DATA_DIR / "migrate.lock"))
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **named: Any) -> None:
        if action in {"apply_start", "unapply_start"}:
            if connection.in_atomic_block:
                # As a commit would. PostgreSQL alters no table whose rows have checks pending.
                connection.check_constraints()
            else:
                # No sooner, because on SQLite a transaction holds up a running server's moves.
                self.begin()
        super().migration_progress_callback(action, *args, **named)

    def begin(self) -> None:
        # SQLite alters tables with foreign keys off, and turns them off only outside a transaction.
        self.until_done.enter_context(connection.constraint_checks_disabled())
        self.until_done.enter_context(transaction.atomic())
