"""How a table is read: its layout, and a role for each of its columns and lines."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from league.sheets.roles import ColumnRole
from races.imports.reading.labels import RaceLabel
from rules.championship.terms import Term
from rules.messages import Message


class Layout(Term):
    LONG = "long", Message("layout.long", "A row for each car in each race")
    WIDE_PLACES = "wide-places", Message("layout.wide-places", "A row for each driver, with places")
    WIDE_POINTS = "wide-points", Message("layout.wide-points", "A row for each driver, with points")
    TURNED_PLACES = "turned-places", Message("layout.turned-places", "A row for each race, with places")
    TURNED_POINTS = "turned-points", Message("layout.turned-points", "A row for each race, with points")
    NAMES = "names", Message("layout.names", "A grid of races and places, with names")
    SINGLE_RACE = "single-race", Message("layout.single-race", "A single race")
    ORDER = "order", Message("layout.order", "A finishing order")
    WORKBOOK = "workbook", Message("layout.workbook", "A season exported from Pitwall")


class LineRole(Term):
    RESULT = "result", Message("linerole.result", "Results")
    IGNORE = "ignore", Message("linerole.ignore", "Not read")
    HEADER = "header", Message("linerole.header", "The header")
    TITLE = "title", Message("linerole.title", "A title")
    TEAM = "team", Message("linerole.team", "The team of the drivers below")
    POLE = "pole", Message("linerole.pole", "Pole positions")
    TOTAL = "total", Message("linerole.total", "Totals")
    BONUS = "bonus", Message("linerole.bonus", "Bonus points")
    PENALTY = "penalty", Message("linerole.penalty", "Penalty points")


@dataclass(frozen=True, slots=True)
class MappedColumn:
    index: int
    letter: str
    header: str
    role: ColumnRole
    sample: str = ""
    chosen: bool = False  # by the organiser, so never second-guessed
    might_be: ColumnRole | None = None  # a doubt, which only the file's own points or the organiser can settle
    race: RaceLabel = RaceLabel()  # noqa: RUF009
    is_race: bool = False  # by its header alone
    beside: int | None = None  # the index of the race's results, for that race's points or grid
    team: str = ""  # of the driver who heads it
    carried: bool = False  # an empty cell repeats the one above


@dataclass(frozen=True, slots=True)
class TableMapping:
    """The preview edits it through `Choices.columns`, `.lines` and `.cells`."""

    sheet: str
    layout: Layout
    header_line: int | None
    columns: tuple[MappedColumn, ...]
    cells: str = ""  # one of `Cells`, for a grid
    lines: Mapping[int, LineRole] = field(default_factory=dict)  # by number; any other line holds results
    doubtful_lines: tuple[int, ...] = ()

    def having(self, *roles: ColumnRole) -> list[MappedColumn]:
        return [column for column in self.columns if column.role in roles]
