from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from league.management.base import PitwallCommand
from league.management.season import named_league
from races.publishing.folder import publish_to
from races.publishing.site import PrivateLeagueError


class Command(PitwallCommand):
    help = "Saves a league's public pages, pictures and spreadsheets as a static site, for any host."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--league", required=True, help="the league's slug")
        parser.add_argument(
            "--output", required=True, type=Path, metavar="DIR", help="a new folder, or the one of last time"
        )
        parser.add_argument("--yes", action="store_true", help="publish it even though it is private")

    def handle(self, *args: Any, **options: Any) -> None:
        league, output = named_league(options), Path(options["output"])
        try:
            files = publish_to(league, output, even_if_private=options["yes"], on_progress=lambda done, total: None)
        except PrivateLeagueError as refusal:
            raise CommandError(f"{refusal} To publish it all the same, add --yes.") from refusal
        except OSError as error:
            raise CommandError(f"{output} cannot be written: {error.strerror}.") from error
        self.stderr.write(f"Published {len(files)} files. Its first page is {output / 'index.html'}", style_func=str)
