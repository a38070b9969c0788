from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from config.backups.saving import save_backup
from league.management.base import PitwallCommand


class Command(PitwallCommand):
    help = "Saves the whole installation to one file. The site can stay running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="an earlier backup of that name is replaced")

    def handle(self, *args: Any, **options: Any) -> None:
        save_backup(options["file"])
        self.stderr.write(f"Saved {options['file']}.", style_func=str)
