"""What every Pitwall command has in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from rules.errors import RuleError

_MIGRATION_LOCK = int.from_bytes(b"pitwall")


class PitwallCommand(BaseCommand):
    """Works on an empty data directory, and reports a refusal as a message with no traceback."""

    requires_system_checks = ()  # they import every page, which a command has no use for

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            self.prepare_database()
            return super().execute(*args, **options)
        except RuleError as refusal:
            raise CommandError(str(refusal)) from refusal
        except DatabaseError as error:
            raise CommandError(f"The database cannot be used: {error}{_advice(error)}") from error

    def prepare_database(self) -> None:
        prepare_database()


def _advice(error: DatabaseError) -> str:
    if getattr(error.__cause__, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        folder = settings.PITWALL_BACKUPS or settings.PITWALL_HOME / "backups"
        return f". Replace it with `pitwall restore FILE --overwrite`. The daily backups are in {folder}."
    return ""


def prepare_database() -> None:
    """Applies any migration that is due. Of several processes that start together, one does it and the rest wait."""
    with _migration_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


@contextmanager
def _migration_lock() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.PITWALL_HOME / "migrate.lock"):
            yield
        return
    # The processes may be on different machines, so the lock has to be the database's own.
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
