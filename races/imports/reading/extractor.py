"""Applies a mapping to a table. It never guesses: what it cannot read, it names."""

from dataclasses import dataclass, field
from fractions import Fraction

from league.sheets.cells import EMPTY, Cell
from league.sheets.roles import RACE_ROLES
from league.sheets.roles import ColumnRole as Role
from league.sheets.words import DITTO, NOT_A_RACE, RESULTS_TITLE, TEAMS_TITLE, fold
from races.imports.reading.blocks import Block, CellLine
from races.imports.reading.choices import Cells
from races.imports.reading.contents import FileAdjustment, FileResult, FileRound, FileSeason, FileTotal
from races.imports.reading.labels import RaceLabel, label_of, label_of_title
from races.imports.reading.mapping import Layout, LineRole, MappedColumn, TableMapping
from races.imports.reading.remarks import Findings, Source
from races.imports.reading.results import ResultCells, stated_by
from rules.messages import Message


@dataclass
class Extraction:
    """A table's contents by season. Dates and plain titles are settled later, for the file as a whole."""

    mapping: TableMapping
    findings: Findings = field(default_factory=Findings)
    seasons: dict[str, FileSeason] = field(default_factory=dict)
    dates: list[tuple[FileRound, Cell]] = field(default_factory=list)
    plain_titles: list[tuple[FileRound, str]] = field(default_factory=list)
    not_races: list[Source] = field(default_factory=list)  # titles such as Entry list, over lines that were left

    @property
    def rounds(self) -> list[FileRound]:
        return [race for season in self.seasons.values() for race in season.rounds]


def extract(block: Block, mapping: TableMapping, most_lines: int | None = None) -> Extraction:
    extractor = _Extractor(mapping)
    for line in block.above:
        if mapping.lines.get(line.number) is not LineRole.IGNORE:
            extractor.read_title(line, warn=False)
    for line in block.body[:most_lines]:
        extractor.read(line)
    return extractor.finished()


