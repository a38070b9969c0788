"""Weighs what each mapping makes of a table, on evidence."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from statistics import fmean

from league.sheets.cells import Cell
from league.sheets.roles import ColumnRole as Role
from races.imports.reading import shapes
from races.imports.reading.blocks import SAMPLE_LINES, Block
from races.imports.reading.contents import FileResult, FileSeason
from races.imports.reading.evidence import Evidence
from races.imports.reading.extractor import Extraction, extract
from races.imports.reading.labels import RaceLabel
from races.imports.reading.mapping import Layout, TableMapping
from rules.championship.points import Points
from rules.championship.terms import NON_STARTERS, Status

CLEAR = 1.0  # the lead that makes a winner
PLAUSIBLE = 2.0  # the score under which a mapping has found no results


@dataclass(frozen=True)
class Weighed:
    """`scores` is what each driver gets in each race: two mappings that agree on it are no rivals."""

    block: Block
    mapping: TableMapping
    extraction: Extraction
    score: float
    adds_up: bool  # whether the file's own points or totals bear it out
    scores: frozenset[tuple[int, str, Points]]


def weigh(block: Block, mapping: TableMapping, evidence: Evidence) -> Weighed:
    found = extract(block, mapping, SAMPLE_LINES)
    races: list[tuple[list[FileResult], list[Points]]] = []
    paid: dict[int, Points] = {}
    for season in found.seasons.values():
        for turn, race in enumerate(season.rounds, 1):
            tables: dict[int, list[FileResult]] = defaultdict(list)
            for result in race.results:
                tables[result.table].append(result)
            for results in tables.values():
                pay = evidence.pay(race.number or turn, sum(each.status not in NON_STARTERS for each in results))
                races.append((results, pay))
                paid |= {id(each): _paid(each, pay, evidence) for each in results}
    take_off_adjustments(found, evidence)
    results = [result for each, _ in races for result in each]
    totals = max((_totals_agree(season, paid, evidence) for season in found.seasons.values()), default=0)
    claimed = [
        each.points == paid[id(each)]
        for each in results
        if each.status and each.points is not None and (each.points or paid[id(each)])
    ]
    points = fmean(claimed or [0])
    unread = len(found.findings.problems) + sum(len(each.cells) for each in found.findings.questions.values())
    score = (
        6 * _shape(races)
        + 6 * totals
        + 3 * points
        + _headers(found, evidence)
        + _names(results, evidence)
        - 1.5 * _races_left_out(block, mapping, evidence)
        - 0.5 * any(column.might_be for column in mapping.columns)
        - 1.5 * all(column.might_be for column in mapping.having(Role.RESULTS)) * bool(mapping.having(Role.RESULTS))
        - 4 * unread / (unread + len(results) or 1)
    )
    run = [race for race in found.rounds if race.results]
    scores = frozenset(
        (at, each.driver, paid[id(each)]) for at, race in enumerate(run) for each in race.results if paid[id(each)]
    )
    return Weighed(block, mapping, found, score, max(totals, points * (not mapping.cells)) >= 0.85, scores)


def take_off_adjustments(found: Extraction, evidence: Evidence) -> None:
    """A race's points may count its bonus and penalty in, which then must not be claimed twice."""
    for season in found.seasons.values():
        sums: dict[tuple[int, str], Fraction] = defaultdict(Fraction)
        for each in season.adjustments:
            sums[id(each.round), each.driver] += each.points
        for turn, race in enumerate(season.rounds if sums else (), 1):
            pay = evidence.pay(race.number or turn, len(race.results))
            for result in (each for each in race.results if each.status and each.points is not None):
                net = (result.points or 0) - sums[id(race), result.driver]
                result.points = net if net == _paid(result, pay, evidence) else result.points


def _paid(result: FileResult, pay: list[Points], evidence: Evidence) -> Points:
    if result.status is None:
        return result.points or 0
    for_place = (
        pay[result.place - 1] if result.status is Status.FINISHED and result.place and result.place <= len(pay) else 0
    )
    return for_place + evidence.rules.pole_points * (result.grid == 1)


def _shape(races: list[tuple[list[FileResult], list[Points]]]) -> float:
    """Whether the places, or the points, make races in which nobody runs twice."""
    scores = [[each.points or 0 for each in results if each.status is None] for results, _ in races]
    best, fits = shapes.usual_best(scores), []
    for (results, pay), points in zip(races, scores, strict=True):
        places = [each.place for each in results if each.place]
        if places or points:
            fit = (
                shapes.as_places(places, len(results) - len(places)) if places else shapes.as_points(points, pay, best)
            )
            fits.append(fit * (len({each.driver for each in results}) / len(results)) ** 2)
    return fmean(fits or [0.5 * bool(races)])


def _totals_agree(season: FileSeason, paid: dict[int, Points], evidence: Evidence) -> float:
    scores: dict[str, list[Points]] = defaultdict(list)
    adjusted: dict[str, Points] = defaultdict(int)
    for result in season.results():
        scores[result.driver].append(paid[id(result)])
    for each in season.adjustments:
        adjusted[each.driver] += each.points
    agree = []
    for driver, total in {each.driver: each.points for each in season.totals if each.driver}.items():
        own = sorted(scores[driver], reverse=True)
        if total or any(own):
            agree.append(total - adjusted[driver] in (sum(own), sum(own[: evidence.rules.best_results])))
    return fmean(agree or [0])


def _headers(found: Extraction, evidence: Evidence) -> float:
    """Whether the headers say what the mapping takes them for, and the cells speak of results."""
    mapping = found.mapping
    known = [each.role for each in mapping.columns if each.chosen or Cell(each.header).heading.role is each.role]
    labels = [each.race for each in mapping.having(Role.RESULTS)] or [
        RaceLabel(each.number, each.name, each.circuit) for each in found.rounds if mapping.having(Role.ACROSS)
    ]
    of_races = 1 + fmean(map(evidence.knows, labels)) if labels else 0
    speaks = any(each.status not in (None, Status.FINISHED) for race in found.rounds for each in race.results)
    is_order = mapping.layout in (Layout.ORDER, Layout.NAMES)
    return (
        max(Role.DRIVER in known, 1.5 * is_order)
        + max(of_races, 2 * (Role.POSITION in known), Role.POINTS in known)
        + 1.2 * speaks
        + 0.2 * (Role.TABLE in known)
        + 0.1 * (mapping.cells == "places")
    )


def _names(results: list[FileResult], evidence: Evidence) -> float:
    """For drivers whom the league knows, and against those who are its teams or its races."""
    names = list({each.driver: None for each in results})[:50]
    signs = [
        1
        if evidence.knows_driver(name)
        else -(evidence.knows_team(name) or evidence.knows(RaceLabel(name=name)) or not Cell(name).is_name)
        for name in names
    ]
    return 3 * fmean(signs or [0])


def _races_left_out(block: Block, mapping: TableMapping, evidence: Evidence) -> float:
    """The unread columns that look like races, under headers which do not explain them."""
    count = 0.0
    for column in mapping.having(Role.IGNORE):
        role, numbers = (
            Cell(column.header).role,
            [cell.number or cell.place or 0 for cell in block.sample(column.index)],
        )
        if any(numbers) and not column.chosen and (not role or (role is Role.POSITION and column.might_be)):
            fit = max(
                shapes.as_places([*filter(None, numbers)], 1),
                shapes.as_points(numbers, evidence.pay(1, len(numbers)), None),
            )
            count += 1 if fit > 0.9 or column.is_race else 0.3 * (mapping.layout is Layout.SINGLE_RACE)
    return min(4, count)
