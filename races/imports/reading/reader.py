"""Reading a file: choose its sheets and tables, and put what they hold together."""

from dataclasses import dataclass, field, replace

from league.sheets.cells import Cell
from league.sheets.roles import ColumnRole
from league.sheets.words import fold
from races.imports.reading import combining
from races.imports.reading.blocks import SAMPLE_LINES, CellLine
from races.imports.reading.choices import EVERY_SHEET, Choices
from races.imports.reading.contents import FileSeason
from races.imports.reading.evidence import Evidence
from races.imports.reading.extractor import Extraction
from races.imports.reading.layouts.columns import named_columns
from races.imports.reading.loading import MAX_ROWS, TOO_MANY_ROWS, Sheet
from races.imports.reading.mapping import Layout, LineRole, MappedColumn, TableMapping
from races.imports.reading.remarks import Findings, Question, Source, UnreadableError
from races.imports.reading.scorer import ScoredMapping, take_off_adjustments
from races.imports.reading.tabs import SheetTables, chosen_sheets, is_season, season_in
from races.imports.reading.winner import among_others, with_headers
from rules.messages import Listed, Message

_ENCODING = Message("file.encoding", "The file is not in UTF-8, and was read as {name}.")
_ONE_SEASON = Message("file.one_season_read", "The file holds the seasons {names}. Only {season} is read.")
_OTHER_SEASONS = Message("file.other_seasons", "The file holds the seasons {names}, and not {season}.")
_NOT_A_RACE = Message("sheet.not_a_race", "Under the title “{title}”, this is not a race's result.")
_NO_RESULTS = Message(
    "sheet.no_results",
    "No results were found. A race needs the drivers' names, with their finishing places or points; "
    "an entry list or a table of standings is not enough. If a column holds them, say which.",
)


@dataclass(slots=True)
class Reading:
    """The first of `mappings` is the main table's, which the preview shows."""

    findings: Findings
    seasons: list[FileSeason] = field(default_factory=list)  # oldest first
    mappings: tuple[TableMapping, ...] = ()
    layout: Layout | None = None
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)
    encoding: str = ""
    separator: str = ""

    @property
    def header_line(self) -> int | None:
        return self.mappings[0].header_line if self.mappings else None

    @property
    def columns(self) -> tuple[MappedColumn, ...]:
        return self.mappings[0].columns[: 1 if self.layout is Layout.ORDER else None] if self.mappings else ()

    def label(self, role: ColumnRole) -> str:
        """The header to name in a message about this role."""
        return next((each.header or each.letter for each in self.columns if each.role is role), role.value)

    def lasting(self, choices: Choices) -> Choices:
        """The answers that hold for later files too: none that picks a tab, a line or a letter, or drops results."""
        taught = [each for each in self.columns if each.chosen and each.header and each.role is not ColumnRole.IGNORE]
        headers = [fold(each.header) for each in self.columns]
        columns = {fold(each.header): each.role.value for each in taught if headers.count(fold(each.header)) == 1}
        kept = {name: getattr(choices, name) for name in ("encoding", "separator", "cells", "dates", "statuses")}
        return Choices(columns=columns, **kept)


def read_results(sheets: list[Sheet], choices: Choices, evidence: Evidence, season: str = "") -> Reading:
    """Every problem and open question is in the findings. With no `season`, a file gives all that it holds."""
    findings, names = Findings(), [each.name for each in sheets if each.name]
    reading = Reading(findings, sheets=names, encoding=sheets[0].encoding, separator=sheets[0].separator)
    chosen = chosen_sheets(sheets, choices, evidence, season, findings)
    reading.sheet = chosen[0].sheet.name if len(chosen) == 1 else EVERY_SHEET
    _combine(reading, chosen, choices, evidence)
    if len(reading.seasons) > 1 and season and choices.sheet != EVERY_SHEET:
        _keep_season(reading, season)
    count = sum(len(race.results) for each in reading.seasons for race in each.rounds)
    if count > MAX_ROWS:
        raise UnreadableError(TOO_MANY_ROWS)
    if not count and not findings.blocked:
        if refusal := next((sheet.refusal for sheet in sheets if sheet.refusal), None):
            raise UnreadableError(refusal)
        _say_why_nothing_was_read(reading, chosen[0], choices)
    if reading.encoding not in ("", "utf_8", "ascii") and not choices.encoding:
        findings.warn(_ENCODING.given(name=reading.encoding))
    return reading


