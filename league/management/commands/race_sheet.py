import json
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from league.api.serializers.sheets import SheetSerializer
from league.exports.table import Cell, ExportTable, name
from league.management.season import SeasonCommand, find_season, print_table
from league.selectors.sheets import Sheet, race_sheet


class Command(SeasonCommand):
    help = "Prints how things stand before a round: pit order, points in hand, and who may not start."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--round", type=int, metavar="N", help="by default, the next to be run")
        parser.add_argument("--format", choices=("table", "json"), default="table")

    def handle(self, *args: Any, **options: Any) -> None:
        sheet = race_sheet(find_season(options), options["round"])
        for conflict in sheet.conflicts:
            self.stderr.write(str(conflict.text))
        if options["format"] == "json":
            self.stdout.write(json.dumps(SheetSerializer(sheet).data, ensure_ascii=False, indent=2))
            return
        self.stdout.write(f"{sheet.record.season}, before round {sheet.number}")
        for table in _tables(sheet):
            if table.rows:
                self.stdout.write("")
                print_table(table, self.stdout)


def _tables(sheet: Sheet) -> Iterator[ExportTable]:
    for table in sheet.tables:
        where = f", table {table.table}" if len(sheet.tables) > 1 else ""
        yield ExportTable(
            f"Pits{where}", ("pit", "team", "why"), [[p.pit, p.team.name, str(p.reason)] for p in table.pits]
        )
        cars: list[list[Cell]] = [
            [d.driver.name, name(d.team), d.driver_points, str(d.reason or "")] for d in table.drivers
        ]
        yield ExportTable(f"Drivers{where}", ("driver", "team", "Driver Points", "may not start"), cars)
        yield ExportTable(f"Teams{where}", ("team", "Team Points"), [[t.team.name, t.team_points] for t in table.teams])
    yield ExportTable(
        "Sitting out", ("driver", "why"), [[each.driver.name, str(each.reason)] for each in sheet.sitting_out]
    )
    yield ExportTable("Optional rules in force", ("rule",), [[rule.label] for rule in sheet.rules_in_force])
