"""A workbook that Pitwall exported in another language, put back into the keys that an English one has."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from django.conf import settings
from django.utils import translation

from league.exports.glossary import Glossary
from league.exports.labels import COLUMNS, GRID_SHEET, NAMED_BY, SHEETS, topic_of
from races.imports.reading.loading import HEADER_LINES, Sheet, TextLine
from races.imports.reading.remarks import UnreadableError
from rules.messages import Message

_ONLY_FOR_READING = ("Drivers", "Teams", GRID_SHEET, "Balances")
_SIGNS_OF_OTHER_SHEETS = (
    *({"gross", "adjustment", "wins", "starts"}, {"in_hand", "to_next"}, {"first_roll", "harm"}),
    *({"ayes", "electorate"}, {"two_years_ago", "owed"}, {"value", "typed"}),
)


def carried_glossary(entries: Iterable[tuple[str, str, str]]) -> Glossary:
    """The workbook's own words. After them come today's in every language, for what was typed into a cell since."""
    today = (entry for each in _todays_glossaries() for entry in each.entries() if entry[0] not in ("sheet", "column"))
    return Glossary((*entries, *today))


def likely_glossary(sheets: list[Sheet]) -> Glossary | None:
    """For a workbook that has lost its own: today's, in the language of its tabs, if that accounts for all of it."""

    def tabs_known(glossary: Glossary) -> int:
        return sum(glossary.key("sheet", sheet.name) != sheet.name for sheet in sheets)

    glossary = max(_todays_glossaries(), key=tabs_known, default=Glossary())
    if not tabs_known(glossary):
        return None
    if unknown := next(_unknown_words(sheets, glossary), None):
        message = Message(
            "workbook.glossary_lost",
            "The workbook has lost its hidden sheet “Season”, and “{word}” is not understood without it. "
            "Download the workbook again, or take out that sheet or column.",
            word=unknown[:80],
        )
        raise UnreadableError(message)
    return carried_glossary(glossary.entries())


def refuse_stray_tab(sheet: Sheet) -> None:
    """One of a workbook's other sheets, saved alone, has drivers beside small numbers and could pass for results."""
    headers = [cell for line in sheet.lines[:1] for cell in line.cells if cell]
    for glossary in (Glossary(), *_todays_glossaries()) if len(headers) > 4 else ():
        columns = {glossary.key("column", header) for header in headers}
        if columns <= COLUMNS.keys() and any(columns >= signs for signs in _SIGNS_OF_OTHER_SHEETS):
            message = Message(
                "workbook.stray_sheet",
                "This sheet of a Pitwall workbook holds no race results. Import its sheet “{results}”, or all of it.",
                results=glossary.word("sheet", "Results"),
            )
            raise UnreadableError(message)


def _todays_glossaries() -> Iterator[Glossary]:
    for language, _ in settings.LANGUAGES:
        if language != settings.LANGUAGE_CODE:
            with translation.override(language):
                glossary = Glossary.of_the_reader()
            yield glossary


def _unknown_words(sheets: list[Sheet], glossary: Glossary) -> Iterator[str]:
    for sheet in sheets:
        title = glossary.key("sheet", sheet.name)
        if title not in SHEETS:
            yield sheet.name
        elif title not in _ONLY_FOR_READING and sheet.lines:
            yield from (
                each
                for each in header_of(sheet, glossary).cells
                if each and glossary.key("column", each) not in COLUMNS
            )


def header_of(sheet: Sheet, glossary: Glossary) -> TextLine:
    """The first line with two of our headers, since someone may have put a title above it."""
    for line in sheet.lines[:HEADER_LINES]:
        if sum(glossary.key("column", cell).lower() in COLUMNS for cell in line.cells) > 1:
            return line
    return sheet.lines[0]


def in_keys(sheet: Sheet, glossary: Glossary) -> Sheet:
    """A column is known by its header, wherever it stands."""
    title = glossary.key("sheet", sheet.name)
    if title not in SHEETS or not sheet.lines:
        return replace(sheet, name=title)
    header = header_of(sheet, glossary)
    columns = tuple(glossary.key("column", cell) for cell in header.cells)
    topics = [topic_of(title, column.lower()) for column in columns]

    def keyed(line: TextLine) -> TextLine:
        cells = [*map(glossary.key, topics, line.cells), *line.cells[len(topics) :]]
        if title in NAMED_BY:
            name = dict(zip(columns, cells, strict=False)).get(NAMED_BY[title], "")
            for index, (column, cell) in enumerate(zip(columns, line.cells, strict=False)):
                cells[index] = glossary.key(topic_of(title, column, name), cell)
        return TextLine(line.number, tuple(cells))

    at = sheet.lines.index(header)
    lines = [*sheet.lines[:at], TextLine(header.number, columns), *map(keyed, sheet.lines[at + 1 :])]
    return replace(sheet, name=title, lines=lines)
