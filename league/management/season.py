"""What the commands that work on one season share."""

from argparse import ArgumentParser
from collections.abc import Mapping
from typing import Any

from django.core.management.base import OutputWrapper
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from league.exports.table import ExportTable
from league.management.base import PitwallCommand
from league.models import League, Season
from rules.errors import MalformedError
from rules.messages import Listed, Message

_PIPED_WIDTH = 250  # so that no name is folded when there is no terminal to fit


class SeasonCommand(PitwallCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--league", required=True, help="the league's slug")
        parser.add_argument("--season", required=True, help="the season's slug")


def named_league(options: Mapping[str, Any]) -> League:
    league = League.objects.filter(slug=options["league"].lower()).first()
    if league is None:
        raise MalformedError(
            Message(
                "command.no_such_league",
                "There is no league “{slug}”. Make one with import_results or new_season.",
                slug=options["league"],
            )
        )
    return league


def find_season(options: Mapping[str, Any]) -> Season:
    league = named_league(options)
    season = league.seasons.filter(slug=options["season"].lower()).first()
    if season is None:
        known = list(league.seasons.order_by("pk").values_list("slug", flat=True))
        raise MalformedError(
            Message(
                "command.no_such_season",
                "{league} has no season “{slug}”. It has: {known}.",
                league=league.name,
                slug=options["season"],
                known=Listed(known, ",") if known else Message("command.no_seasons", "none"),
            )
        )
    return season


def print_table(table: ExportTable, out: OutputWrapper) -> None:
    drawn = RichTable(*table.columns, title=Text(table.title), title_justify="left", box=None)
    for row in table.rows:
        # As `Text`, so that brackets in a name are not read as markup.
        drawn.add_row(*(Text("" if cell is None else str(cell)) for cell in row))
    console = Console(width=None if out.isatty() else _PIPED_WIDTH, force_terminal=out.isatty())
    with console.capture() as captured:
        console.print(drawn)
    out.write("\n".join(line.rstrip() for line in captured.get().splitlines()))
