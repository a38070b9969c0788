"""Grids with no column headed Driver: a row for each race, names in the cells, or a blank corner."""

from collections import Counter
from dataclasses import replace

from races.imports.reading import values
from races.imports.reading.choices import Choices
from races.imports.reading.findings import Findings, UnreadableError
from races.imports.reading.headers import finish_columns, labelled_table, table_at
from races.imports.reading.rows import Column
from races.imports.reading.sheets import HEADER_LINES, MAX_COLUMNS, Line, Sheet
from races.imports.reading.tables import RACE_ROLES, SAMPLE_LINES, Table
from races.imports.reading.values import Outcomes
from races.imports.reading.words import Role, fold, header_role, is_statistic, spelt_place

_MOST_TRIES = 6  # lines that might be the header


def find_grid(sheet: Sheet, choices: Choices, findings: Findings) -> Table | None:
    outcomes = Outcomes(choices, findings)
    lines = [at for at, line in enumerate(sheet.lines[:HEADER_LINES]) if len(line.filled) > 1][:_MOST_TRIES]
    for at in sorted(lines, key=lambda at: {*map(header_role, sheet.lines[at].filled)}.isdisjoint(RACE_ROLES)):
        table = labelled_table(sheet, at, choices)
        sample = replace(table, body=[line for line in table.body[:SAMPLE_LINES] if not _is_totals(line)])
        corner = next((column for column in table.columns if column.header or sample.sample(column)), None)
        blank = corner if corner and not corner.header and not corner.chosen else None
        free = [column for column in table.columns if column.header and not column.chosen]
        places = table.column(Role.POSITION) or table.column(Role.NUMBER) or blank
        if _mark_places(sample, free, outcomes) or _mark_races(sample, places, free, outcomes):
            return finish_columns(table)
        results = _result_columns(sample, free, outcomes)
        grid = [[line.cell(column.index) for column in results] for line in sample.body]
        across, down = _share_of_races(grid), _share_of_races([*map(list, zip(*grid, strict=True))])
        if blank and not table.has(*RACE_ROLES):
            if down == 1 > across:
                return table_at(sheet, at, choices.answered(f"columns:{blank.letter}", Role.DRIVER), findings)
            blank.role = Role.RACE if across == 1 > down else blank.role
        if table.has(*RACE_ROLES) and (table.has(Role.ACROSS) or (across >= 0.5 and _races_differ(sample))):
            for column in results:
                column.role = Role.ACROSS
            return finish_columns(table)
    return None


def turned(table: Table, outcomes: Outcomes) -> Table:
    """A grid with a row for each race, as one with a column for each."""
    assert table.header
    if len(table.body) > MAX_COLUMNS:
        raise UnreadableError(f"A grid with a row for each race has at most {MAX_COLUMNS} rows.")
    across, at = [column for column in table.columns if column.role is Role.ACROSS], table.indexes()
    of_places = all(_is_place(column.header, outcomes) for column in across)
    teams = next((line for line in (*table.preamble[-1:], *table.body[:1]) if _names_teams(line, across)), None)
    columns = [Column(0, "", Role.POSITION if of_places else Role.DRIVER), Column(1, "", Role.TEAM)]
    cells = [[column.header for column in across], _spread(teams, across)]
    for line in table.body:
        first, *more = [text for role in RACE_ROLES if (text := line.cell(at.get(role)))] or [""]
        if line is not teams and not table.repeats_header(line) and not is_statistic(first):
            role = Role.TOTAL if _is_totals(line) else Role.RESULTS
            columns.append(Column(len(columns), first, role, more_headers=tuple(more), line=line.number))
            cells.append([line.cell(column.index) for column in across])
    return Table([], None, columns, [Line(table.header.number, each) for each in zip(*cells, strict=True)])


def _is_totals(line: Line) -> bool:
    return any(header_role(cell) in (Role.POINTS, Role.TOTAL) for cell in line.filled)


def _is_place(text: str, outcomes: Outcomes) -> bool:
    return outcomes.peek(spelt_place(text)) is not None


def _holds_names(table: Table, column: Column, outcomes: Outcomes) -> bool:
    cells = table.sample(column)
    return 2 * sum(outcomes.peek(cell) is None and values.points(cell) is None for cell in cells) > len(cells)


def _mark_places(table: Table, free: list[Column], outcomes: Outcomes) -> bool:
    """`Race, Winner, 2nd, 3rd, DNF`."""
    places = [column for column in free if _is_place(column.header, outcomes)]
    winners = [column for column in places if values.place(spelt_place(column.header)) == 1]
    if not (table.has(*RACE_ROLES) and len(winners) == 1 < len(places) and _holds_names(table, winners[0], outcomes)):
        return False
    for column in places:
        if _holds_names(table, column, outcomes) or not any(map(values.place, table.sample(column))):
            column.role = Role.ACROSS
    return True


def _mark_races(table: Table, places: Column | None, free: list[Column], outcomes: Outcomes) -> bool:
    """`Pos, Spa, Monza`, with much the same names under each race."""
    if places is None or table.has(*RACE_ROLES) or _holds_names(table, places, outcomes):
        return False
    columns = [column for column in free if not header_role(column.header) and not is_statistic(column.header)]
    names = [{*map(fold, table.sample(each))} if _holds_names(table, each, outcomes) else set() for each in columns]
    seen = Counter(name for each in names for name in each)
    if sum(2 * sum(seen[name] > 1 for name in each) >= len(each) > 0 for each in names) < 2:
        return False
    places.role = Role.POSITION
    for column, each in zip(columns, names, strict=True):
        if not table.sample(column) or any(seen[name] > 1 for name in each):
            column.role = Role.RESULTS
    return True


def _result_columns(table: Table, free: list[Column], outcomes: Outcomes) -> list[Column]:
    """Two or more, each under a name. A name among them may also be a header, as Nat is."""
    columns = [column for column in free if column.role is Role.IGNORE and not _holds_names(table, column, outcomes)]
    named = [at for at, column in enumerate(columns) if not header_role(column.header)]
    columns = [each for each in columns[named[0] : named[-1] + 1] if not is_statistic(each.header)] if named else []
    return columns if len(columns) > 1 and all(values.place(each.header) is None for each in columns) else []


def _share_of_races(grid: list[list[str]]) -> float:
    """Of the lists that hold numbers, those with one winner and no number twice."""
    numbers = [[number for cell in cells if (number := values.place(cell) or values.points(cell))] for cells in grid]
    numbers = [each for each in numbers if each]
    most = max(map(max, numbers), default=0)
    distinct = [each for each in numbers if len(set(each)) == len(each)]
    as_places, as_points = sum(1 in each for each in distinct), sum(most in each for each in distinct)
    return max(as_places, as_points) / len(numbers) if numbers else 0


def _races_differ(table: Table) -> bool:
    at = table.indexes()
    return 2 * len({tuple(line.cell(at.get(role)) for role in RACE_ROLES) for line in table.body}) > len(table.body)


def _names_teams(line: Line, across: list[Column]) -> bool:
    """Under the label Team, or each name over several drivers."""
    names = [text for column in across if (text := line.cell(column.index))]
    shared = len(names) == len(line.filled) and 1 < len(set(names)) < len(across) and not any(map(values.place, names))
    return shared or header_role(line.filled[0]) is Role.TEAM


def _spread(teams: Line | None, across: list[Column]) -> list[str]:
    """A merged cell has its text in its first column only."""
    names = [""]
    for column in across:
        names.append(teams.cell(column.index) or names[-1] if teams else "")
    return names[1:]
