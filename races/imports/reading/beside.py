"""Tables that stand side by side on one sheet."""

from dataclasses import replace

from races.imports.reading.findings import Findings
from races.imports.reading.sheets import Line, Sheet
from races.imports.reading.tables import RACE_ROLES, Table
from races.imports.reading.words import Role, header_role


def stacked(sheet: Sheet, table: Table) -> Sheet | None:
    """Races side by side, each under its title and the same header, set one below the other."""
    if table.header is None or not table.preamble:
        return None
    headers = table.header.filled
    count = sum(header_role(header) is Role.DRIVER for header in headers)
    if count < 2 or headers != headers[: len(headers) // count] * count:
        return None
    starts = [index for index, cell in enumerate(table.header.cells) if cell][:: len(headers) // count]
    lines, above = [], table.preamble[-1]
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        if not (title := " ".join(filter(None, above.cells[start:end]))):
            return None
        lines += [Line(above.number, (title,)), *_cut([table.header, *table.body], start, end)]
    return replace(sheet, lines=lines)


def first_alone(sheet: Sheet, table: Table, findings: Findings) -> Sheet | None:
    """The sheet up to an empty column past which the drivers or the teams are listed again, with no races."""
    assert table.header
    roles = [header_role(cell) for cell in table.header.cells]
    used = {column.index for column in table.columns}
    for gap in (index for index in range(len(roles)) if index not in used):
        left, right = set(roles[:gap]), {header_role(cell) for cell in table.header.cells[gap:] if cell}
        if Role.DRIVER in left and left & right & {Role.DRIVER, Role.TEAM} and right.isdisjoint((None, *RACE_ROLES)):
            first = next(column for column in table.columns if column.index > gap)
            findings.warn(f"The table from column {first.letter} on was passed over.", table.header.number)
            return replace(sheet, lines=_cut(sheet.lines, 0, gap))
    return None


def _cut(lines: list[Line], start: int, end: int | None) -> list[Line]:
    return [Line(line.number, cells) for line in lines if any(cells := line.cells[start:end])]
