from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from config.backups.files import open_to_read
from config.transfer.loading import MOST_MEGABYTES, load_league, open_league_file
from league.management.base import PitwallCommand
from league.models import League
from rules.messages import ENGLISH


class Command(PitwallCommand):
    help = "Adds a league from its download, beside those that are here."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--league", default="", help="its slug here (default: the one that it had)")

    def handle(self, *args: Any, **options: Any) -> None:
        private = League.objects.filter(is_public=False).exists()
        with open_to_read(options["file"]) as file, open_league_file(file, 10 * MOST_MEGABYTES) as source:
            league = load_league(source, owner=None, slug=options["league"], private=private)
        self.stderr.write(
            f"Loaded {league} at /leagues/{league.slug}/: {ENGLISH.say(source.manifest.contents)}. "
            f"It is {'public' if league.is_public else 'private'}. The installation's owner can invite its members.",
            style_func=str,
        )
