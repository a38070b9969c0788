from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from config.backups.restoring import restore_backup
from league.management.base import PitwallCommand


class Command(PitwallCommand):
    help = "Restores the whole installation from a backup, on either database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--overwrite", action="store_true", help="replace the leagues and accounts already here")

    def handle(self, *args: Any, **options: Any) -> None:
        manifest = restore_backup(options["file"], overwrite=options["overwrite"])
        self.stderr.write(f"Restored the backup made at {manifest.created}.", style_func=str)
