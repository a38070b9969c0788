"""Reading a file: choose its sheets and tables, and put what they hold together."""

import re
from dataclasses import dataclass, field, replace

from league.sheets.cells import Classifier
from league.sheets.roles import ColumnRole
from league.sheets.words import NOT_A_RACE, TEAMS_TITLE, fold
from races.imports.reading import combining
from races.imports.reading.blocks import SAMPLE_LINES, Block, CellLine, blocks_of
from races.imports.reading.choices import EVERY_SHEET, Choices
from races.imports.reading.contents import FileSeason
from races.imports.reading.evidence import Evidence
from races.imports.reading.extractor import extract
from races.imports.reading.labels import label_of
from races.imports.reading.layouts.columns import named_columns
from races.imports.reading.loading import MAX_ROWS, TOO_MANY_ROWS, Sheet
from races.imports.reading.mapping import Layout, LineRole, MappedColumn, TableMapping
from races.imports.reading.remarks import Findings, Question, Source, UnreadableError
from races.imports.reading.scorer import PLAUSIBLE, Weighed, take_off_adjustments
from races.imports.reading.winner import best_reading, with_headers
from rules.messages import Listed, Message

_MOST_TABLES = 1000
_SEASON = re.compile(
    r"(?<![\d/.-])(?:19|20)\d\d(?:[-/–](?:20)?\d\d)?(?![\d/.-])|^(?:season|saison|temporada|stagione) \d\d?\b", re.I
)
_ONE_RACE = (Layout.SINGLE_RACE, Layout.ORDER)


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


@dataclass
class _SheetTables:
    """A sheet's tables of results, each with its season and its questions, and its other tables."""

    sheet: Sheet
    results: list[tuple[Weighed, list[Question], str]]
    others: list[Block]

    @property
    def merit(self) -> tuple[bool, bool, bool]:
        """A season's results before a single race, and that before a table of standings."""
        has_results = any(each.score >= PLAUSIBLE and each.scores for each, _, _ in self.results)
        is_season = len(self.results) > 1 or any(each.mapping.layout not in _ONE_RACE for each, _, _ in self.results)
        is_list = any(
            each.mapping.header_line is None and each.block.share(1, "place") < 0.5 for each, _, _ in self.results
        )
        names_no_race = NOT_A_RACE.search(name := fold(self.sheet.name)) or TEAMS_TITLE.search(name)
        return has_results and (is_season or not (names_no_race or is_list)), not self.sheet.hidden, is_season


def read_results(sheets: list[Sheet], choices: Choices, evidence: Evidence, season: str = "") -> Reading:
    """Every problem and open question is in the findings. With no `season`, a file gives all that it holds."""
    findings, cells = Findings(), Classifier(choices.statuses)
    reading = Reading(findings, sheets=[each.name for each in sheets if each.name], encoding=sheets[0].encoding)
    reading.separator = sheets[0].separator
    chosen: list[_SheetTables] = []
    for group in _by_season(sheets, choices, season):
        tables = [_tables_of(sheet, cells, choices, evidence) for sheet in group]
        chosen += _best_sheets(tables, choices, season, findings)
    chosen = [each for each in chosen if each.results] or chosen[:1]
    reading.sheet = chosen[0].sheet.name if len(chosen) == 1 else EVERY_SHEET
    _combine(reading, chosen, choices, evidence)
    _keep_season(reading, choices, season)
    count = sum(len(race.results) for each in reading.seasons for race in each.rounds)
    if count > MAX_ROWS:
        raise UnreadableError(TOO_MANY_ROWS)
    if not count and not findings.blocked:
        _say_why_nothing_was_read(reading, chosen[0], sheets, choices)
    if reading.encoding not in ("", "utf_8", "ascii") and not choices.encoding:
        message = Message("file.encoding", "The file is not in UTF-8, and was read as {name}.", name=reading.encoding)
        findings.warn(message)
    return reading


def _season_in(text: str) -> str:
    return match[0] if (match := _SEASON.search(text)) and not label_of(text).date else ""


def _is_season(name: str, wanted: str) -> bool:
    return bool(name) and fold(name) in (fold(wanted), fold(_season_in(wanted.replace("-", " ", wanted[:1].isalpha()))))


