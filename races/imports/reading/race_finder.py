"""Which race a line's result belongs to: by its column, its own cells, or the titles above it."""

from dataclasses import dataclass, field

from league.sheets.cells import Cell
from league.sheets.roles import RACE_ROLES
from league.sheets.roles import ColumnRole as Role
from league.sheets.words import NOT_A_RACE, RESULTS_TITLE, TEAMS_TITLE, fold
from races.imports.reading.blocks import Block, CellLine
from races.imports.reading.contents import FileRound
from races.imports.reading.labels import NO_LABEL, RaceLabel, label_of_title
from races.imports.reading.mapping import MappedColumn, TableMapping
from races.imports.reading.remarks import NOWHERE, Source
from races.imports.reading.results import ResultCells


@dataclass(eq=False)
class FoundRace:
    """A race with all that the table says of it. `plain_title` may be its name, or only the club's."""

    round: FileRound
    season: str
    label: RaceLabel
    plain_title: str = ""
    date_source: Source = NOWHERE
    tables: list[str] = field(default_factory=list)
    cars: set[tuple[str, str]] = field(default_factory=set)


class RaceFinder:
    def __init__(self, block: Block, mapping: TableMapping) -> None:
        self.block, self.mapping = block, mapping
        self.races: list[FoundRace] = []
        self.by_key: dict[tuple[str, object], FoundRace] = {}
        self.last: FoundRace | None = None
        self.title, self.plain_title, self.section = NO_LABEL, "", 0
        self.not_a_race: Source | None = None  # a title such as Entry list, over lines that are no results
        self.among_titles = True
        self.title_date = NOWHERE

    def read_title(self, line: CellLine) -> bool:
        """False for a line that says nothing about a race."""
        label, word, is_alone = label_of_title(line.filled), fold(line.text[:200]), len({*line.filled}) == 1
        if not self.among_titles:
            is_further_table = label.table and not any(label[:4])
            if label and not self.not_a_race:
                self.start_section(self.title._replace(table="") if is_further_table else NO_LABEL)
            self.plain_title, self.not_a_race, self.among_titles = "", None, True
        self.title = label.completed_by(self.title) if label.table or label.number else self.title.completed_by(label)
        self.title_date = self.block.source(line) if label.date else self.title_date
        if is_alone and ": " not in line.text and (NOT_A_RACE.search(word) or TEAMS_TITLE.search(word)):
            self.not_a_race = self.block.source(line) if self.mapping.is_one_race else None
        elif any(label[:3]) or RESULTS_TITLE.search(word):
            self.not_a_race = None
        elif is_alone and not label:
            self.plain_title = line.filled[0].text
        return bool(label)

    def start_section(self, title: RaceLabel = NO_LABEL) -> None:
        self.title, self.section, self.last = title, self.section + 1, None

    def find(self, cells: ResultCells, main: MappedColumn | None) -> FoundRace | None:
        """None for a row that belongs to no race."""
        in_column = main is not None and main.role is Role.RESULTS
        label = main.race if main and in_column else cells.race_label()
        if label is None:
            return None
        season = cells[Role.SEASON].text
        key = self._key(label, season, cells) if main is None else main.index if in_column else cells.line.number
        label = label.completed_by(self.title) if self.mapping.is_one_race else label
        race = self.by_key.get((season, key))
        if race is None:
            source = cells.source(next((role for role in RACE_ROLES if role in cells.slot), Role.DRIVER))
            source = (
                Source(self.block.header_line, main.header, main.header, source.sheet) if main and in_column else source
            )
            title = self.plain_title if self.mapping.is_one_race and not label else ""
            race = self.by_key[season, key] = FoundRace(FileRound(source), season, label, title)
            race.date_source = cells.source(Role.DATE) if cells[Role.DATE] else self._date_source(label.date, source)
            self.races.append(race)
        elif label != race.label and not self.mapping.is_one_race:
            cells.check_same_race(label, race.label, race.round.source.line or 0)
            race.label = race.label.completed_by(label)
        if label.number and main is None:  # for a row that leaves its number out
            self.by_key.setdefault((season, _named(race.label)), race)
        race.cars.add((cells[Role.DRIVER].word, cells[Role.TEAM].word))
        self.last = race
        return race

    def _date_source(self, date: Cell, named_at: Source) -> Source:
        """For a date in a title, beside the race's name, or on a further line of its header."""
        if date and date is self.title.date:
            return self.title_date
        return named_at if date.text in named_at.value else named_at._replace(line=None, value=date.text)

    def _key(self, label: RaceLabel, season: str, cells: ResultCells) -> object:
        if self.mapping.is_one_race:
            follows_title = self.among_titles and self.plain_title and Role.TABLE not in cells.slot
            if follows_title and cells[Role.POSITION].place == 1 and self.last:
                self.start_section()
            return self.section
        if label.number:
            return label.number
        # With no round numbers, a circuit that comes back with the same drivers is a second visit.
        race, car = self.by_key.get((season, _named(label))), (cells[Role.DRIVER].word, cells[Role.TEAM].word)
        if race and race is not self.last and not race.label.number and car in race.cars:
            del self.by_key[season, _named(label)]
        return _named(label)


def _named(label: RaceLabel) -> object:
    return fold(label.name), fold(label.circuit), label.date.days
