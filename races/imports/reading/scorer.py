"""Weighs what a mapping makes of a table, on evidence."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from statistics import fmean

from league.sheets.cells import Cell
from league.sheets.roles import ColumnRole as Role
from league.track_names import is_bundled_place
from races.imports.reading import shapes
from races.imports.reading.blocks import SAMPLE_LINES, Block
from races.imports.reading.choices import Cells
from races.imports.reading.contents import FileResult, FileSeason
from races.imports.reading.evidence import Evidence
from races.imports.reading.extractor import Extraction
from races.imports.reading.labels import RaceLabel
from races.imports.reading.mapping import Layout, MappedColumn, TableMapping
from races.imports.reading.remarks import Source
from rules.championship.points import Points
from rules.championship.terms import NON_STARTERS, Status

CLEAR = 1.0  # the lead that makes a winner
PLAUSIBLE = 2.0  # the score under which a mapping has found no results


class ScoredMapping:
    """A mapping with its `score`. Two that agree on `payments`, what each driver gets in each race, are no rivals.

    `adds_up` is whether the file's own points or totals bear it out.
    """

    def __init__(self, block: Block, mapping: TableMapping, evidence: Evidence) -> None:
        self.block, self.mapping, self._evidence = block, mapping, evidence
        self.extraction = found = Extraction(block, mapping, SAMPLE_LINES)
        take_off_adjustments(found, evidence)
        self._races = [race for season in found.seasons.values() for race in _races(season, evidence)]
        self._paid = {id(each): _paid(each, pay, evidence) for results, pay in self._races for each in results}
        results = [each for race in found.rounds for each in race.results]
        claims = [(each.points, self._paid[id(each)]) for each in results if each.status and each.points is not None]
        points = fmean([theirs == ours for theirs, ours in claims if theirs or ours] or [0])
        totals = max(map(self._totals_agree, found.seasons.values()), default=0)
        unread = len(found.findings.problems) + sum(len(each.cells) for each in found.findings.questions.values())
        speaks = any(each.status not in (None, Status.FINISHED) for each in results)
        self.adds_up = max(totals, 0 if mapping.cells else points) >= 0.85
        self.score = 6 * self._shape() + 3 * min(2, len(self._races)) * totals + 3 * points + 1.2 * speaks
        self.score += self._headers() + self._names(results)
        self.score -= 1.5 * self._races_left_out() + self._doubts() + 4 * unread / (unread + len(results) or 1)
        run = enumerate(race for race in found.rounds if race.results)
        payments = {(turn, each.driver, self._paid[id(each)]) for turn, race in run for each in race.results}
        self.payments = frozenset(payment for payment in payments if payment[2])

    @property
    def lone_ranking(self) -> MappedColumn | None:
        """A grid's only race, if nothing but its figures says that it is one. It could as well be a ladder."""
        races = self.mapping.columns.having(Role.RESULTS)
        if len(races) != 1 or races[0].chosen or self.adds_up:
            return None
        is_named = self._evidence.knows(races[0].race) or is_bundled_place(races[0].race.name)
        return None if is_named or races[0].share("is_status") else races[0]

    def season_totals(self) -> list[Source]:
        """The cells that make a list look like standings: they rank the drivers, and nothing in it tells of a race."""
        columns = self.mapping.columns
        if self.adds_up or columns.having(Role.RESULTS, Role.ACROSS, Role.ROUND, Role.RACE, Role.CIRCUIT):
            return []
        for results, pay in self._races:
            if any(each.status is Status.RETIRED or each.laps or each.grid for each in results):
                continue
            rankings = list(self._figures(results))
            totals = [each for each in rankings if shapes.fall_as_totals([*each.values()], pay)]
            if totals and not any(shapes.are_paid([*each.values()], pay) for each in rankings):
                return list(totals[0])
        return []

    def _figures(self, results: list[FileResult]) -> Iterator[dict[Source, Fraction]]:
        """The points, and each other column of numbers that may hold them, from the first place down."""
        ranked = sorted(results, key=lambda each: (not each.place, each.place, -(each.points or 0)))
        yield {each.points_source: each.points for each in ranked if each.points_source and each.points is not None}
        lines = {line.number: line for line in self.block.body[:SAMPLE_LINES]}
        placed = [lines[each.source.line] for each in ranked if each.place and each.source.line]
        for column in self.mapping.columns.having(Role.TOTAL, Role.IGNORE):
            if column.role is Role.TOTAL or not column.chosen:
                numbers = ((line, line.cells[column.index].number) for line in placed)
                yield {self.block.source(line, column): number for line, number in numbers if number is not None}

    def _shape(self) -> float:
        """Whether the places, or the points, make races in which nobody runs twice."""
        scores = [[each.points or 0 for each in results if each.status is None] for results, _ in self._races]
        best, fits = shapes.usual_best(scores), []
        for (results, pay), points in zip(self._races, scores, strict=True):
            places = [each.place for each in results if each.place]
            fit = (
                shapes.as_places(places, len(results) - len(places)) if places else shapes.as_points(points, pay, best)
            )
            fits += [fit * (len({each.driver for each in results}) / len(results)) ** 2] if places or points else []
        return fmean(fits or [0.5 * bool(self._races)])

    def _totals_agree(self, season: FileSeason) -> float:
        totals = {each.driver: each.points for each in season.totals if each.driver}
        scores: dict[str, list[Points]] = {driver: [] for driver in totals}
        for result in (each for each in season.results() if each.driver in totals):
            scores[result.driver].append(self._paid[id(result)])
        for adjustment in (each for each in season.adjustments if each.driver in totals):
            totals[adjustment.driver] -= adjustment.points
        best = self._evidence.rules.best_results
        pairs = [(total, sorted(scores[driver], reverse=True)) for driver, total in totals.items()]
        return fmean([total in (sum(own), sum(own[:best])) for total, own in pairs if total or any(own)] or [0])

    def _headers(self) -> float:
        """Whether the headers say what the mapping takes them for."""
        mapping, columns = self.mapping, self.mapping.columns
        known = [each.role for each in columns if each.chosen or each.head.heading.role is each.role]
        labels = [race.label for race in self.extraction.races] if columns.having(Role.RESULTS, Role.ACROSS) else []
        races = 1 + fmean(map(self._evidence.knows, labels)) if labels else 0
        drivers = 1.5 if mapping.layout in (Layout.ORDER, Layout.NAMES) else Role.DRIVER in known
        results = max(races, 2 * (Role.POSITION in known), Role.POINTS in known)
        return drivers + results + 0.2 * (Role.TABLE in known) + 0.1 * (mapping.cells == Cells.PLACES)

    def _names(self, results: list[FileResult]) -> float:
        """For drivers whom the league knows, and against those who are its teams or its races."""
        evidence, names = self._evidence, [*dict.fromkeys(each.driver for each in results)][:20]
        against = (evidence.knows_team(n) or evidence.knows(RaceLabel(name=n)) or not Cell(n).is_name for n in names)
        return 3 * fmean([evidence.knows_driver(n) or -odd for n, odd in zip(names, against, strict=True)] or [0])

    def _races_left_out(self) -> float:
        """The unread columns that look like races, under headers which do not explain them."""
        count, is_list = 0.0, not self.mapping.columns.having(Role.RESULTS)
        for column in (each for each in self.mapping.columns.having(Role.IGNORE) if not each.chosen):
            numbers = [cell.figure for cell in column.cells if cell.figure]
            if numbers and (not column.head.role or column.might_be is Role.POSITION):
                fit = max(shapes.as_places(numbers, 1), shapes.as_points(numbers, self._evidence.pay(1, len(numbers))))
                count += 1 if fit > 0.9 or (is_list and column.race) else 0.4 * (len(self.extraction.races) == 1)
        return min(4, count)

    def _doubts(self) -> float:
        races = self.mapping.columns.having(Role.RESULTS)
        no_sure_race = bool(races) and all(each.might_be for each in races)
        never_grows = self.mapping.cells == Cells.RUNNING and sum(bool(r.results) for r in self.extraction.rounds) < 2
        is_open = not self.adds_up and any(each.might_be for each in self.mapping.columns)
        return 0.5 * is_open + 1.5 * (no_sure_race or never_grows)


