"""A workbook that Pitwall exported: beside the results, its sheets hold the rest of the season's facts."""

import datetime
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from league.exports.record_tables import FORMAT_KEY, WORKBOOK_FORMAT
from league.sheets.cells import Cell
from races.imports.reading.loading import Sheet
from races.imports.reading.remarks import Source, UnreadableError
from rules.championship.notation import Switch
from rules.championship.points import Points, exact
from rules.errors import MalformedError
from rules.messages import Listed, Message

T = TypeVar("T")


class CellError(MalformedError):
    def __init__(self, message: Message, source: Source) -> None:
        super().__init__(message)
        self.source = source


@dataclass(frozen=True, slots=True)
class WorkbookRow:
    """One row of such a sheet. A cell that cannot be read raises `CellError`."""

    sheet: str
    line: int
    cells: dict[str, str]

    def text(self, column: str) -> str:
        return self.cells.get(column, "")

    def source(self, column: str = "") -> Source:
        return Source(self.line, column, self.text(column), self.sheet)

    def read(self, column: str, parse: Callable[[str], T | None], expected: Message) -> T:
        try:
            value = parse(self.text(column))
        except ValueError:
            value = None
        if value is None:
            raise CellError(expected, self.source(column))
        return value

    def whole(self, column: str) -> int:
        return self.read(column, lambda text: Cell(text).whole, Message("workbook.whole", "Expected a whole number."))

    def whole_or_none(self, column: str) -> int | None:
        return self.whole(column) if self.text(column) else None

    def points(self, column: str) -> Points:
        expected = Message("workbook.number", "Expected a number.")
        return exact(self.read(column, lambda text: Cell(text).number, expected)) if self.text(column) else 0

    def yes(self, column: str) -> bool:
        return self.read(column, Switch().read, Message("workbook.switch", "Expected yes or no."))

    def one_of(self, column: str, allowed: Iterable[T]) -> T:
        by_text = {str(each): each for each in allowed}
        expected = Message("workbook.one_of", "Expected one of: {allowed}.", allowed=Listed(by_text, ","))
        return self.read(column, lambda text: by_text.get(text.lower()), expected)

    def date(self, column: str) -> datetime.date | None:
        def parse(text: str) -> datetime.date | None:
            days = set(Cell(text).dates) - {None}
            return days.pop() if len(days) == 1 else None

        expected = Message("workbook.date", "Expected a date such as 2026-01-31.")
        return self.read(column, parse, expected) if self.text(column) else None

    def time(self, column: str) -> datetime.time | None:
        expected = Message("workbook.time", "Expected a time such as 20:30.")
        return self.read(column, datetime.time.fromisoformat, expected) if self.text(column) else None


class OwnWorkbook:
    def __init__(self, sheets: list[Sheet]) -> None:
        self.sheets = {sheet.name: sheet for sheet in sheets}
        self.about = self.pairs("Season", "key")

    @classmethod
    def among(cls, sheets: list[Sheet]) -> "OwnWorkbook | None":
        workbook = cls([sheet for sheet in sheets if sheet.name == "Season" and sheet.lines])
        version = workbook.about.get(FORMAT_KEY)
        if version is not None and (Cell(version).whole or WORKBOOK_FORMAT + 1) > WORKBOOK_FORMAT:
            raise UnreadableError(
                Message("workbook.newer", "This workbook comes from a newer Pitwall. Upgrade this one to import it.")
            )
        return None if version is None else cls(sheets)

    def rows(self, name: str) -> list[WorkbookRow]:
        """An export leaves out a sheet that would be empty."""
        if name not in self.sheets:
            return []
        if refusal := self.sheets[name].refusal:
            raise UnreadableError(refusal)
        header, *lines = self.sheets[name].lines
        columns = [cell.lower() for cell in header.cells]
        return [WorkbookRow(name, line.number, dict(zip(columns, line.cells, strict=False))) for line in lines]

    def pairs(self, name: str, key: str) -> dict[str, str]:
        return {row.text(key): row.text("value") for row in self.rows(name)}
