"""A row for each driver and a column for each race, with places or points in the cells."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from races.imports.reading import values
from races.imports.reading.choices import Cells, Choices
from races.imports.reading.dates import is_date, lacks_year, read_dates, warn_of_no_year
from races.imports.reading.findings import Question
from races.imports.reading.rows import Column, FileRound, Layout, Payout, Reading, Total
from races.imports.reading.sheets import Line
from races.imports.reading.tables import TEAM_TABLE_TITLE, Table, is_sum, named_row
from races.imports.reading.values import Outcomes
from races.imports.reading.words import Role, fold, header_role
from rules.championship.points import Points

_FOOTNOTE = re.compile(r"[*†]|(key|notes?|legend[ae]?|légende|leyenda|nb) ?:", re.IGNORECASE)
_SHORT_DATE = re.compile(r"\d+[-/ ]\w+|[^\W\d]{3,}[- ]\d+")  # 14-Mar, but neither R3 Mar nor 3 San Marino
_PLACE_AND_POINTS = re.compile(r"(P?\d\S*?) ?\((\d+(?:[.,]\d+)?)(?: ?pts?)?\)", re.IGNORECASE)
_LONGEST_CODE = 4  # DNPQ


def read_wide(table: Table, reading: Reading, choices: Choices, payout: Payout) -> None:
    columns = [column for column in table.columns if column.role is Role.RESULTS]
    races = _races(table, columns, reading, choices)
    lines, team_lines = _split_off_teams(table)
    outcomes, at = Outcomes(choices, reading.findings), table.indexes()
    lines = _without_legend(lines, at.get(Role.DRIVER), outcomes, reading)
    while lines and _FOOTNOTE.match(lines[-1].filled[0]):
        reading.findings.warn("This line was read as a note, and passed over.", lines.pop().number)
    _read_totals(table, lines, team_lines, reading)
    cells = choices.cells or _places_or_points(columns, races, lines, reading, payout)
    if not cells:
        flag = "--cells places or --cells points"
        reading.findings.ask(Question("cells", "Do the cells hold places or points?", flag, tuple(Cells.choices())))
        return
    reading.layout = Layout.WIDE_POINTS if cells == Cells.POINTS else Layout.WIDE_PLACES
    run = list(zip(columns, races, strict=True))
    if cells == Cells.POINTS:
        run = [(column, race) for column, race in run if _was_run(column, lines, outcomes, reading)]
    for line in lines:
        raced = False
        for column, race in run:
            if not (text := line.cell(column.index)):
                continue
            row = named_row(line, at)
            row.column, row.text = column.label, text
            row.points = values.points(text) if cells == Cells.POINTS else None
            by_points = row.points is not None
            if not by_points and (both := _PLACE_AND_POINTS.fullmatch(text)):
                text, row.points = both[1], values.points(both[2])
            outcome = None if by_points else outcomes.read(text, line.number, column.label)
            if row.driver and (by_points or (outcome and row.take(outcome))):
                race.rows.append(row)
                raced = True
        _note_line_without_results(line, table, reading, raced=raced)
    reading.rounds = races


def _was_run(column: Column, lines: list[Line], outcomes: Outcomes, reading: Reading) -> bool:
    """In a grid of points, a race still to come is often filled with noughts."""
    texts = {text for line in lines if (text := line.cell(column.index))}
    for text in texts:
        outcome = outcomes.peek(text)
        if values.points(text) != 0 and (outcome is None or outcome.place):
            return True
    if texts:
        reading.findings.warn(f"Nobody scores in column {column.label}, so it was read as a race not yet run.")
    return False


def _without_legend(lines: list[Line], driver: int | None, outcomes: Outcomes, reading: Reading) -> list[Line]:
    kept = []
    for line in lines:
        if _is_legend(line, driver, outcomes):
            reading.findings.warn("This line was read as a legend, and passed over.", line.number)
        else:
            kept.append(line)
    return kept


def _is_legend(line: Line, driver: int | None, outcomes: Outcomes) -> bool:
    """A status word beside its explanation: `DNF, did not finish`. But `AB, DNF` is a driver who retired."""
    if len(line.filled) != 2:
        return False
    word, gloss = line.filled
    status, explained = outcomes.peek(word), outcomes.peek(gloss)
    if status is None or not status.meaning or len(gloss) <= _LONGEST_CODE or not gloss[0].isalpha():
        return False
    if explained and explained.meaning == status.meaning:
        return True
    return word == line.cell(driver) and not word.istitle() and " " in gloss


def _note_line_without_results(line: Line, table: Table, reading: Reading, *, raced: bool) -> None:
    row = named_row(line, table.indexes())
    if len(line.filled) == 1:
        reading.findings.warn(f'"{line.filled[0][:80]}" has no results, and was passed over.', line.number)
    elif not row.driver and any(line.cell(c.index) for c in table.columns if c.role is Role.RESULTS):
        reading.findings.refuse("The driver's name is missing.", line.number, reading.label(Role.DRIVER))
    elif row.driver and not raced:
        reading.entrants.append(row)


def _races(table: Table, columns: list[Column], reading: Reading, choices: Choices) -> list[FileRound]:
    headers = [[text for text in (column.header, *column.more_headers) if text] for column in columns]
    dates = read_dates((t for texts in headers for t in texts if is_date(t)), choices.dates, reading.findings)
    races = []
    for texts in headers:
        race = FileRound(table.header.number if table.header else 1)
        for text in texts:
            if _SHORT_DATE.fullmatch(text) and lacks_year(text):
                warn_of_no_year(text, race.line, reading.findings)
                continue
            number, name = (None, "") if text in dates else values.round_label(text)
            race.number, race.name = race.number or number or None, race.name or name
            race.date = race.date or dates.get(text)
        races.append(race)
    return races


def _split_off_teams(table: Table) -> tuple[list[Line], list[Line]]:
    """The drivers' lines, and those of a team table below them."""
    at = table.indexes()
    lines = [line for line in table.body if not is_sum(line) and not table.repeats_header(line)]
    teams: set[str] = set()
    for index, line in enumerate(lines):
        row = named_row(line, at)
        after_gap = index > 0 and line.number > lines[index - 1].number + 1
        names_team = not (row.driver and row.team) and fold(row.driver or row.team) in teams
        if index and (_heads_teams(line, row.driver) or (after_gap and names_team)):
            return lines[:index], lines[index:]
        teams.update([fold(row.team)] if row.team else [])
    return lines, []


