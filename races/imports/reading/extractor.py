"""Applies a mapping to a table. It never guesses: what it cannot read, it names."""

from fractions import Fraction

from league.sheets.cells import EMPTY, Cell
from league.sheets.roles import RACE_ROLES
from league.sheets.roles import ColumnRole as Role
from league.sheets.words import DITTO, fold
from races.imports.reading.blocks import SCORE_ROLES, Block, CellLine
from races.imports.reading.choices import Cells
from races.imports.reading.contents import FileAdjustment, FileResult, FileRound, FileSeason, FileTotal
from races.imports.reading.labels import label_of
from races.imports.reading.loading import MAX_ROWS, TOO_MANY_ROWS
from races.imports.reading.mapping import Layout, LineRole, MappedColumn, TableMapping
from races.imports.reading.race_finder import FoundRace, RaceFinder
from races.imports.reading.remarks import Findings, Source, UnreadableError
from races.imports.reading.results import ResultCells, stated_by
from rules.messages import Message

_PASSED_OVER = Message("sheet.line_passed_over", "“{text}” is not a result, and was passed over.")
_NOBODY_SCORES = Message("sheet.nobody_scores", "Nobody scores in this race, so it was read as not yet run.")


class Extraction:
    """A table's contents, by season. Dates and plain titles are settled later, for the file as a whole.

    Every layout is read alike: a line holds one result for each slot, and a slot has a column for each role.
    """

    def __init__(self, block: Block, mapping: TableMapping, most_lines: int | None = None) -> None:
        self.block, self.mapping, self.findings = block, mapping, Findings()
        self.seasons: dict[str, FileSeason] = {}
        self.not_races: list[Source] = []  # titles such as Entry list, whose lines were left
        self._finder, self._season, self._team = RaceFinder(block, mapping), FileSeason(), ""
        self._shared = {each.role: each for each in mapping.columns if each.beside is None}
        self._shared.pop(Role.IGNORE, None)
        self._slots = [*map(self._slot, mapping.columns.having(Role.RESULTS, Role.ACROSS))] or [self._slot(None)]
        self._adjusting = mapping.columns.having(Role.BONUS, Role.PENALTY)
        self._running: dict[tuple[str, str], Fraction] = {}
        self._passed_over: list[Source] = []
        self._above: tuple[Cell, ...] = ()
        self._count = 0
        for line in (line for line in block.above if mapping.lines.get(line.number) is not LineRole.IGNORE):
            self._finder.read_title(line)
        for line in block.body[:most_lines]:
            self._read(line, mapping.lines.get(line.number, LineRole.RESULT))
        self._finish()

    @property
    def races(self) -> list[FoundRace]:
        return self._finder.races

    @property
    def rounds(self) -> list[FileRound]:
        return [race.round for race in self.races]

    def _slot(self, main: MappedColumn | None) -> tuple[MappedColumn | None, dict[Role, MappedColumn], frozenset[str]]:
        slot = dict(self._shared)
        if main:
            figures = Role.POSITION if self.mapping.cells == Cells.PLACES else Role.POINTS
            slot |= {each.role: each for each in self.mapping.columns if each.beside == main.index}
            slot[Role.DRIVER if self.mapping.layout is Layout.NAMES else figures] = main
        return main, slot, stated_by(slot)

    def _read(self, line: CellLine, role: LineRole) -> None:
        if role is LineRole.RESULT:
            self._read_results(self._filled_in(line))
            self._finder.among_titles = False
        elif role is LineRole.TEAM:
            self._team = next((cell.text for cell in line.filled if cell.is_name), "")
        elif role is LineRole.HEADER and self.mapping.layout is Layout.SINGLE_RACE and self._finder.last:
            self._finder.start_section()
        elif role is LineRole.HEADER and Role.RESULTS in self._shared:
            self._filled_in(line)  # it may be the row that names the driver
        elif role is LineRole.IGNORE or (role is LineRole.TITLE and not self._finder.read_title(line)):
            self._passed_over.append(self.block.source(line))
        elif role not in (LineRole.HEADER, LineRole.TITLE):
            self._read_footer(line, role)

    def _filled_in(self, line: CellLine) -> CellLine:
        """The line, with dittos, and what is written only once, copied from above."""
        cells = list(line.cells)
        is_labelled = any(cells[self._shared[role].index].text for role in RACE_ROLES if role in self._shared)
        for column in self._shared.values() if self._above else ():
            cell = cells[column.index]
            is_left_out = column.carried and (
                not cell.text or (cell.role in (*SCORE_ROLES, Role.GRID) and not cell.meaning)
            )
            if cell.text in DITTO or (is_left_out and not (is_labelled and column.role in RACE_ROLES)):
                cells[column.index] = self._above[column.index]
        self._above = tuple(cells)
        return line if self._above == line.cells else CellLine.of(line.number, self._above)

    def _read_results(self, line: CellLine) -> None:
        if title := self._finder.not_a_race:
            self.not_races += [] if title in self.not_races else [title]
            return
        name = line.cells[self._shared[Role.SEASON].index].text if Role.SEASON in self._shared else ""
        self._season = self.seasons.get(name) or self.seasons.setdefault(name, FileSeason(name))
        count = self._count
        for main, slot, stated in self._slots:
            is_empty = main and not line.cells[main.index].text and Role.STATUS not in slot
            if main and is_empty and (name, main.index) in self._finder.by_key and main.role is Role.RESULTS:
                continue
            cells = ResultCells(self.block, self.mapping, line, slot, self.findings)
            if (race := self._finder.find(cells, main)) and not is_empty:
                for result in cells.results(race.round):
                    result.team = result.team or self._team or (main.team if main else "")
                    result.also_states(stated | {"team"} if result.team else stated)
                    self._add(result, race, cells[Role.TABLE].text or race.label.table or self._finder.title.table)
        if Role.DRIVER in self._shared and (self._adjusting or self._shared.keys() & {Role.TOTAL, Role.RESULTS}):
            self._read_driver(line, raced=self._count > count)

    def _add(self, result: FileResult, race: FoundRace, table: str) -> None:
        if self.mapping.cells == Cells.RUNNING and result.points is not None:
            total, key = result.points, (race.season, result.driver)
            result.points, self._running[key] = total - self._running.get(key, 0), total
        if table not in ("", "-"):
            word = (label_of(table).table or table).upper()
            race.tables += [] if word in race.tables else [word]
            by_letter = ord(word) - ord("A") + 1 if len(word) == 1 and "A" <= word <= "Z" else None
            result.table = label_of(word).number or by_letter or race.tables.index(word) + 1
            result.also_states({"table"})
        race.round.results.append(result)
        self._count += 1
        if self._count > MAX_ROWS:
            raise UnreadableError(TOO_MANY_ROWS)

    def _read_driver(self, line: CellLine, *, raced: bool) -> None:
        """What a line says about its driver, beside any results."""
        who = ResultCells(self.block, self.mapping, line, self._shared, self.findings).named()
        who.team, is_grid = who.team or self._team, Role.RESULTS in self._shared
        if not who.driver:
            return
        self._season.entrants += [who] if is_grid and not raced else []
        for column in self._adjusting:
            race = self._finder.by_key.get((self._season.name, column.beside)) if is_grid else self._finder.last
            self._adjust(line, column, column.role, column.header or column.letter, who, race)
        if Role.TOTAL in self._shared:
            self._total(line, self._shared[Role.TOTAL], who.driver, who.team)

    def _adjust(
        self, line: CellLine, column: MappedColumn, kind: str, why: str, who: FileResult, race: FoundRace | None
    ) -> None:
        cell, source = line.cells[column.index], self.block.source(line, column)
        self._season.adjustment_reasons.add(why)
        if cell.number:
            points = -abs(cell.number) if kind == Role.PENALTY else cell.number
            adjustment = FileAdjustment(source, points, why, who.driver, who.team, race.round if race else None)
            self._season.adjustments.append(adjustment)
        elif cell and not cell.is_result:
            self.findings.refuse(Message("sheet.not_points", "Points are a number, such as 4 or -1.5."), source)

    def _total(self, line: CellLine, column: MappedColumn, driver: str, team: str) -> None:
        cell, source = line.cells[column.index], self.block.source(line, column)
        if cell.number is not None:
            self._season.totals.append(FileTotal(source, cell.number, driver, team))
        elif cell.is_error:
            self.findings.warn(Message("sheet.total_is_error", "This total is an error, and was not checked."), source)

    def _read_footer(self, line: CellLine, role: LineRole) -> None:
        """A line of totals, of adjustments or of pole positions."""
        label = next((cell for cell in line.filled if cell.is_name), EMPTY)
        for main in self.mapping.columns.having(Role.ACROSS) if self.mapping.cells else ():
            if role is LineRole.TOTAL:
                self._total(line, main, main.header, main.team)
            elif role is not LineRole.POLE:
                self._adjust(line, main, role, label.text, FileResult(Source(), main.header, main.team), None)
        for main in self.mapping.columns.having(Role.RESULTS) if role is LineRole.POLE else ():
            race = self._finder.by_key.get((self._season.name, main.index))
            for result in race.round.results if race else ():
                if race and fold(result.driver) == line.cells[main.index].word:
                    race.round.marks_pole, result.grid, result.stated = True, 1, result.stated | {"grid"}
        if role is LineRole.TOTAL and self._shared.keys() >= {Role.RESULTS, Role.TOTAL} and not label.heading.role:
            self._total(line, self._shared[Role.TOTAL], "", label.text)

    def _finish(self) -> None:
        numbers = [race.label.number or 0 for race in self.races]
        are_ids = Role.ROUND in self._shared and self._shared[Role.ROUND].head.word.endswith("id") and 1 not in numbers
        counts = not are_ids and max(numbers, default=0) < 1000
        for race in self.races:
            found, label = race.round, race.label
            found.number, found.name, found.circuit = label.number if counts else None, label.name, label.circuit
            self.seasons[race.season].rounds.append(found)
            if (
                self.mapping.cells not in ("", Cells.PLACES)
                and found.results
                and not any(r.points for r in found.results)
            ):
                found.results = []
                self.findings.warn(_NOBODY_SCORES, found.source)
        titles = {race.plain_title for race in self.races}
        for source in (each for each in self._passed_over if each.value not in titles):
            self.findings.warn(_PASSED_OVER.given(text=source.value), source)
