import json
from argparse import ArgumentParser
from typing import Any

from league.exports import season_tables
from league.exports.csv_writer import csv_text
from league.exports.table import json_number
from league.management.season import SeasonCommand, find_season, print_table
from league.selectors.tables import check_after


class Command(SeasonCommand):
    help = "Prints the drivers' or the teams' table."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--teams", action="store_true", help="the teams' table")
        parser.add_argument("--after", type=int, metavar="N", help="as it stood after round N")
        parser.add_argument("--format", choices=("table", "csv", "json"), default="table")

    def handle(self, *args: Any, **options: Any) -> None:
        season = find_season(options)
        check_after(season, options["after"])
        table = (season_tables.teams if options["teams"] else season_tables.drivers)(season, options["after"])
        if options["format"] == "csv":
            self.stdout.write(csv_text(table, "\n"))
        elif options["format"] == "json":
            lines = [dict(zip(table.columns, row, strict=True)) for row in table.rows]
            self.stdout.write(json.dumps(lines, default=json_number, ensure_ascii=False, indent=2))
        else:
            print_table(table, self.stdout)