def _by_season(sheets: list[Sheet], choices: Choices, season: str) -> list[list[Sheet]]:
    """The sheets to choose among: one group, or one for each year that has tabs of its own."""
    if choices.sheet not in ("", EVERY_SHEET) and sheets[0].name:
        if named := [sheet for sheet in sheets if fold(sheet.name) == fold(choices.sheet)]:
            return [named[:1]]
        names = Listed(sheet.name for sheet in sheets)
        message = Message(
            "file.no_such_sheet",
            "No sheet called “{name}” holds anything. There are: {names}.",
            name=choices.sheet,
            names=names,
        )
        raise UnreadableError(message, "sheet")
    years: dict[str, list[Sheet]] = {}
    for sheet in sheets:
        years.setdefault(_season_in(sheet.name), []).append(sheet)
    if len(years.keys() - {""}) < 2:
        return [sheets]
    if season and not choices.sheet:
        return [next((group for year, group in years.items() if _is_season(year, season)), sheets)]
    return [group for year, group in years.items() if year]


def _tables_of(sheet: Sheet, cells: Classifier, choices: Choices, evidence: Evidence) -> _SheetTables:
    blocks = list(blocks_of(sheet, cells, choices)) if sheet.lines else []
    if len(blocks) > _MOST_TABLES:
        sheet.refuse(Message("file.too_many_tables", "The sheet has more than the limit of 1,000 tables."))
        blocks = []
    read = [best_reading(block, choices, evidence, sheet) for block in blocks]
    years = [next(filter(None, (_season_in(line.text) for line in reversed(block.above))), "") for block in blocks]
    years = years if len({*years} - {""}) > 1 and all(years) else [_season_in(sheet.name)] * len(blocks)
    main = max((each[0] for each in read if each), key=_weight, default=None)
    tables = _SheetTables(sheet, [], [])
    for block, best, year in zip(blocks, read, years, strict=True):
        if main and best and _adds_races(best[0], main, [each for each, _, at in tables.results if at == year]):
            tables.results.append((*best, year))
        else:
            tables.others.append(block)
    return tables


def _weight(table: Weighed) -> tuple[bool, bool, bool, int]:
    """The main table is the first that holds a season, else the first that holds a race."""
    is_race = table.score >= PLAUSIBLE and bool(table.extraction.rounds)
    is_season = table.mapping.layout not in _ONE_RACE and len(table.block.body) > 1
    return (
        is_race,
        is_season,
        bool(table.block.header and ColumnRole.DRIVER in table.block.header.roles),
        -table.block.body[0].number,
    )


def _adds_races(table: Weighed, main: Weighed, taken: list[Weighed]) -> bool:
    """Whether a table holds results like the main one's, and not the same again as points or as standings."""
    if table is main:
        return True
    layouts = {each.mapping.layout.split("-")[0] for each in (table, main)}
    if len(layouts) > 1 or table.score < PLAUSIBLE or not table.extraction.rounds:
        return False
    if table.mapping.layout in _ONE_RACE:
        is_same_header = (
            table.block.header and main.block.header and table.block.header.filled == main.block.header.filled
        )
        return bool(
            (is_same_header and not main.adds_up)
            or table.adds_up
            or not table.mapping.having(ColumnRole.POINTS, ColumnRole.TOTAL)
        )
    held = [
        {
            (combining.race_key(race), result.driver)
            for each in group
            for race in each.extraction.rounds
            for result in race.results
        }
        for group in ([table], taken)
    ]
    return not held[0] & held[1]


def _best_sheets(tables: list[_SheetTables], choices: Choices, season: str, findings: Findings) -> list[_SheetTables]:
    if len(tables) == 1 and tables[0].sheet.refusal:
        raise UnreadableError(tables[0].sheet.refusal)
    best = [each for each in tables if each.merit == max(other.merit for other in tables)]
    best = [each for each in best if season and fold(each.sheet.name) == fold(season)] or best
    is_season = best[0].merit[2]
    if not best[0].merit[0] or (is_season and len({tuple(t.scores for t, _, _ in each.results) for each in best}) == 1):
        return sorted(
            best, key=lambda each: [t.mapping.cells not in ("", "places") for t, _, _ in each.results] or [True, True]
        )[:1]
    if (
        len(best) > 1
        and choices.sheet != EVERY_SHEET
        and (is_season or not all(label_of(each.sheet.name).is_surely_a_race for each in best))
    ):
        every = (EVERY_SHEET, Message("file.every_sheet", "All of them, in order"))
        message = Message(
            "file.which_sheet",
            "Which sheet holds the results: {names}?",
            names=Listed((each.sheet.name for each in best), "or"),
        )
        findings.ask(Question("sheet", message, (*((each.sheet.name, each.sheet.name) for each in best), every)))
        return best[:1]
    return best


