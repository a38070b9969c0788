from argparse import ArgumentParser
from typing import Any

from django.db import transaction

from league.management.season import SeasonCommand
from league.models import League
from league.names import clean_slug
from league.services.changes import change
from league.services.leagues import create_league_by_command
from league.services.planning import lay_out_calendar
from league.services.samples import enter_sample_field
from league.services.seasons import next_season
from rules.championship.terms import Game


class Command(SeasonCommand):
    help = "Opens a season with the last one's field and rules, and a calendar of bundled circuits."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--game", choices=[game.value for game in Game], help="by default, last season's")
        parser.add_argument("--rounds", type=int, metavar="N", help="by default, as many as the rules allow")
        parser.add_argument("--sample-field", action="store_true", help="enter a fictional field instead")

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        slug = clean_slug(options["league"])
        league, privacy = League.objects.filter(slug=slug).first(), None
        if league is None:
            league, privacy = create_league_by_command(slug, options["league"])
        game = Game(options["game"]) if options["game"] else None
        with change(league, None):
            season = next_season(
                league, options["season"], actor=None, game=game, carry_field=not options["sample_field"]
            )
            if options["sample_field"]:
                enter_sample_field(season, actor=None)
            lay_out_calendar(season, options["rounds"], actor=None)
        drivers = season.entries.count()
        self.stdout.write(f"Opened {league.slug}/{season.slug}: {season.rounds.count()} rounds, {drivers} drivers.")
        if privacy:
            self.stdout.write(str(privacy))
        if not drivers:
            self.stderr.write("There was no field to carry over. Enter drivers on the site, or use --sample-field.")
