"""Which of a file's sheets, and which of the tables on them, hold its results."""

import re
from dataclasses import dataclass, field

from league.sheets.cells import Classifier
from league.sheets.roles import ColumnRole as Role
from league.sheets.words import NOT_A_RACE, TEAMS_TITLE, fold
from races.imports.reading.blocks import Block, blocks_of
from races.imports.reading.choices import EVERY_SHEET, Cells, Choices
from races.imports.reading.evidence import Evidence
from races.imports.reading.labels import label_of
from races.imports.reading.loading import Sheet
from races.imports.reading.remarks import Findings, Question, UnreadableError
from races.imports.reading.scorer import PLAUSIBLE, ScoredMapping
from races.imports.reading.winner import Winner, best_reading
from rules.messages import Listed, Message

_MOST_TABLES = 1000
_YEAR = r"(?<![\d/.])(?:19|20)\d\d(?:[-/–](?:20)?\d\d)?(?![\d/.])"
_SEASON = re.compile(rf"{_YEAR}|^(?:season|saison|temporada|stagione)[- ]\d\d?\b", re.IGNORECASE)
_NO_SUCH_SHEET = Message("file.no_such_sheet", "No sheet called “{name}” holds anything. There are: {names}.")
_WHICH_SHEET = Message("file.which_sheet", "Which sheet holds the results: {names}?")


@dataclass
class SheetTables:
    """A sheet's tables of results, each with the name of its season, and its other tables."""

    sheet: Sheet
    results: list[tuple[Winner, str]] = field(default_factory=list)
    others: list[Block] = field(default_factory=list)

    @property
    def tables(self) -> list[ScoredMapping]:
        return [winner.table for winner, _ in self.results]

    @property
    def merit(self) -> tuple[bool, bool, bool]:
        """A season's results before a single race, and that before a table of standings or a bare list."""
        tables, name = self.tables, fold(self.sheet.name)
        is_season = len(tables) > 1 or any(not each.mapping.is_one_race for each in tables)
        is_race = not (NOT_A_RACE.search(name) or TEAMS_TITLE.search(name)) and any(
            each.mapping.columns.having(Role.POSITION, Role.POINTS) or label_of(self.sheet.name).is_surely_a_race
            for each in tables
        )
        has_results = any(each.score >= PLAUSIBLE and each.payments for each in tables)
        return has_results and (is_season or is_race), not self.sheet.hidden, is_season


def season_in(text: str) -> str:
    return match[0] if (match := _SEASON.search(text[:200])) and not label_of(text).date.dates[0] else ""


def is_season(name: str, wanted: str) -> bool:
    return bool(name) and fold(name) in (fold(wanted), fold(season_in(wanted)))


def chosen_sheets(
    sheets: list[Sheet], choices: Choices, evidence: Evidence, season: str, findings: Findings
) -> list[SheetTables]:
    cells, chosen = Classifier(choices.statuses), []
    for group in _by_season(sheets, choices, season):
        tables = [_tables_of(sheet, cells, choices, evidence) for sheet in group]
        if len(group) == 1 and group[0].refusal:
            raise UnreadableError(group[0].refusal)
        chosen += _best(tables, choices, season, findings)
    return [each for each in chosen if each.results] or chosen[:1]


def _by_season(sheets: list[Sheet], choices: Choices, season: str) -> list[list[Sheet]]:
    """The sheets to choose among: one group, or one for each year that has tabs of its own."""
    if choices.sheet not in ("", EVERY_SHEET) and sheets[0].name:
        if named := [sheet for sheet in sheets if fold(sheet.name) == fold(choices.sheet)]:
            return [named[:1]]
        raise UnreadableError(_NO_SUCH_SHEET.given(name=choices.sheet, names=Listed(s.name for s in sheets)), "sheet")
    years = {
        year: [s for s in sheets if season_in(s.name) == year] for year in {season_in(s.name) for s in sheets} - {""}
    }
    if len(years) < 2:
        return [sheets]
    if season and not choices.sheet:
        return [next((group for year, group in years.items() if is_season(year, season)), sheets)]
    return [years[year] for year in sorted(years)]


def _best(sheets: list[SheetTables], choices: Choices, season: str, findings: Findings) -> list[SheetTables]:
    # A lone ranking may be asked about beside surer results, but never takes their place.
    surer = [each for each in sheets if each.merit[0] and not all(table.lone_ranking for table in each.tables)]
    merit = max(each.merit for each in surer or sheets)
    best = [each for each in sheets if each.merit >= merit]
    best = [each for each in best if season and fold(each.sheet.name) == fold(season)] or best
    has_results, _, are_seasons = merit
    are_copies = are_seasons and len({tuple(table.payments for table in each.tables) for each in best}) == 1
    if not has_results or are_copies:  # places say more than points
        return [
            min(best, key=lambda s: (not s.results, any(t.mapping.cells not in ("", Cells.PLACES) for t in s.tables)))
        ]
    are_races = not are_seasons and all(label_of(each.sheet.name).is_surely_a_race for each in best)
    if len(best) == 1 or are_races or choices.sheet == EVERY_SHEET:
        return best
    names = [each.sheet.name for each in best]
    options: dict[str, Message | str] = {name: name for name in names}
    options[EVERY_SHEET] = Message("file.every_sheet", "All of them, in order")
    findings.ask(Question("sheet", _WHICH_SHEET.given(names=Listed(names, "or")), tuple(options.items())))
    return best[:1]


def _tables_of(sheet: Sheet, cells: Classifier, choices: Choices, evidence: Evidence) -> SheetTables:
    blocks, found = list(blocks_of(sheet, cells, choices)) if sheet.lines else [], SheetTables(sheet)
    if len(blocks) > _MOST_TABLES:
        sheet.refuse(Message("file.too_many_tables", "The sheet has more than the limit of 1,000 tables."))
        return found
    winners = [best_reading(block, choices, evidence, sheet) for block in blocks]
    years = [next(filter(None, (season_in(line.text) for line in block.above[::-1])), "") for block in blocks]
    years = years if len({*years}) > 1 and all(years) else [season_in(sheet.name)] * len(blocks)
    main = max((each.table for each in winners if each), key=_weight, default=None)
    held: set[object] = set()
    for block, winner, year in zip(blocks, winners, years, strict=True):
        races = winner.table.extraction.races if winner and not winner.table.mapping.is_one_race else []
        cars = {(year, race.label[:3], each.driver) for race in races for each in race.round.results}
        if main and winner and (winner.table is main or (_is_like(winner.table, main) and not cars & held)):
            found.results.append((winner, year))
            held |= cars
        else:
            found.others.append(block)
    return found


def _weight(table: ScoredMapping) -> tuple[bool, bool, bool]:
    """The main table is the first that holds a season, else the first that holds a race."""
    is_race = table.score >= PLAUSIBLE and bool(table.extraction.races)
    holds_season = not table.mapping.is_one_race and len(table.block.body) > 1
    return is_race, holds_season, bool(table.block.header and Role.DRIVER in table.block.header.roles)


def _is_like(table: ScoredMapping, main: ScoredMapping) -> bool:
    """Whether a table holds more results like the main one's, and not the standings that follow from them."""
    ours, theirs = (
        [each.layout.split("-")[0], *(c.header for c in each.columns)] for each in (table.mapping, main.mapping)
    )
    if ours[0] != theirs[0] or table.score < PLAUSIBLE or not table.extraction.races:
        return False
    has_points = table.mapping.is_one_race and table.mapping.columns.having(Role.POINTS, Role.TOTAL)
    return not has_points or table.adds_up or (ours == theirs and not main.adds_up)
