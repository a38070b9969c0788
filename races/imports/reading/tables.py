"""Finding the table in a sheet: its header, and what each column holds."""

from dataclasses import dataclass
from itertools import takewhile

from races.imports.reading import values
from races.imports.reading.choices import Choices
from races.imports.reading.dates import is_date
from races.imports.reading.findings import Findings
from races.imports.reading.rows import Column, Row
from races.imports.reading.sheets import HEADER_LINES, Line, Sheet
from races.imports.reading.values import Outcomes
from races.imports.reading.words import Role, fold, header_rank, header_role

RACE_ROLES = (Role.ROUND, Role.RACE, Role.CIRCUIT, Role.DATE)
_SAMPLE_LINES = 200


@dataclass(slots=True)
class Table:
    preamble: list[Line]
    header: Line | None
    columns: list[Column]
    body: list[Line]

    def column(self, role: Role) -> Column | None:
        return next((column for column in self.columns if column.role is role), None)

    def has(self, *roles: Role) -> bool:
        return any(column.role in roles for column in self.columns)

    def indexes(self) -> dict[Role, int]:
        return {column.role: column.index for column in reversed(self.columns)}

    def sample(self, column: Column) -> list[str]:
        return [cell for line in self.body[:_SAMPLE_LINES] if (cell := line.cell(column.index))]

    def repeats_header(self, line: Line) -> bool:
        return self.header is not None and line.filled == self.header.filled


def named_row(line: Line, at: dict[Role, int]) -> Row:
    """A row with the line's names filled in."""
    driver = line.cell(at.get(Role.DRIVER))
    if first_name := line.cell(at.get(Role.FIRST_NAME)):
        driver = f"{first_name} {driver}".strip()
    team = line.cell(at.get(Role.TEAM))
    team = "" if team in ("-", "–", "—") else team
    return Row(line.number, driver, team, line.cell(at.get(Role.PLAYER)), line.cell(at.get(Role.NUMBER)))


def is_sum(line: Line) -> bool:
    return header_role(line.filled[0]) is Role.TOTAL


def find_table(sheet: Sheet, choices: Choices, findings: Findings) -> Table | None:
    """The table under the line that names most roles, the driver among them."""
    chosen = {fold(header): Role(role) for header, role in choices.columns.items()}

    def merit(at: int) -> int:
        roles = {chosen.get(fold(cell)) or header_role(cell) for cell in sheet.lines[at].filled}
        named = roles & {Role.DRIVER, Role.PLAYER, Role.FIRST_NAME}
        return len(roles - {None}) if named else 0

    at = max(range(min(len(sheet.lines), HEADER_LINES)), key=merit)
    return table_at(sheet, at, choices, findings) if merit(at) else None


def table_at(sheet: Sheet, at: int, choices: Choices, findings: Findings) -> Table:
    header, body = sheet.lines[at], sheet.lines[at + 1 :]
    width = max(len(line.cells) for line in sheet.lines[at : at + _SAMPLE_LINES])
    columns = [Column(index, header.cell(index), Role.IGNORE) for index in range(width)]
    table = Table(sheet.lines[:at], header, columns, body)
    for column in columns:
        column.role = header_role(column.header) or Role.IGNORE
    choose_columns(table, choices)
    _infer_missing_roles(table)
    if not table.has(*RACE_ROLES):
        _mark_race_columns(table, Outcomes(choices, findings))
    _drop_rivals(table, findings)
    table.columns = [column for column in columns if column.header or table.sample(column)]
    for column in table.columns:
        column.sample = next(iter(table.sample(column)), "")
    return table


def choose_columns(table: Table, choices: Choices) -> None:
    by_header = {fold(header): Role(role) for header, role in choices.columns.items()}
    headers = {fold(column.header) for column in table.columns}
    for column in table.columns:
        role = by_header.get(fold(column.header)) if column.header else None
        if fold(column.letter) not in headers:
            role = by_header.get(fold(column.letter), role)
        if role is not None:
            column.role, column.chosen = role, True


