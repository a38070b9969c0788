"""A workbook that Pitwall exported: beside the results, its sheets hold the rest of the season's facts."""

import datetime
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain, repeat
from typing import TypeVar

from league.exports.glossary import GLOSSARY_SHEET, TRANSLATED, Glossary
from league.exports.labels import COLUMNS, topic_of
from league.exports.record_tables import FORMAT_KEY, WORKBOOK_FORMAT
from league.sheets.cells import Cell
from races.imports.reading.loading import HEADER_LINES, Sheet
from races.imports.reading.remarks import Source, UnreadableError
from races.imports.reading.translated_workbook import (
    carried_glossary,
    header_of,
    in_keys,
    likely_glossary,
    refuse_stray_tab,
)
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
    glossary: Glossary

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
        as_written = (self.glossary.word(topic_of(self.sheet, column), text) for text in by_text)
        expected = Message("workbook.one_of", "Expected one of: {allowed}.", allowed=Listed(as_written, ","))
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
    """Its sheets, columns and stored values go by their English keys, in whichever language it was written."""

    def __init__(self, sheets: list[Sheet], glossary: Glossary | None = None) -> None:
        self.glossary = glossary or Glossary()
        keyed = [in_keys(sheet, glossary) for sheet in sheets] if glossary else sheets
        # Of two tabs with one key, ours is the one under the title that we gave it.
        pairs = list(zip(sheets, keyed, strict=True))
        ours = {sheet.name: sheet for written, sheet in pairs if written.name == self.title(sheet.name)}
        self.sheets = {sheet.name: sheet for sheet in keyed} | ours
        self.about = self.pairs("Season", "key")

    @classmethod
    def among(cls, sheets: list[Sheet]) -> "OwnWorkbook | None":
        marked = cls([sheet for sheet in sheets if sheet.name == GLOSSARY_SHEET and sheet.lines])
        version = marked.about.get(FORMAT_KEY)
        if version is None:
            if len(sheets) == 1:
                refuse_stray_tab(sheets[0])
            is_ours = any(FORMAT_KEY in line.cells for sheet in sheets for line in sheet.lines[:HEADER_LINES])
            glossary = likely_glossary(sheets) if is_ours else None
            return cls(sheets, glossary)._checked() if glossary else None
        _check_format(version.removesuffix(TRANSLATED))
        if not version.endswith(TRANSLATED):
            return cls(sheets)
        entries = ((row.text("topic"), row.text("key"), row.text("value")) for row in marked.rows(GLOSSARY_SHEET))
        return cls([sheet for sheet in sheets if sheet.name != GLOSSARY_SHEET], carried_glossary(entries))._checked()

    def _checked(self) -> "OwnWorkbook":
        for column in ("key", "value"):
            self.require("Season", column)
        _check_format(self.about.get(FORMAT_KEY, str(WORKBOOK_FORMAT)))
        return self

    def require(self, sheet: str, column: str) -> None:
        """Refuses a sheet whose column was deleted, where to read it as blank would lose something."""
        if any(column not in row.cells for row in self.rows(sheet)[:1]):
            message = Message(
                "workbook.column_lost",
                "The sheet “{sheet}” has lost its column “{column}”. Put it back, or download the workbook again.",
                sheet=self.title(sheet),
                column=self.glossary.word("column", column),
            )
            raise UnreadableError(message)

    def title(self, sheet: str) -> str:
        """What the workbook calls a sheet."""
        return self.glossary.word("sheet", sheet)

    def as_written(self, cell: Source) -> Source:
        """A cell under the words that its user sees."""
        value = self.glossary.word(topic_of(cell.sheet, cell.column), cell.value)
        return Source(cell.line, self.glossary.word("column", cell.column), value, self.title(cell.sheet))

    def rows(self, name: str) -> list[WorkbookRow]:
        """Each has a cell for every header. An export leaves out a sheet that would be empty."""
        if (sheet := self.sheets.get(name)) is None:
            return []
        if sheet.refusal:
            raise UnreadableError(sheet.refusal)
        header = header_of(sheet, Glossary())
        columns = [cell.lower() if cell.lower() in COLUMNS else cell for cell in header.cells]
        return [
            WorkbookRow(
                name, line.number, dict(zip(columns, chain(line.cells, repeat("")), strict=False)), self.glossary
            )
            for line in sheet.lines[sheet.lines.index(header) + 1 :]
        ]

    def pairs(self, name: str, key: str) -> dict[str, str]:
        return {row.text(key): row.text("value") for row in self.rows(name)}


def _check_format(version: str) -> None:
    if (Cell(version).whole or WORKBOOK_FORMAT + 1) > WORKBOOK_FORMAT:
        raise UnreadableError(
            Message("workbook.newer", "This workbook comes from a newer Pitwall. Upgrade this one to import it.")
        )
