from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError

from config.backups.damage import check_integrity, set_aside
from config.backups.database import is_embedded
from config.backups.files import open_to_read
from config.backups.restoring import Backup, open_backup, restore_backup
from config.backups.saving import database_name, is_empty
from league.management.base import PitwallCommand, prepare_database
from rules.messages import ENGLISH


class Command(PitwallCommand):
    help = "Restores the whole installation from a backup, on either database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--overwrite", action="store_true", help="replace what is here, even if damaged, keeping a copy of it"
        )

    def prepare_database(self) -> None:
        """Left to `handle`, since the database may be beyond it."""

    def handle(self, *args: Any, **options: Any) -> None:
        with open_to_read(options["file"]) as file:
            backup = open_backup(file)
            copy = self._restore(backup, options["overwrite"])
        if copy:
            self.stderr.write(f"The database was first copied to {copy}", style_func=str)
        made, contents = backup.manifest.created, ENGLISH.say(backup.manifest.contents)
        self.stderr.write(f"Restored the backup made at {made}: {contents}, into {database_name()}.", style_func=str)

    def _restore(self, backup: Backup, overwrite: bool) -> Path | None:
        if fault := _prepare_or_find_fault():
            if not overwrite:
                raise CommandError(f"The database cannot be used ({fault}). To replace it, add --overwrite.")
            with set_aside() as damaged:
                prepare_database()
                restore_backup(backup)
            return damaged
        if not (overwrite or is_empty()):
            raise CommandError("This installation already has leagues or accounts. To replace them, add --overwrite.")
        return restore_backup(backup)


def _prepare_or_find_fault() -> str:
    """What is wrong with an embedded database that cannot be read or upgraded, or else nothing."""
    try:
        if is_embedded():
            check_integrity()
        prepare_database()
    except (DatabaseError, CommandError) as error:
        if not is_embedded():
            raise
        return str(error.__cause__ or error)
    return ""