def take_off_adjustments(found: Extraction, evidence: Evidence) -> None:
    """A race's points may count its bonus and penalty in, which then must not be claimed twice."""
    for season in (each for each in found.seasons.values() if each.adjustments):
        sums: dict[tuple[int | None, str], Fraction] = defaultdict(Fraction)
        for each in (each for each in season.adjustments if each.round):
            sums[id(each.round), each.driver] += each.points
        race_of = {id(result): id(race) for race in season.rounds for result in race.results}
        for result, pay in ((result, pay) for results, pay in _races(season, evidence) for result in results):
            net = (result.points or 0) - sums[race_of[id(result)], result.driver]
            if result.status and result.points is not None and net == _paid(result, pay, evidence):
                result.points = net


def _races(season: FileSeason, evidence: Evidence) -> list[tuple[list[FileResult], list[Points]]]:
    """The results of each table of each round, with what its places pay."""
    tables: dict[tuple[int, int, int], list[FileResult]] = defaultdict(list)
    for turn, race in enumerate(season.rounds, 1):
        for result in race.results:
            tables[race.number or turn, turn, result.table].append(result)
    return [
        (cars, evidence.pay(key[0], sum(c.status not in NON_STARTERS for c in cars))) for key, cars in tables.items()
    ]


def _paid(result: FileResult, pay: list[Points], evidence: Evidence) -> Points:
    if result.status is None:
        return result.points or 0
    place = result.place if result.status is Status.FINISHED else None
    return (pay[place - 1] if place and place <= len(pay) else 0) + evidence.rules.pole_points * (result.grid == 1)
