import json
from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from league.exports.table import ExportTable
from league.management.season import SeasonCommand, find_season, print_table
from league.selectors.facts import roster
from league.selectors.title import season_outlook, titles
from races.api.title import ForecastSerializer
from races.title.display import percent
from races.title.forecasting import forecast
from races.title.moments import DEFAULT_SEED
from races.title.selectors import ContenderChances, ForecastState, TitleChances
from rules.messages import Message
from rules.numbers import as_decimal


class Command(SeasonCommand):
    help = "Prints each driver's and team's chance of the title. It needs no worker, and saves nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--seed", type=int, default=DEFAULT_SEED, metavar="N", help="same seed, same answer")
        parser.add_argument("--format", choices=("table", "json"), default="table")

    def handle(self, *args: Any, **options: Any) -> None:
        season = find_season(options)
        ahead = season_outlook(season)
        now = forecast(ahead, options["seed"])
        chances = TitleChances(titles(ahead, roster(season.league)), ForecastState.CURRENT, [now])
        if options["format"] == "json":
            self.stdout.write(json.dumps(ForecastSerializer(chances).data, ensure_ascii=False, indent=2))
            return
        self._print("driver", chances.drivers, chances.titles.drivers.summary.sentence)
        if chances.teams:
            self.stdout.write("")
            self._print("team", chances.teams, chances.titles.teams.summary.sentence)

    def _print(self, noun: str, odds: Sequence[ContenderChances], sentence: Message) -> None:
        rows = [
            (who.position, who.name, as_decimal(who.points), as_decimal(who.most_points), percent(chance))
            for who, chance, _ in odds
        ]
        columns = ("position", noun, "points", "can reach", "chance")
        print_table(ExportTable(f"{noun.title()}s’ title", columns, rows), self.stdout)
        self.stdout.write(str(sentence))
