"""A row for each driver and a column for each race, with places or points in the cells; or places, with names."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise

from races.imports.reading import values
from races.imports.reading.choices import Cells, Choices
from races.imports.reading.dates import is_date, lacks_year, read_dates, warn_of_no_year
from races.imports.reading.findings import Question
from races.imports.reading.rows import Column, FileRound, Layout, Payout, Reading, Row, Total
from races.imports.reading.sheets import Line
from races.imports.reading.tables import TEAM_TABLE_TITLE, Table, is_sum, named_row
from races.imports.reading.totals import totals_below
from races.imports.reading.values import Outcomes
from races.imports.reading.words import Role, fold, header_role, is_statistic, spelt_place
from rules.championship.points import Points

_FOOTNOTE = re.compile(r"[*†]|(key|notes?|legend[ae]?|légende|leyenda|nb) ?:", re.IGNORECASE)
_SHORT_DATE = re.compile(r"\d+[-/ ]\w+|[^\W\d]{3,}[- ]\d+")  # 14-Mar, but neither R3 Mar nor 3 San Marino
_LONGEST_CODE = 4  # DNPQ


def read_wide(table: Table, reading: Reading, choices: Choices, payout: Payout) -> None:
    outcomes, at = Outcomes(choices, reading.findings), table.indexes()
    lines, lines_below = _split_off_totals(table)
    lines = _without_legend(lines, at.get(Role.DRIVER), outcomes, reading)
    lines = _without_statistics(lines, table, outcomes, reading)
    while lines and _FOOTNOTE.match(lines[-1].filled[0]):
        reading.findings.warn("This line was read as a note, and passed over.", lines.pop().number)
    lines = _with_teams_carried_down(lines, table, reading)
    _mark_worked_out_columns(table, lines, payout)
    columns = [column for column in table.columns if column.role is Role.RESULTS]
    races = _races(table, columns, reading, choices)
    totals = _totals(table, lines)
    reading.totals += totals.values()
    reading.totals += totals_below(lines_below, table.indexes().get(Role.TOTAL), reading.label(Role.TOTAL))
    cells = choices.cells or _places_or_points(columns, races, lines, totals, payout)
    if not cells:
        flag = "--cells places or --cells points"
        reading.findings.ask(Question("cells", "Do the cells hold places or points?", flag, tuple(Cells.choices())))
        return
    reading.layout = Layout(f"{'turned' if any(column.line for column in columns) else 'wide'}-{cells}")
    run = list(zip(columns, races, strict=True))
    if cells == Cells.POINTS:
        run = [(column, race) for column, race in run if _was_run(column, lines, outcomes, reading)]
    for line in lines:
        raced = False
        for column, race in run:
            if not (text := _result(line, column)):
                continue
            row = named_row(line, at)
            (row.line, row.column), row.text = table.where(line, column), text
            row.points = values.points(text) if cells == Cells.POINTS else None
            by_points = row.points is not None
            if not by_points:
                text, row.points = values.place_and_points(text)
            outcome = None if by_points else outcomes.read(text, row.line, row.column)
            if row.driver and (by_points or (outcome and row.take(outcome))):
                race.rows.append(row)
                raced = True
        _note_line_without_results(line, table, reading, raced=raced)
    reading.rounds = races


def read_names(table: Table, reading: Reading, choices: Choices) -> None:
    """A row for each place. Those who share a status may share a cell."""
    columns = [column for column in table.columns if column.role is Role.RESULTS]
    outcomes, at = Outcomes(choices, reading.findings), table.indexes()
    reading.layout, reading.rounds = Layout.NAMES, _races(table, columns, reading, choices)
    label = ""
    for line in _without_statistics(table.body, table, outcomes, reading):
        # Several lines may stand under one DNF.
        label = line.cell(at[Role.POSITION]) or ("" if values.place(spelt_place(label)) else label)
        for column, race in zip(columns, reading.rounds, strict=True):
            if not any(map(str.isalnum, text := line.cell(column.index))):
                continue
            number, header = table.where(line, column)
            if not label:
                reading.findings.refuse("The place is missing.", number, header, text)
            elif outcome := outcomes.read(spelt_place(label), number, header):
                for name in [text] if outcome.place else re.findall(r"[^,;/ ][^,;/]*", text):
                    row = Row(number, name.strip(), column=header, text=text)
                    race.rows += [row] if row.take(outcome) else []


def _result(line: Line, column: Column) -> str:
    return values.unmarked(line.cell(column.index))


def _without_statistics(lines: list[Line], table: Table, outcomes: Outcomes, reading: Reading) -> list[Line]:
    """Without such rows as Starters, Weather and Red total, or one that names a driver for each race."""
    at = table.indexes()
    names = {line.cell(at.get(Role.DRIVER)) for line in lines}
    teams = {fold(line.cell(at.get(Role.TEAM))) for line in lines} - {""}
    subtotals = {label for team in teams for label in (f"{team} total", f"total {team}")}
    races = [column.index for column in table.columns if column.role is Role.RESULTS]
    kept = []
    for line in lines:
        label = line.cell(at.get(Role.DRIVER, at.get(Role.POSITION))) or line.filled[0]
        cells = [cell for index in races if (cell := line.cell(index))]
        lists_names = cells and all(cell in names and outcomes.peek(cell) is None for cell in cells)
        has_team = line.cell(at.get(Role.DRIVER)) and line.cell(at.get(Role.TEAM))
        if (is_statistic(label) and not has_team) or fold(label) in subtotals or lists_names:
            reading.findings.warn(f'"{label[:80]}" is not a result, and was passed over.', line.number)
        else:
            kept.append(line)
    return kept


def _with_teams_carried_down(lines: list[Line], table: Table, reading: Reading) -> list[Line]:
    """Teams to the left of their drivers and each written once, as merged cells leave them in a CSV."""
    at = table.indexes()
    index = at.get(Role.TEAM)
    teams = [line.cell(index) for line in lines]
    written = [team for team in teams if team]
    if index is None or index > at[Role.DRIVER] or not 1 < len(set(written)) == len(written) < len(teams):
        return lines
    if 2 * sum(bool(team and not below) for team, below in pairwise(teams)) <= len(written):
        return lines  # teams of one, and a driver who has none
    reading.findings.warn("Each team is written once, so a driver with none races for the team above.")
    carried: Iterator[str] = accumulate(teams, lambda above, team: team or above)
    return [
        Line(line.number, (*line.cells[:index], team, *line.cells[index + 1 :])) if line.cell(at[Role.DRIVER]) else line
        for line, team in zip(lines, carried, strict=True)
    ]


def _mark_worked_out_columns(table: Table, lines: list[Line], payout: Payout) -> None:
    """Columns that only hold what earlier ones pay: a race's points, or a total under a header that we do not know."""
    columns = [column for column in table.columns if column.role is Role.RESULTS]
    paid: list[list[Points]] = []
    scored: list[list[Points]] = []
    for number, column in enumerate(columns, 1):
        texts = [_result(line, column) for line in lines]
        points: list[Points] = [values.points(text) or 0 for text in texts]
        again = any(column.header == earlier.header for earlier in columns[: number - 1])
        if not column.chosen and sum(map(bool, points)) >= (1 if again else 2):
            # Where the places pay 3-2-1, a race can be just what another pays.
            if points in paid and (again or not _runs_from_one(points)):
                column.role = Role.IGNORE
            elif column is columns[-1] and not table.has(Role.TOTAL) and points in map(_sums, (paid, scored)):
                column.role = Role.TOTAL
        if column.role is Role.RESULTS:
            pay, places = dict(enumerate(payout(number, sum(map(bool, texts))), 1)), [*map(values.place, texts)]
            paid.append([pay.get(place or 0, 0) if 1 in places else 0 for place in places])
            scored.append(points)