class _Extractor:
    """Every layout is read alike: each line holds one result for each slot, a slot being a column for each role."""

    def __init__(self, mapping: TableMapping) -> None:
        self.mapping, self.found = mapping, Extraction(mapping)
        self.findings, self.is_grid = self.found.findings, bool(mapping.having(Role.RESULTS))
        self.shared = {each.role: each for each in mapping.columns if each.beside is None and each.role != "ignore"}
        held = (
            Role.DRIVER
            if mapping.layout is Layout.NAMES
            else Role.POSITION
            if mapping.cells == "places"
            else Role.POINTS
        )
        self.slots: list[tuple[MappedColumn | None, dict[Role, MappedColumn], frozenset[str]]] = []
        for main in mapping.having(Role.RESULTS, Role.ACROSS) or [None]:
            own = {each.role: each for each in mapping.columns if main and each.beside == main.index}
            slot = self.shared | own | ({held: main} if main else {})
            self.slots.append((main, slot, stated_by(slot, has_team=bool(main and main.team))))
        self.heads = {each.index: Cell(each.header) for each in mapping.columns}
        self.adjusting, self.flags = mapping.having(Role.BONUS, Role.PENALTY), mapping.having(Role.FLAG)
        self.races: dict[object, tuple[FileRound, RaceLabel]] = {}
        self.entered: dict[int, set[tuple[str, str]]] = {}
        self.tables: dict[int, list[str]] = {}
        self.running: dict[tuple[str, str], Fraction] = {}
        self.title, self.plain_title, self.section, self.team = RaceLabel(), "", 0, ""
        self.not_a_race: Source | None = None
        self.titles: list[Source] = []
        self.above: tuple[Cell, ...] = ()
        self.race: FileRound | None = None
        self.season = FileSeason()

    def source(self, line: CellLine, column: MappedColumn | None = None) -> Source:
        if column is None:
            return Source(line.number, "", line.text[:200], self.mapping.sheet)
        return Source(line.number, column.header or column.letter, line.cells[column.index].text, self.mapping.sheet)

    def read(self, line: CellLine) -> None:
        role = self.mapping.lines.get(line.number, LineRole.RESULT)
        if role is LineRole.TITLE:
            self.read_title(line, warn=True)
        elif role is LineRole.TEAM:
            self.team = next(
                cell.text for cell in (*line.filled, line.filled[0]) if cell.is_name or cell is line.filled[-1]
            )
        elif role is LineRole.IGNORE:
            self.titles.append(self.source(line))
        elif role is LineRole.HEADER:
            self.section += self.mapping.layout is Layout.SINGLE_RACE and self.race is not None
            self.filled_in(line) if self.is_grid else None
        elif role is LineRole.RESULT:
            self.read_results(self.filled_in(line))
        else:
            self.read_footer(line, role)

    def filled_in(self, line: CellLine) -> CellLine:
        """With dittos, and what is written only once, copied from above."""
        cells, labelled = (
            list(line.cells),
            any(line.cells[self.shared[r].index] for r in RACE_ROLES if r in self.shared),
        )
        for column in self.shared.values() if self.above else ():
            cell, of_race = cells[column.index], column.role in RACE_ROLES
            is_label = column.role is Role.DRIVER and self.is_grid and cell.role in ("points", "position", "grid")
            if cell.text in DITTO or (column.carried and (not cell.text or is_label) and not (of_race and labelled)):
                cells[column.index] = self.above[column.index]
        self.above = tuple(cells)
        return line if self.above == line.cells else CellLine.of(line.number, self.above)

    def read_title(self, line: CellLine, *, warn: bool) -> None:
        label, word = label_of_title(line.filled), fold(line.text[:200])
        if self.race is not None or (self.not_a_race and self.not_a_race in self.found.not_races):
            same_race = self.race is None or (label.table and not any(label[:4]))
            self.title = self.title._replace(table="") if same_race else RaceLabel() if label else self.title
            self.plain_title, self.not_a_race = "", None
            if label or self.is_grid:
                self.race, self.section = None, self.section + 1
        self.title = label.completed_by(self.title) if label.table or label.number else self.title.completed_by(label)
        if (NOT_A_RACE.search(word) or TEAMS_TITLE.search(word)) and len({*line.filled}) == 1 and ": " not in line.text:
            self.not_a_race = self.source(line) if self.mapping.layout in (Layout.SINGLE_RACE, Layout.ORDER) else None
        elif label or RESULTS_TITLE.search(word):
            self.not_a_race = None if any(label[:3]) or not label else self.not_a_race
        elif len({*line.filled}) == 1:
            self.plain_title = line.filled[0].text
        self.titles += [self.source(line)] if warn and not label else []

    def read_results(self, line: CellLine) -> None:
        if self.not_a_race:
            self.found.not_races += [] if self.not_a_race in self.found.not_races else [self.not_a_race]
            return
        name = line.cells[self.shared[Role.SEASON].index].text if Role.SEASON in self.shared else ""
        self.season = self.found.seasons.get(name) or self.found.seasons.setdefault(name, FileSeason(name))
        raced, cells = False, None
        for main, slot, stated in self.slots:
            cells = ResultCells(line, slot, self.source, self.findings)
            if main and main.role is Role.ACROSS:
                cells.fix(Role.POSITION if self.mapping.layout is Layout.NAMES else Role.DRIVER, self.heads[main.index])
            race, label = self.race_of(line, main, cells)
            if race is None or (main and not line.cells[main.index] and not cells[Role.STATUS]):
                continue
            for result in cells.results(
                self.mapping, race, [(self.heads[f.index], line.cells[f.index]) for f in self.flags]
            ):
                result.team, result.stated = (
                    result.team or self.team or (main.team if main else ""),
                    stated | result.stated,
                )
                self.add(result, race, cells[Role.TABLE].text or label.table)
                raced = True
        if cells and Role.DRIVER in self.shared:
            self.read_driver(line, cells.named(), raced=raced)

    def add(self, result: FileResult, race: FileRound, table: str) -> None:
        if self.mapping.cells == Cells.RUNNING and result.points is not None:
            total, key = result.points, (self.season.name, result.driver)
            result.points, self.running[key] = total - self.running.get(key, 0), total
        if table not in ("", "-"):
            seen, word = self.tables.setdefault(id(race), []), (label_of(table).table or table).upper()
            seen += [] if word in seen else [word]
            result.table = Cell(word).place or (
                ord(word) - 64 if len(word) == 1 and "A" <= word <= "Z" else seen.index(word) + 1
            )
        result.stated |= {name for name, given in (("table", table), ("team", self.team)) if given}
        race.results.append(result)

    def read_driver(self, line: CellLine, who: FileResult, *, raced: bool) -> None:
        """What a line says about its driver, beside any results."""
        who.team = who.team or self.team
        if who.driver and self.is_grid and not raced:
            self.season.entrants.append(who)
        for column in self.adjusting if who.driver else ():
            race = self.races.get((self.season.name, column.beside), (None if self.is_grid else self.race,))[0]
            self.adjust(line, column, column.role, column.header or column.letter, who, race)
        if who.driver and Role.TOTAL in self.shared:
            self.total(line, self.shared[Role.TOTAL], who.driver, who.team)

    def adjust(
        self, line: CellLine, column: MappedColumn, role: str, reason: str, who: FileResult, race: FileRound | None
    ) -> None:
        cell, source = line.cells[column.index], self.source(line, column)
        self.season.adjustment_reasons.add(reason)
        if cell.number:
            points = -abs(cell.number) if role == Role.PENALTY else cell.number
            self.season.adjustments.append(FileAdjustment(source, points, reason, who.driver, who.team, race))
        elif cell and not cell.is_result:
            self.findings.refuse(Message("sheet.not_points", "Points are a number, such as 4 or -1.5."), source)

    def total(self, line: CellLine, column: MappedColumn, driver: str, team: str) -> None:
        cell, source = line.cells[column.index], self.source(line, column)
        if cell.number is not None:
            self.season.totals.append(FileTotal(source, cell.number, driver, team))
        elif cell.is_error:
            self.findings.warn(Message("sheet.total_is_error", "This total is an error, and was not checked."), source)

    def read_footer(self, line: CellLine, role: LineRole) -> None:
        """A line of totals, of adjustments or of pole positions."""
        label = next((cell for cell in line.filled if cell.is_name), EMPTY)
        for main in self.mapping.having(Role.ACROSS, Role.RESULTS):
            race = self.races.get((self.season.name, main.index), (None,))[0]
            if role is LineRole.POLE and race:
                race.marks_pole = True
                for result in (each for each in race.results if fold(each.driver) == line.cells[main.index].word):
                    result.grid, result.stated = 1, result.stated | {"grid"}
            elif role is LineRole.TOTAL and main.role is Role.ACROSS:
                self.total(line, main, main.header, main.team)
            elif main.role is Role.ACROSS:
                self.adjust(line, main, role, label.text, FileResult(Source(), main.header, main.team), None)
        if role is LineRole.TOTAL and self.is_grid and Role.TOTAL in self.shared and not label.heading.role:
            self.total(line, self.shared[Role.TOTAL], "", label.text)

    def race_of(
        self, line: CellLine, main: MappedColumn | None, cells: ResultCells
    ) -> tuple[FileRound | None, RaceLabel]:
        key: object
        if main and self.is_grid:
            label, key = main.race._replace(table=main.race.table or self.title.table), main.index
        else:
            label = cells.race_label()
            if label is None:
                return None, RaceLabel()
            key = ("line", line.number) if main else self.key_of(label, cells)
            label = label.completed_by(
                self.title if self.mapping.layout is not Layout.LONG else RaceLabel(table=self.title.table)
            )
        race, first = self.races.get((self.season.name, key), (None, label))
        if race is None:
            source = self.source(line, main or next((self.shared[r] for r in RACE_ROLES if r in self.shared), None))
            race = FileRound(
                source._replace(line=self.mapping.header_line, value=main.header) if main and self.is_grid else source
            )
            self.season.rounds.append(race)
            self.found.plain_titles += [(race, self.plain_title)] if not label and not main else []
            self.titles = [each for each in self.titles if main or label or each.value != self.plain_title]
        elif label != first and not self.is_grid:
            cells.check_same_race(label, first, race.source.line or 0)
        self.races[self.season.name, key] = race, first if label == first else first.completed_by(label)
        self.race = race
        return race, label

    def key_of(self, label: RaceLabel, cells: ResultCells) -> object:
        """What tells a row's race from the others: its number, its name and date, or the titles above it."""
        if self.mapping.layout is not Layout.LONG:
            is_winner = cells[Role.POSITION].place == 1 and Role.TABLE not in self.shared
            if (
                is_winner
                and self.plain_title
                and self.race
                and any(each.place == 1 for each in self.race.results[:-1] or self.race.results)
            ):
                self.race, self.title, self.section = None, RaceLabel(), self.section + 1
            return "section", self.section
        if label.number:
            return "round", label.number
        named = fold(label.name), fold(label.circuit), label.date.days
        numbered = (
            [
                key
                for key, (_, known) in self.races.items()
                if known.number and named == (fold(known.name), fold(known.circuit), known.date.days)
            ]
            if Role.ROUND in self.shared
            else []
        )
        if len(numbered) == 1:
            return numbered[0][1]  # type: ignore[index]
        # With no round numbers, a circuit that comes back with the same drivers is a second visit.
        who, race = (
            (cells[Role.DRIVER].word, cells[Role.TEAM].word),
            self.races.get((self.season.name, named), (None,))[0],
        )
        if race and race is not self.race and who in self.entered.get(hash(named), ()):
            self.races[self.season.name, id(race)] = self.races.pop((self.season.name, named))
            del self.entered[hash(named)]
        self.entered.setdefault(hash(named), set()).add(who)
        return named

    def finished(self) -> Extraction:
        is_id = Role.ROUND in self.shared and fold(self.shared[Role.ROUND].header).endswith("id")
        numbers = [label.number or 0 for _, label in self.races.values()]
        counts = max(numbers, default=0) < 1000 and (1 in numbers or not is_id)
        for race, label in self.races.values():
            race.number, race.name, race.circuit = label.number if counts else None, label.name, label.circuit
            self.found.dates += [(race, label.date)] if label.date else []
            if (
                self.mapping.cells in (Cells.POINTS, Cells.RUNNING)
                and race.results
                and not any(each.points for each in race.results)
            ):
                message = Message("sheet.nobody_scores", "Nobody scores in this race, so it was read as not yet run.")
                race.results = []
                self.findings.warn(message, race.source)
        for source in self.titles:
            self.findings.warn(
                Message(
                    "sheet.line_passed_over", "“{text}” is not a result, and was passed over.", text=source.value[:80]
                ),
                source,
            )
        return self.found