def _heads_teams(line: Line, driver: str) -> bool:
    if len(line.filled) == 1:
        return bool(TEAM_TABLE_TITLE.search(fold(line.filled[0])))
    roles = [header_role(cell) for cell in line.filled]
    return Role.TEAM in roles and (not driver or header_role(driver) is not None or Role.TEAM in roles[:1])


def _read_totals(table: Table, lines: list[Line], team_lines: list[Line], reading: Reading) -> None:
    at, label = table.indexes(), reading.label(Role.TOTAL)
    index = at.get(Role.TOTAL)
    for line in lines:
        row, text = named_row(line, at), line.cell(index)
        if row.driver and (points := values.points(text)) is not None:
            reading.totals.append(Total(line.number, label, text, points, row.driver, row.team))
    for line in team_lines:
        roles = [header_role(cell) for cell in line.cells]
        if _heads_teams(line, ""):
            index = next((i for i, role in enumerate(roles) if role in (Role.POINTS, Role.TOTAL)), index)
            continue
        name = next((cell for cell in line.filled if values.place(cell) is None), "")
        text = line.cell(index) or line.filled[-1]
        if name and (points := values.points(text)) is not None:
            reading.totals.append(Total(line.number, label, text, points, team=name))


def _places_or_points(
    columns: list[Column], races: list[FileRound], lines: list[Line], reading: Reading, payout: Payout
) -> Cells | None:
    """Settled by ordinals, else by the totals, else by which reading alone makes whole races."""
    grid = [{line.number: text for line in lines if (text := line.cell(column.index))} for column in columns]
    texts = {text for cells in grid for text in cells.values()}
    if any(values.place(text) and values.points(text) is None for text in texts):
        return Cells.PLACES
    numbers = [{line: n for line, text in cells.items() if (n := values.points(text)) is not None} for cells in grid]
    pay = [payout(race.number or i, len(cells)) for i, (race, cells) in enumerate(zip(races, grid, strict=True), 1)]
    races_run = sum(any(cells.values()) for cells in numbers)
    if not races_run:
        return Cells.PLACES  # only status words and noughts
    whole = _whole_races(numbers, pay)
    votes = _votes_of_totals(numbers, pay, reading) or whole
    first, second = sorted(Cells, key=lambda cells: -votes[cells])
    if votes is whole:
        return first if 2 * votes[first] >= races_run and votes[first] > 2 * votes[second] else None
    contradicted = whole[second] == races_run and not whole[first]  # as when the totals add up places
    return first if votes[first] > 2 * votes[second] and not contradicted else None


def _whole_races(numbers: list[dict[int, Fraction]], pay: list[Sequence[Points]]) -> Counter[str]:
    """How many races each reading fills from the winner down, with no gap."""
    whole: Counter[str] = Counter()
    for cells, table in zip(numbers, pay, strict=True):
        if scores := sorted(number for number in cells.values() if number):
            whole[Cells.PLACES] += scores == list(range(1, len(scores) + 1))
            whole[Cells.POINTS] += scores == sorted(table[: len(scores)])
    return whole


def _votes_of_totals(numbers: list[dict[int, Fraction]], pay: list[Sequence[Points]], reading: Reading) -> Counter[str]:
    """How many totals agree with one reading only. Empty unless one reading explains half of them."""
    votes: Counter[str] = Counter()
    totals = [total for total in reading.totals if total.driver and total.points]
    for total in totals:
        own = [(cells[total.line], table) for cells, table in zip(numbers, pay, strict=True) if total.line in cells]
        as_points = sum(number for number, _ in own) == total.points
        as_places = sum(table[int(n) - 1] for n, table in own if 1 <= n <= len(table)) == total.points
        if as_points != as_places:
            votes[Cells.POINTS if as_points else Cells.PLACES] += 1
    return votes if 2 * max(votes.values(), default=0) >= len(totals) else Counter()
