"""How a table is read: its layout, and a role for each of its columns and lines."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any

from league.sheets.cells import Cell
from league.sheets.roles import ColumnRole
from races.imports.reading.labels import NO_LABEL, RaceLabel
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
    head: Cell
    role: ColumnRole
    cells: list[Cell] = field(compare=False)  # the first that are filled
    chosen: bool = False  # by the organiser, so never second-guessed
    might_be: ColumnRole | None = None  # a doubt, which only the file's own points or the organiser can settle
    race: RaceLabel = NO_LABEL
    beside: int | None = None  # the index of the race's results, for that race's points or grid
    team: str = ""  # of the driver who heads it
    carried: bool = False  # an empty cell repeats the one above

    @property
    def header(self) -> str:
        return self.head.text

    @property
    def sample(self) -> str:
        return self.cells[0].text if self.cells else ""

    @property
    def is_unknown(self) -> bool:
        return self.role is ColumnRole.IGNORE and not (self.chosen or self.head.heading.role)

    @property
    def holds_names(self) -> bool:
        return self.share("is_name") > 0.5 >= self.share("is_result")

    def share(self, kind: str) -> float:
        """How much of it is of a kind of cell, such as `is_result`. Error cells could be anything."""
        return fmean([bool(getattr(cell, kind)) for cell in self.cells if not cell.is_error] or [0])


class Columns(tuple[MappedColumn, ...]):
    def having(self, *roles: ColumnRole) -> list[MappedColumn]:
        return [each for each in self if each.role in roles]

    def changed(self, columns: Iterable[MappedColumn], **changes: Any) -> "Columns":
        indexes = {each.index for each in columns}
        return Columns(replace(each, **changes) if each.index in indexes else each for each in self)

    def read_as(self, role: ColumnRole, columns: Iterable[MappedColumn], doubt: ColumnRole | None = None) -> "Columns":
        return self.changed((each for each in columns if not each.chosen), role=role, might_be=doubt)


@dataclass(frozen=True, slots=True)
class TableMapping:
    """The preview edits it through `Choices.columns`, `.lines` and `.cells`."""

    layout: Layout
    header_line: int | None
    columns: Columns
    lines: Mapping[int, LineRole] = field(default_factory=dict)  # by number; any other line holds results
    cells: str = ""  # one of `Cells`, for a grid
    doubtful_lines: tuple[int, ...] = ()

    @property
    def is_one_race(self) -> bool:
        return self.layout in (Layout.SINGLE_RACE, Layout.ORDER)
