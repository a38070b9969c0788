"""How a table is read: its layout, and a role for each of its columns and lines."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from league.sheets.roles import ColumnRole
from rules.championship.terms import Term


class Layout(Term):
    LONG = "long", "A row for each car in each race"
    WIDE_PLACES = "wide-places", "A row for each driver, with places"
    WIDE_POINTS = "wide-points", "A row for each driver, with points"
    TURNED_PLACES = "turned-places", "A row for each race, with places"
    TURNED_POINTS = "turned-points", "A row for each race, with points"
    NAMES = "names", "A grid of races and places, with names"
    SINGLE_RACE = "single-race", "A single race"
    ORDER = "order", "A finishing order"
    WORKBOOK = "workbook", "A season exported from Pitwall"


class LineRole(Term):
    RESULT = "result", "Results"
    IGNORE = "ignore", "Not read"
    HEADER = "header", "The header"
    TITLE = "title", "A title"
    TOTAL = "total", "Season totals"
    BONUS = "bonus", "Bonus points"
    PENALTY = "penalty", "Penalty points"


@dataclass(frozen=True, slots=True)
class MappedColumn:
    index: int
    letter: str
    header: str
    role: ColumnRole
    sample: str = ""
    chosen: bool = False  # by the organiser, so never second-guessed


@dataclass(frozen=True, slots=True)
class TableMapping:
    """The preview edits it through `Choices.columns`, `.lines` and `.cells`."""

    sheet: str
    layout: Layout
    header_line: int | None
    columns: tuple[MappedColumn, ...]
    cells: str = ""  # one of `Cells`, for a grid
    lines: Mapping[int, LineRole] = field(default_factory=dict)  # by number; any other line holds results
