"""Finding the table in a sheet: its header, and what each column holds."""

from races.imports.reading import values
from races.imports.reading.choices import Choices
from races.imports.reading.findings import Findings
from races.imports.reading.race_columns import mark_race_columns, session_role
from races.imports.reading.rows import Column
from races.imports.reading.sheets import HEADER_LINES, Sheet
from races.imports.reading.tables import RACE_ROLES, SAMPLE_LINES, Table
from races.imports.reading.values import Outcomes
from races.imports.reading.words import Role, fold, header_rank, header_role, status_meaning

_WIDE_ROLES = (Role.DRIVER, Role.FIRST_NAME, Role.TEAM, Role.PLAYER, Role.NUMBER, Role.TOTAL, Role.RESULTS)


def find_table(sheet: Sheet, choices: Choices, findings: Findings) -> Table | None:
    """The table under the line that names most roles, the driver among them."""
    chosen = {fold(header): Role(role) for header, role in choices.columns.items()}

    def merit(at: int) -> int:
        roles = {chosen.get(fold(cell)) or header_role(cell) for cell in sheet.lines[at].filled}
        named = roles & {Role.DRIVER, Role.PLAYER, Role.FIRST_NAME}
        return len(roles - {None}) if named else 0

    at = max(range(min(len(sheet.lines), HEADER_LINES)), key=merit)
    return table_at(sheet, at, choices, findings) if merit(at) else None


def labelled_table(sheet: Sheet, at: int, choices: Choices) -> Table:
    """With the roles that its headers name, and those that the organiser chose."""
    header, body = sheet.lines[at], sheet.lines[at + 1 :]
    width = max(len(line.cells) for line in sheet.lines[at : at + SAMPLE_LINES])
    columns = [Column(index, header.cell(index), Role.IGNORE) for index in range(width)]
    table = Table(sheet.lines[:at], header, columns, body)
    for column in columns:
        column.role = header_role(column.header) or Role.IGNORE
    choose_columns(table, choices)
    return table


def table_at(sheet: Sheet, at: int, choices: Choices, findings: Findings) -> Table:
    table = labelled_table(sheet, at, choices)
    _infer_missing_roles(table)
    for column in table.columns:
        if column.role is Role.ACROSS and table.has(Role.DRIVER):  # remembered from a file of another layout
            column.role = Role.IGNORE
    if not table.has(*RACE_ROLES):
        mark_race_columns(table, Outcomes(choices, findings))
    _find_unlabelled_places(table)
    _drop_rivals(table, findings)
    return finish_columns(table)


def finish_columns(table: Table) -> Table:
    """Leave out the empty ones, and give the others their example."""
    table.columns = [column for column in table.columns if column.header or table.sample(column)]
    for column in table.columns:
        column.sample = next(iter(table.sample(column)), "")
    return table


def headerless_table(sheet: Sheet, at: int) -> Table:
    body = sheet.lines[at:]
    table = Table(sheet.lines[:at], None, [], body)
    for index in range(max((len(line.cells) for line in body), default=0)):
        column = Column(index, "", Role.IGNORE)
        column.sample = next(iter(table.sample(column)), "")
        table.columns += [column] if column.sample else []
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


def _race_sessions(table: Table, columns: list[Column]) -> list[Column]:
    """`Race` over each race's results. But `Race #` and `Race` are a round's number and its name."""

    def holds_results(column: Column) -> bool:
        cells = table.sample(column)
        return 2 * sum(bool(values.place(cell) or status_meaning(cell)) for cell in cells) >= len(cells)

    alike: dict[str, list[Column]] = {}
    for column in columns:
        if session_role(column.header) is Role.POSITION and holds_results(column):
            alike.setdefault(fold(column.header), []).append(column)
    return [column for twins in alike.values() if len(twins) > 1 for column in twins]


def _infer_missing_roles(table: Table) -> None:
    guessed = [column for column in table.columns if not column.chosen]
    sessions = _race_sessions(table, guessed)
    for column in guessed:
        cells = table.sample(column)
        if column in sessions:
            column.role = Role.POSITION
        elif column.role in (Role.PLAYER, Role.FIRST_NAME) and not table.has(Role.DRIVER):
            column.role = Role.DRIVER
        elif column.role in (Role.RACE, Role.DATE) and not table.has(Role.ROUND) and _all_round_numbers(column, cells):
            column.role = Role.ROUND
        elif column.role is Role.ROUND and cells and all(values.round_label(cell)[0] is None for cell in cells):
            column.role = Role.ROUND if table.has(Role.RACE) else Role.RACE
    # A blank corner over the names. Without a column of totals, the rows could as well be races.
    for column in guessed:
        if not column.header and not table.has(Role.DRIVER) and table.has(Role.TOTAL, Role.POINTS):
            cells = table.sample(column)
            if cells and all(values.place(cell) is None for cell in cells):
                column.role = Role.DRIVER
    places = sorted((c for c in guessed if c.role is Role.POSITION), key=lambda column: header_rank(column.header))
    two_kinds = len(places) == 2 and fold(places[0].header) != fold(places[1].header)
    if two_kinds and not table.has(Role.STATUS) and header_rank(places[1].header) >= header_rank("result"):
        places[1].role = Role.STATUS


def _all_round_numbers(column: Column, cells: list[str]) -> bool:
    """In much of Latin America a round is a "fecha", which is also the word for a date."""
    labels = [values.round_label(cell) for cell in cells]
    return bool(cells) and all(number and not (name and column.role is Role.DATE) for number, name in labels)


def _find_unlabelled_places(table: Table) -> None:
    """A column headed `#`, or nothing, that counts down the rows from 1."""
    for column in table.columns:
        if table.has(Role.POSITION, Role.RESULTS) or column.chosen:
            continue
        places = [place for cell in table.sample(column) if (place := values.place(cell)) is not None]
        if (column.role is Role.NUMBER or not column.header) and places and places == list(range(1, len(places) + 1)):
            column.role = Role.POSITION


def _drop_rivals(table: Table, findings: Findings) -> None:
    """Leave one column to each role."""
    wide = table.has(Role.RESULTS)
    for column in table.columns:
        if wide and column.role is Role.POINTS:
            column.role = Role.TOTAL
        elif wide and column.role not in _WIDE_ROLES:
            column.role = Role.IGNORE
    for role in {column.role for column in table.columns} - {Role.IGNORE, Role.RESULTS, Role.ACROSS}:
        rivals = [column for column in table.columns if column.role is role]
        best, *others = sorted(rivals, key=lambda column: (not column.chosen, header_rank(column.header)))
        for other in others:
            other.role = Role.IGNORE
            if role in (Role.DRIVER, Role.POSITION) and fold(other.header) == fold(best.header) and not best.chosen:
                message = f"Columns {best.letter} and {other.letter} have one header. Pick one: --column "
                line = table.header.number if table.header else None
                findings.refuse(f"{message}{best.letter}={role}", line, other.letter, other.header)
