"""A workbook that Pitwall exported: beside the results, its sheets hold the rest of the season's facts."""

import datetime
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from league.exports.record_tables import FORMAT_KEY, WORKBOOK_FORMAT
from races.imports.reading import values
from races.imports.reading.choices import Choices
from races.imports.reading.dates import read_dates
from races.imports.reading.findings import Findings, Remark, UnreadableError
from races.imports.reading.headers import table_at
from races.imports.reading.long import read_long
from races.imports.reading.rows import Layout, Reading
from races.imports.reading.sheets import Sheet
from rules.championship.notation import Switch
from rules.championship.points import Points, exact
from rules.errors import MalformedError

T = TypeVar("T")


class CellError(MalformedError):
    def __init__(self, remark: Remark) -> None:
        super().__init__(str(remark))
        self.remark = remark


@dataclass(frozen=True, slots=True)
class Item:
    """One row of such a sheet. A cell that cannot be read raises `CellError`."""

    sheet: str
    line: int
    cells: dict[str, str]

    def text(self, column: str) -> str:
        return self.cells.get(column, "")

    def error(self, message: str, column: str = "") -> CellError:
        return CellError(Remark(message, self.line, column, self.text(column), self.sheet))

    def read(self, column: str, parse: Callable[[str], T | None], expected: str) -> T:
        try:
            value = parse(self.text(column))
        except ValueError:
            value = None
        if value is None:
            raise self.error(f"Expected {expected}.", column)
        return value

    def whole(self, column: str) -> int:
        return self.read(column, values.whole, "a whole number")

    def whole_or_none(self, column: str) -> int | None:
        return self.whole(column) if self.text(column) else None

    def points(self, column: str) -> Points:
        return exact(self.read(column, values.number, "a number")) if self.text(column) else 0

    def yes(self, column: str) -> bool:
        return self.read(column, Switch().read, "yes or no")

    def one_of(self, column: str, allowed: Iterable[T]) -> T:
        by_text = {str(each): each for each in allowed}
        return self.read(column, lambda text: by_text.get(text.lower()), f"one of: {', '.join(by_text)}")

    def date(self, column: str) -> datetime.date | None:
        def parse(text: str) -> datetime.date | None:
            findings = Findings()
            day = read_dates([text], "", findings)[text]
            return None if findings.blocked else day

        return self.read(column, parse, "a date such as 2026-01-31") if self.text(column) else None

    def time(self, column: str) -> datetime.time | None:
        return self.read(column, datetime.time.fromisoformat, "a time such as 20:30") if self.text(column) else None


class Record:
    def __init__(self, sheets: list[Sheet]) -> None:
        self._sheets = {sheet.name: sheet for sheet in sheets}
        self.about = self.pairs("Season", "key")

    @classmethod
    def among(cls, sheets: list[Sheet]) -> "Record | None":
        record = cls(sheets)
        version = record.about.get(FORMAT_KEY)
        if version is not None and (values.whole(version) or WORKBOOK_FORMAT + 1) > WORKBOOK_FORMAT:
            raise UnreadableError("This workbook comes from a newer Pitwall. Upgrade this one to import it.")
        return None if version is None else record

    def items(self, name: str) -> list[Item]:
        """An export leaves out a sheet that would be empty."""
        if name not in self._sheets:
            return []
        header, *lines = self._sheets[name].lines
        columns = [cell.lower() for cell in header.cells]
        return [Item(name, line.number, dict(zip(columns, line.cells, strict=False))) for line in lines]

    def pairs(self, name: str, key: str) -> dict[str, str]:
        return {item.text(key): item.text("value") for item in self.items(name)}

    def with_rules(self, choices: Choices) -> Choices:
        """The workbook's game and rules, under any that are given now."""
        game = {"game": self.about["game"]} if "game" in self.about else {}
        return replace(choices, settings=game | self.pairs("Rules", "setting") | choices.settings)

    def read_results(self) -> Reading:
        """Its headers and words are our own, so nothing that a league has taught applies to them."""
        if "Results" not in self._sheets:
            raise UnreadableError("The workbook has lost its Results sheet. Name another with --sheet.")
        reading = Reading(Findings(), sheet="Results", sheets=list(self._sheets))
        table = table_at(self._sheets["Results"], 0, Choices(), reading.findings)
        reading.columns = table.columns
        read_long(table, reading, Choices(), "")
        reading.layout = Layout.WORKBOOK
        return reading