def _combine(reading: Reading, chosen: list[_SheetTables], choices: Choices, evidence: Evidence) -> None:
    found, seasons = [], {}
    for tables in chosen:
        for table, questions, year in tables.results:
            block = table.block
            if (
                len(chosen) > 1 and table.mapping.layout in _ONE_RACE and not year
            ):  # a tab for each race, named after it
                block = replace(block, above=[*block.above, CellLine.of(0, (Classifier({})[tables.sheet.name],))])
            is_whole = block is table.block and len(block.body) <= SAMPLE_LINES
            found.append((table.extraction if is_whole else extract(block, table.mapping), year))
            # Until it is known how to read the table, what its cells lack is beside the point.
            reading.findings.include(
                Findings(questions={each.key: each for each in questions}) if questions else found[-1][0].findings
            )
    for extraction, _ in found:
        take_off_adjustments(extraction, evidence)
    combining.name_by_titles([each for each, _ in found])
    combining.settle_dates([date for each, _ in found for date in each.dates], choices.dates, reading.findings)
    for extraction, year in found:
        for name, more in extraction.seasons.items():
            combining.add_to(seasons.setdefault(name or year, FileSeason(name or year)), more)
    reading.seasons = sorted(
        seasons.values(),
        key=lambda each: (len(each.name) > 9, each.name.zfill(9)[-9:] if not each.name[:4].isdecimal() else each.name),
    )
    reading.mappings = tuple(each.mapping for each, _ in found)
    if found:
        several = sum(len(each.rounds) for each in reading.seasons) > 1
        reading.layout = (
            Layout.LONG if several and reading.mappings[0].layout in _ONE_RACE else reading.mappings[0].layout
        )
    for tables in chosen if len(reading.seasons) == 1 else ():
        _check_other_tables(tables, reading)


def _check_other_tables(tables: _SheetTables, reading: Reading) -> None:
    season, titles = reading.seasons[0], {line.number for each, _, _ in tables.results for line in each.block.above}
    drivers = {each.driver for each in season.results()}
    for block in (
        block for block in tables.others if block.body and (block.header or block.body[0].number not in titles)
    ):
        totals, first = list(combining.totals_in(block)), block.header or block.body[0]
        claimed = {(each.driver, "" if each.driver else each.team) for each in season.totals}
        season.totals += [each for each in totals if (each.driver, each.team) not in claimed]
        if not totals:
            message = Message("sheet.table_passed_over", "The table that starts here was passed over.")
            reading.findings.warn(message, Source(first.number, "", first.text[:200], block.sheet))
        for line in block.body if totals and not totals[0].driver else ():
            if len(line.filled) > len(first.filled) and any(cell.text in drivers for cell in line.filled):
                message = Message(
                    "sheet.result_among_totals", "This looks like a result, but stands in a table of teams."
                )
                reading.findings.refuse(message, Source(line.number, "", line.text[:200], block.sheet))


def _keep_season(reading: Reading, choices: Choices, season: str) -> None:
    """A file of several seasons gives only the one that is asked for."""
    if len(reading.seasons) < 2 or not season or choices.sheet == EVERY_SHEET:
        return
    names = Listed(each.name for each in reading.seasons[:20])
    reading.seasons = [each for each in reading.seasons if _is_season(each.name, season)]
    if reading.seasons:
        reading.findings.warn(
            Message(
                "file.one_season_read",
                "The file holds the seasons {names}. Only {season} is read.",
                names=names,
                season=season,
            )
        )
    else:
        message = Message(
            "file.other_seasons", "The file holds the seasons {names}, and not {season}.", names=names, season=season
        )
        reading.findings.ask(
            Question("sheet", message, ((EVERY_SHEET, Message("file.every_season", "Import them all")),))
        )


def _say_why_nothing_was_read(reading: Reading, tables: _SheetTables, sheets: list[Sheet], choices: Choices) -> None:
    if refusal := next((sheet.refusal for sheet in sheets if sheet.refusal), None):
        raise UnreadableError(refusal)
    for title in [title for each, _, _ in tables.results for title in each.extraction.not_races][:1]:
        message = Message(
            "sheet.not_a_race", "Under the title “{title}”, this is not a race's result.", title=title.value
        )
        option = (LineRole.IGNORE.value, Message("sheet.is_a_race", "It is one: pass over the title"))
        reading.findings.ask(Question(f"lines:{title.line}", message, (option,), (title,)))
        return
    for block in [each for other in tables.others if other.body for each in with_headers(other)][
        : not reading.mappings
    ]:
        header = block.header and block.header.number
        reading.mappings = (TableMapping(block.sheet, Layout.LONG, header, named_columns(block, choices)),)
    message = Message(
        "sheet.no_results",
        "No results were found. A race needs the drivers' names, with their finishing places or points; "
        "an entry list or a table of standings is not enough. If a column holds them, say which.",
    )
    reading.findings.refuse(message, Source(reading.header_line, sheet=reading.sheet))
