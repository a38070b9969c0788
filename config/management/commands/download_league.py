from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from config.backups.archive import LEAGUE_MANIFEST
from config.backups.files import check_replaceable, draft_of
from config.transfer.downloading import races_left_behind, write_league
from league.management.base import PitwallCommand
from league.management.season import named_league
from rules.messages import ENGLISH


class Command(PitwallCommand):
    help = "Saves one league whole, with its history and no account, for another installation to load."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--league", required=True, help="the league's slug")
        parser.add_argument("--output", required=True, type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        league, output = named_league(options), Path(options["output"])
        check_replaceable(output, LEAGUE_MANIFEST)
        with draft_of(output) as draft, draft.open("wb") as file:
            manifest = write_league(league, file)
        self.stderr.write(f"Saved {output}: {ENGLISH.say(manifest.contents)}.", style_func=str)
        if warning := races_left_behind(league):
            self.stderr.write(str(warning), style_func=str)
