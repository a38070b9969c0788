from contextlib import nullcontext
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from config.backups.database import schema_transaction
from config.backups.ids import after_each_migration
from config.backups.safety_copy import copy_before_migrating
from rules.errors import RuleError


class Command(migrate.Command):
    """Django's own commits each migration by itself, and a stop between two can leave tables that nothing opens."""

    help = "Upgrades the database, wholly or not at all, after a safety copy. Every command does so by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        self._settle = after_each_migration()
        try:
            with copy_before_migrating() if self._alters_data(options) else nullcontext() as copy, schema_transaction():
                super().handle(*args, **options)
        except (Error, RuleError) as error:
            raise CommandError(
                f"The database could not be upgraded, and is as it was. If the disk is full, make room and start "
                f"again. The cause: {error}"
            ) from error
        if copy:
            self.stderr.write(f"The database was first copied to {copy}", style_func=str)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        self._settle(action)
        super().migration_progress_callback(action, migration, fake)

    def _alters_data(self, options: dict[str, Any]) -> bool:
        executor = MigrationExecutor(connection)
        is_due = options["migration_name"] or executor.migration_plan(executor.loader.graph.leaf_nodes())
        only_looks = options["plan"] or options["check_unapplied"]
        return bool(executor.loader.applied_migrations and is_due and not only_looks)