def _runs_from_one(numbers: Iterable[Points]) -> bool:
    found = sorted(filter(None, numbers))
    return found == list(range(1, len(found) + 1))


def _sums(races: list[list[Points]]) -> list[Points]:
    """Empty until two races have been run, since a copy of one race is no total."""
    return [sum(each) for each in zip(*races, strict=True)] if sum(map(any, races)) > 1 else []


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
    for column, texts in zip(columns, headers, strict=True):
        race = FileRound(column.line or (table.header.number if table.header else 1))
        for text in texts:
            if _SHORT_DATE.fullmatch(text) and lacks_year(text):
                warn_of_no_year(text, race.line, reading.findings)
                continue
            number, name = (None, "") if text in dates else values.round_label(text)
            race.number, race.name = race.number or number or None, race.name or name
            race.date = race.date or dates.get(text)
        races.append(race)
    return races


def _split_off_totals(table: Table) -> tuple[list[Line], list[Line]]:
    """The drivers' lines, and those below them of a team table, of standings or of the points that the places pay."""
    at = table.indexes()
    lines = [line for line in table.body if not is_sum(line) and not table.repeats_header(line)]
    teams: set[str] = set()
    for index, line in enumerate(lines):
        row = named_row(line, at)
        after_gap = index > 0 and line.number > lines[index - 1].number + 1
        names_team = not (row.driver and row.team) and fold(row.driver or row.team) in teams
        if index and (_heads_teams(line, row.driver) or (after_gap and (names_team or _heads_points(line)))):
            return lines[:index], [each for each in table.body if each.number >= line.number and not is_sum(each)]
        teams.update([fold(row.team)] if row.team else [])
    return lines, []


