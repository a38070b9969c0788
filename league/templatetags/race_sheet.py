"""Filters that arrange a race sheet for the page."""

import math
from itertools import zip_longest

from django import template

from league.display.wear import WearSheet
from league.selectors.sheets import SheetDriver, SheetPit, SheetTeam, TableSheet

register = template.Library()
register.filter("budget", WearSheet.budget)


@register.filter
def in_grid_order(drivers: list[SheetDriver]) -> list[SheetDriver]:
    return sorted(drivers, key=lambda each: each.grid or math.inf)


@register.filter
def garages(table: TableSheet) -> list[tuple[SheetTeam, SheetPit | None]]:
    """The teams are in pit order already, where there are pits."""
    return list(zip_longest(table.teams, table.pits))