def _infer_missing_roles(table: Table) -> None:
    guessed = [column for column in table.columns if not column.chosen]
    for column in guessed:
        cells = table.sample(column)
        if column.role in (Role.PLAYER, Role.FIRST_NAME) and not table.has(Role.DRIVER):
            column.role = Role.DRIVER
        elif column.role in (Role.RACE, Role.DATE) and not table.has(Role.ROUND) and _all_round_numbers(cells):
            column.role = Role.ROUND
        elif column.role is Role.ROUND and cells and all(values.round_label(cell)[0] is None for cell in cells):
            column.role = Role.ROUND if table.has(Role.RACE) else Role.RACE
    places = sorted((c for c in guessed if c.role is Role.POSITION), key=lambda column: header_rank(column.header))
    if len(places) == 2 and not table.has(Role.STATUS) and header_rank(places[1].header) >= header_rank("result"):
        places[1].role = Role.STATUS


def _all_round_numbers(cells: list[str]) -> bool:
    return bool(cells) and all(values.round_label(cell)[1] == "" for cell in cells)


def _mark_race_columns(table: Table, outcomes: Outcomes) -> None:
    """Recognise a grid with a column for each race."""
    above = table.preamble[-1] if table.preamble and len(table.preamble[-1].filled) > 1 else None
    if above and _mark_grouped_columns(table, above):
        return
    driver = table.indexes().get(Role.DRIVER)
    no_name = ("", table.header.cell(driver) if table.header else "")  # a merged header repeats in its second line
    below = list(takewhile(lambda line: line.cell(driver) in no_name, table.body[:2]))
    grid = Table([], table.header, table.columns, table.body[len(below) :])
    for column in table.columns:
        column.more_headers = tuple(cell for line in (*below, above) if line and (cell := line.cell(column.index)))
        if not column.header and not column.chosen and column.more_headers:
            column.role = header_role(column.more_headers[0]) or Role.IGNORE
    races = _race_columns(grid, outcomes)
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
        cells = table.sample(column)
        results = sum(outcomes.peek(cell) is not None or values.points(cell) is not None for cell in cells)
        return not header_role(column.header) and (3 * results >= len(cells) or _is_numbered(column))

    driver = table.indexes().get(Role.DRIVER, 0)
    races = [column for column in table.columns if may_be_race(column)]
    totals = [column.index for column in table.columns if column.role in (Role.POINTS, Role.TOTAL)]
    # The races stand together on one side of the driver and of the total; the rest are statistics.
    sides: dict[int, list[Column]] = {}
    for column in races:
        sides.setdefault(sum(column.index > edge for edge in (driver, *totals)), []).append(column)
    return max(sides.values(), key=lambda side: (len(side), -abs(side[0].index - driver)), default=[])


def _is_numbered(column: Column) -> bool:
    return any(values.round_label(text)[0] or is_date(text) for text in (column.header, *column.more_headers))


def _is_grid(table: Table, races: list[Column]) -> bool:
    """A place column may be a race's result or a season's ranking. Only race-like columns make it a ranking."""
    used = [column for column in races if table.sample(column)]
    if not used or table.has(Role.STATUS, Role.GRID, Role.LAPS):
        return any(_is_numbered(column) for column in used) and not table.has(Role.POSITION)
    if not table.has(Role.POSITION) or any(_is_numbered(column) for column in used):
        return True
    return len(races) > 1 and 2 * sum(_has_one_winner(table, column) for column in used) >= len(used)


def _has_one_winner(table: Table, column: Column) -> bool:
    cells = table.sample(column)
    numbers = [number for cell in cells if (number := values.points(cell) or values.place(cell))]
    return bool(numbers) and 2 * len(set(numbers)) > len(numbers)


def _drop_rivals(table: Table, findings: Findings) -> None:
    """Leave one column to each role."""
    wide = table.has(Role.RESULTS)
    for column in table.columns:
        if wide and column.role is Role.POINTS:
            column.role = Role.TOTAL
        elif wide and column.role not in _WIDE_ROLES:
            column.role = Role.IGNORE
    for role in {column.role for column in table.columns} - {Role.IGNORE, Role.RESULTS}:
        rivals = [column for column in table.columns if column.role is role]
        best, *others = sorted(rivals, key=lambda column: (not column.chosen, header_rank(column.header)))
        for other in others:
            other.role = Role.IGNORE
            if role in (Role.DRIVER, Role.POSITION) and fold(other.header) == fold(best.header) and not best.chosen:
                message = f"Columns {best.letter} and {other.letter} have one header. Pick one: --column "
                line = table.header.number if table.header else None
                findings.refuse(f"{message}{best.letter}={role}", line, other.letter, other.header)


_WIDE_ROLES = (Role.DRIVER, Role.FIRST_NAME, Role.TEAM, Role.PLAYER, Role.NUMBER, Role.TOTAL, Role.RESULTS)