def _combine(reading: Reading, chosen: list[SheetTables], choices: Choices, evidence: Evidence) -> None:
    found, parts = [], dict[str, list[FileSeason]]()
    tables = [(winner.table, year) for each in chosen for winner, year in each.results]
    for sheet, (winner, year) in ((each.sheet, one) for each in chosen for one in each.results):
        table, questions = among_others(winner, [other for other, its in tables if its == year], choices)
        extraction = _whole(table, sheet.name if len(chosen) > 1 else "", evidence)
        found.append(extraction)
        # Until it is known how to read a table, what its cells lack is beside the point.
        reading.findings.include(
            Findings(questions={q.key: q for q in questions}) if questions else extraction.findings
        )
        for name, part in extraction.seasons.items():
            parts.setdefault(name or year, []).append(part)
    races = [race for each in found for race in each.races]
    combining.name_by_titles(races)
    combining.settle_dates(races, choices.dates, reading.findings)
    names = sorted(parts, key=lambda name: [word.zfill(9) for word in fold(name).split()])
    reading.seasons = [combining.joined(name, parts[name]) for name in names]
    reading.mappings = tuple(each.mapping for each in found)
    if found:
        several = found[0].mapping.is_one_race and sum(len(each.rounds) for each in reading.seasons) > 1
        reading.layout = Layout.LONG if several else found[0].mapping.layout
    for sheet_tables in chosen if len(names) == 1 else ():
        titles = {line.number for table in sheet_tables.tables for line in table.block.above}
        for block in sheet_tables.others:
            if block.body and (block.header or block.body[0].number not in titles):
                combining.check_beside(reading.seasons[0], block, reading.findings)


def _whole(table: ScoredMapping, tab: str, evidence: Evidence) -> Extraction:
    """A long table was weighed on its first lines only. A tab that holds one of several races is its title."""
    block, title = table.block, tab.replace(season_in(tab), "").strip() if table.mapping.is_one_race else ""
    if not title and len(block.body) <= SAMPLE_LINES:
        return table.extraction
    above = [*block.above, CellLine.of(0, (Cell(title),))] if title else block.above
    extraction = Extraction(replace(block, above=above), table.mapping)
    take_off_adjustments(extraction, evidence)
    return extraction


def _keep_season(reading: Reading, season: str) -> None:
    names = Listed(each.name for each in reading.seasons[:20])
    reading.seasons = [each for each in reading.seasons if is_season(each.name, season)]
    if reading.seasons:
        reading.findings.warn(_ONE_SEASON.given(names=names, season=season))
    else:
        every = (EVERY_SHEET, Message("file.every_season", "Import them all"))
        reading.findings.ask(Question("sheet", _OTHER_SEASONS.given(names=names, season=season), (every,)))


def _say_why_nothing_was_read(reading: Reading, sheet: SheetTables, choices: Choices) -> None:
    if title := next((title for each in sheet.tables for title in each.extraction.not_races), None):
        option = (LineRole.IGNORE.value, Message("sheet.is_a_race", "It is one: pass over the title"))
        reading.findings.ask(Question(f"lines:{title.line}", _NOT_A_RACE.given(title=title.value), (option,), (title,)))
        return
    # The preview shows the columns, so that the organiser can say what they hold.
    block = next((each for other in sheet.others if other.body for each in with_headers(other)), None)
    if block and not reading.mappings:
        reading.mappings = (TableMapping(Layout.LONG, block.header_line, named_columns(block, choices)),)
    reading.findings.refuse(_NO_RESULTS, Source(reading.header_line, sheet=reading.sheet))
