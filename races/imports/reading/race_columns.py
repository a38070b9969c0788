"""Recognising a grid with a column for each race."""

from itertools import takewhile

from races.imports.reading import values
from races.imports.reading.dates import is_date
from races.imports.reading.rows import Column
from races.imports.reading.sheets import Line
from races.imports.reading.tables import RACE_ROLES, Table
from races.imports.reading.values import Outcomes
from races.imports.reading.words import ABSENT, Role, header_role, is_statistic, status_meaning


def mark_race_columns(table: Table, outcomes: Outcomes) -> None:
    above = table.preamble[-1] if table.preamble and len(table.preamble[-1].filled) > 1 else None
    if above and _mark_grouped_columns(table, above):
        return
    driver = table.indexes().get(Role.DRIVER)
    no_name = ("", table.header.cell(driver) if table.header else "")  # a merged header repeats in its second line

    def is_header_line(line: Line) -> bool:
        return line.cell(driver) in no_name or header_role(line.cell(driver)) in RACE_ROLES

    below = list(takewhile(is_header_line, table.body[:2]))
    if above and sum(bool(above.cell(each.index)) for each in table.columns if not header_role(each.header)) < 2:
        above = None  # a title, not a line of the header
    grid = Table([], table.header, table.columns, table.body[len(below) :])
    for column in table.columns:
        column.more_headers = tuple(cell for line in (*below, above) if line and (cell := line.cell(column.index)))
        if not column.header and not column.chosen and column.more_headers:
            column.role = header_role(column.more_headers[0]) or Role.IGNORE
    races = _without_their_points(_race_columns(grid, outcomes))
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
    def may_be_race(column: Column) -> bool:
        if column.chosen or column.role is not Role.IGNORE or not (column.header or column.more_headers):
            return False
        cells = [values.place_and_points(values.unmarked(cell))[0] for cell in table.sample(column)]
        results = sum(outcomes.peek(cell) is not None or values.points(cell) is not None for cell in cells)
        known = header_role(column.header) or is_statistic(column.header)
        return not known and (3 * results >= len(cells) or _is_numbered(column))

    driver = table.indexes().get(Role.DRIVER, 0)
    races = [column for column in table.columns if may_be_race(column)]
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


def _without_their_points(races: list[Column]) -> list[Column]:
    """Of `Spa Pos` and `Spa Pts`, the first is the race Spa."""
    split = [(column, *column.header.rpartition(" ")[::2]) for column in races]
    places = [(column, race) for column, race, word in split if race and header_role(word) is Role.POSITION]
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
