from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from config.backups.saving import database_name, is_empty, save_backup
from league.management.base import PitwallCommand
from rules.messages import ENGLISH


class Command(PitwallCommand):
    help = "Saves the whole installation to one file. The site can stay running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="an earlier backup of that name is replaced")

    def prepare_database(self) -> None:
        if not is_empty():  # an empty one is the wrong one, and will be refused
            super().prepare_database()

    def handle(self, *args: Any, **options: Any) -> None:
        contents = ENGLISH.say(save_backup(options["file"]).contents)
        self.stderr.write(f"Saved {options['file']}: {contents}, from {database_name()}.", style_func=str)
