"""Recognising a grid with a column for each race."""

import re
from itertools import dropwhile, takewhile

from races.imports.reading import values
from races.imports.reading.dates import is_date
from races.imports.reading.rows import Column
from races.imports.reading.sheets import Line
from races.imports.reading.tables import RACE_ROLES, Table
from races.imports.reading.values import Outcomes
from races.imports.reading.words import ABSENT, Role, fold, header_role, is_statistic, status_meaning

_RACE_SESSION = ("r", "race", "course", "rennen", "gara", "carrera", "corrida")


def session_role(header: str) -> Role | None:
    """For one of a race's own columns, where Q and R are the grid and the result."""
    word = fold(header)
    return Role.POSITION if word in _RACE_SESSION else Role.GRID if re.fullmatch(r"q\d*", word) else header_role(header)


def mark_race_columns(table: Table, outcomes: Outcomes) -> None:
    above = table.preamble[-1] if table.preamble and len(table.preamble[-1].filled) > 1 else None
    if above and _mark_grouped_columns(table, above):
        return
    driver = table.indexes().get(Role.DRIVER)
    no_name = ("", table.header.cell(driver) if table.header else "")  # a merged header repeats in its second line

    def is_header_line(line: Line) -> bool:
        return line.cell(driver) in no_name or header_role(line.cell(driver)) in RACE_ROLES

    below = list(takewhile(is_header_line, table.body[:2]))
    if table.header and below and [*map(session_role, below[0].cells)].count(Role.POSITION) > 1:
        for column in table.columns:
            if below[0].cell(column.index) and column.role is Role.IGNORE and not column.chosen:
                column.role = session_role(below[0].cell(column.index)) or Role.IGNORE
        if _mark_grouped_columns(table, table.header):
            table.body = table.body[1:]
            return
    if above and sum(bool(above.cell(each.index)) for each in table.columns if not header_role(each.header)) < 2:
        above = None  # a title, not a line of the header
    grid = Table([], table.header, table.columns, table.body[len(below) :])
    for column in table.columns:
        column.more_headers = tuple(cell for line in (*below, above) if line and (cell := line.cell(column.index)))
        if not column.header and not column.chosen and column.more_headers:
            column.role = header_role(column.more_headers[0]) or Role.IGNORE
    races = _results_only(_race_columns(grid, outcomes))
    if table.has(Role.RESULTS) or _is_grid(grid, races):
        table.body = grid.body
        for column in races:
            column.role = Role.RESULTS


def _mark_grouped_columns(table: Table, above: Line) -> bool:
    """A race's name over a pair of columns, such as place and points."""
    places = [column for column in table.columns if column.role is Role.POSITION and not column.chosen]
    starts = [index for index, cell in enumerate(above.cells) if cell and not header_role(cell)]
    grouped = [column for column in places if starts and column.index >= starts[0]]
    if len(grouped) < 2:
        return False
    for column in table.columns[starts[0] :]:
        start = max(index for index, cell in enumerate(above.cells) if cell and index <= column.index)
        if column.chosen:
            continue
        if start not in starts:
            column.role = Role.TOTAL if column.role in (Role.POINTS, Role.TOTAL) else Role.IGNORE
        elif column in grouped:
            column.header, column.role = above.cells[start], Role.RESULTS
        elif column.role is not Role.TOTAL:
            column.role = Role.IGNORE
    return True


def _race_columns(table: Table, outcomes: Outcomes) -> list[Column]:
    def is_free(column: Column) -> bool:
        known = column.chosen or column.role is not Role.IGNORE or header_role(column.header)
        return not known and bool(column.header or column.more_headers) and not is_statistic(column.header)

    def share_of_results(column: Column) -> float:
        cells = [values.place_and_points(values.unmarked(cell))[0] for cell in table.sample(column)]
        results = sum(outcomes.peek(cell) is not None or values.points(cell) is not None for cell in cells)
        return results / len(cells) if cells and not _is_numbered(column) else 1

    def only_ticks(column: Column) -> bool:
        return not _is_numbered(column) and {*map(str.lower, table.sample(column))} == {"x"}

    driver = table.indexes().get(Role.DRIVER, 0)
    shares = [(column, share_of_results(column)) for column in dropwhile(only_ticks, filter(is_free, table.columns))]
    sure = [column.index for column, share in shares if share >= 1 / 3]
    # Between two races, any result makes a race: its other words are then asked about.
    races = [column for column, share in shares if share and sure and sure[0] <= column.index <= sure[-1]]
    ends = {race.index + 1 for race in races}
    paid = [column for column in table.columns if column.role is Role.POINTS and column.index in ends]
    for column in paid if len(paid) > 1 else []:  # each race has its points beside it
        column.role = Role.IGNORE
    totals = [column.index for column in table.columns if column.role in (Role.POINTS, Role.TOTAL)]
    # The races stand together on one side of the driver and of the total; the rest are statistics.
    sides: dict[int, list[Column]] = {}
    for column in races:
        sides.setdefault(sum(column.index > edge for edge in (driver, *totals)), []).append(column)
    return max(sides.values(), key=lambda side: (len(side), -abs(side[0].index - driver)), default=[])


def _results_only(races: list[Column]) -> list[Column]:
    """Of `Spa Q`, `Spa Pos` and `Spa Pts`, the second is the race Spa. Of `Q1` and `R1`, the second."""
    split = [(column, *column.header.rpartition(" ")[::2]) for column in races]
    places = [(column, race) for column, race, word in split if race and header_role(word) is Role.POSITION]
    kept = [each for each in split if Role.GRID not in map(session_role, each[0].header.split())]
    # Qualifying comes with every race, so one such header among many is a race's name.
    if not places and kept and len(split) - len(kept) >= min(2, len(kept)):
        places = [
            (each, race if race and session_role(word) is Role.POSITION else each.header) for each, race, word in kept
        ]
    for column, race in places:
        column.header = race
    return [column for column, _ in places] or races


def _is_numbered(column: Column) -> bool:
    return any(values.round_label(text)[0] or is_date(text) for text in (column.header, *column.more_headers))


def _is_grid(table: Table, races: list[Column]) -> bool:
    """A place column may be a race's result or a season's ranking. Only race-like columns make it a ranking."""
    used = [column for column in races if table.sample(column)]
    if not used or table.has(Role.STATUS, Role.GRID, Role.LAPS):
        return any(_is_numbered(column) for column in used) and not table.has(Role.POSITION)
    if not table.has(Role.POSITION) or any(_is_numbered(column) for column in used):
        return True
    statuses = (cell for column in used for cell in table.sample(column) if status_meaning(cell) not in (None, ABSENT))
    if len(races) == 1:
        return table.has(Role.TOTAL) or (any(statuses) and any(map(values.place, table.sample(races[0]))))
    return 2 * sum(_has_one_winner(table, column) for column in used) >= len(used)


def _has_one_winner(table: Table, column: Column) -> bool:
    cells = table.sample(column)
    numbers = [number for cell in cells if (number := values.points(cell) or values.place(cell))]
    return bool(numbers) and 2 * len(set(numbers)) > len(numbers)