def _heads_points(line: Line) -> bool:
    roles = {header_role(cell) for cell in line.filled}
    return None not in roles and bool(roles & {Role.POINTS, Role.TOTAL})


def _heads_teams(line: Line, driver: str) -> bool:
    if len(line.filled) == 1:
        return bool(TEAM_TABLE_TITLE.search(fold(line.filled[0])))
    roles = [header_role(cell) for cell in line.filled]
    return Role.TEAM in roles and (not driver or header_role(driver) is not None or Role.TEAM in roles[:1])


def _totals(table: Table, lines: list[Line]) -> dict[int, Total]:
    """By each driver's turn among the lines."""
    at, totals = table.indexes(), {}
    column = next((column for column in reversed(table.columns) if column.role is Role.TOTAL), None)
    for turn, line in enumerate(lines):
        row = named_row(line, at)
        if column and row.driver and (points := values.points(text := line.cell(column.index))) is not None:
            totals[turn] = Total(*table.where(line, column), text, points, row.driver, row.team)
    return totals


def _places_or_points(
    columns: list[Column], races: list[FileRound], lines: list[Line], totals: dict[int, Total], payout: Payout
) -> Cells | None:
    """Settled by ordinals, else by the totals, else by which reading alone makes whole races."""
    grid = [{turn: text for turn, line in enumerate(lines) if (text := _result(line, column))} for column in columns]
    texts = {text for cells in grid for text in cells.values()}
    if any(values.place(values.place_and_points(text)[0]) and values.points(text) is None for text in texts):
        return Cells.PLACES
    numbers = [{line: n for line, text in cells.items() if (n := values.points(text)) is not None} for cells in grid]
    pay = [payout(race.number or i, len(cells)) for i, (race, cells) in enumerate(zip(races, grid, strict=True), 1)]
    races_run = sum(any(cells.values()) for cells in numbers)
    if not races_run:
        return Cells.PLACES  # only status words and noughts
    whole = _whole_races(numbers, pay)
    votes = _votes_of_totals(numbers, pay, totals) or whole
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
            whole[Cells.PLACES] += _runs_from_one(scores)
            whole[Cells.POINTS] += scores == sorted(table[: len(scores)])
    return whole


def _votes_of_totals(
    numbers: list[dict[int, Fraction]], pay: list[Sequence[Points]], totals: dict[int, Total]
) -> Counter[str]:
    """How many totals agree with one reading only. Empty unless one reading explains half of them."""
    votes: Counter[str] = Counter()
    totals = {turn: total for turn, total in totals.items() if total.points}
    for turn, total in totals.items():
        own = [(cells[turn], table) for cells, table in zip(numbers, pay, strict=True) if turn in cells]
        as_points = sum(number for number, _ in own) == total.points
        as_places = sum(table[int(n) - 1] for n, table in own if 1 <= n <= len(table)) == total.points
        if as_points != as_places:
            votes[Cells.POINTS if as_points else Cells.PLACES] += 1
    return votes if 2 * max(votes.values(), default=0) >= len(totals) else Counter()
