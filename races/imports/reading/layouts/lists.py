"""A row for each car in each race, or in a single race."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from league.sheets.cells import Cell
from league.sheets.roles import RACE_ROLES
from league.sheets.roles import ColumnRole as Role
from league.sheets.words import ABSENT, NO, RESULTS_TITLE, YES, fold
from races.imports.reading.blocks import SAMPLE_LINES, Block
from races.imports.reading.choices import Cells, Choices
from races.imports.reading.evidence import Evidence
from races.imports.reading.labels import label_of
from races.imports.reading.layouts.columns import Proposals, named_columns, surest_first, with_drivers
from races.imports.reading.layouts.lines import list_lines, told_lines
from races.imports.reading.mapping import Columns, Layout, MappedColumn, TableMapping

_MAY_REPEAT = {Role.IGNORE, Role.FLAG, Role.BONUS, Role.PENALTY}
_NUMERIC = (Role.POINTS, Role.TOTAL, Role.GRID, Role.LAPS, Role.BONUS, Role.PENALTY)


def propose_lists(block: Block, choices: Choices, evidence: Evidence) -> Proposals:
    heads = list(block.header.cells) if block.header else []
    if block.above and len(block.above[-1].filled) > 1:  # Start over Pos, and Finish over Pos
        pairs = zip(block.above[-1].cells, heads, strict=False)
        heads = [Cell(f"{top.text} {own.text}") if top.role and heads.count(own) > 1 else own for top, own in pairs]
    named = Columns(_checked(each, evidence) for each in named_columns(block, choices, heads))
    for columns, driver in () if named.having(Role.RESULTS) else with_drivers(block, named, evidence):
        columns = _with_signs(_without_rivals(block, columns), evidence)
        for placed in (
            each for raced in _with_races(block, columns, driver) for each in _with_places(block, raced, choices)
        ):
            layout = Layout.LONG if placed.having(*RACE_ROLES) else Layout.SINGLE_RACE
            mapping = TableMapping(layout, block.header_line, placed, list_lines(block, placed) | told_lines(choices))
            yield from ((block, each) for each in _with_other_meanings(block, mapping, choices))


def _checked(column: MappedColumn, evidence: Evidence) -> MappedColumn:
    """The column, with the role that its header names if its cells bear that out."""
    if column.chosen:
        return replace(column, role=Role.IGNORE) if column.role is Role.ACROSS else column
    label = label_of(column.header)
    if evidence.knows(label) and column.share("is_result") > 0.5 and not column.head.role:
        return replace(column, role=Role.IGNORE, race=label)
    return replace(column, role=_role_by_cells(column) if column.cells else column.role)


def _role_by_cells(column: MappedColumn) -> Role:
    role, cells = column.role, column.cells
    ticks = [cell.word in YES | NO for cell in cells]
    if column.head.meaning and any(ticks) and sum(ticks) + sum(cell.is_status for cell in cells) == len(cells):
        return Role.FLAG if role is Role.FLAG or not column.share("place") else role
    if role is Role.FLAG or (role is Role.POSITION and not column.share("place")):
        is_sure = role is Role.POSITION and column.head.heading.rank < 100
        only_statuses = column.share("is_status") == column.share("meaning")
        return role if is_sure and only_statuses else Role.STATUS if column.share("meaning") else Role.IGNORE
    if role in (Role.ROUND, Role.RACE, Role.DATE):  # in much of Latin America a round is a "fecha"
        numbers = [label_of(cell.text).number for cell in cells[:50]]
        if all(numbers) or (any(numbers) and role is Role.ROUND):
            return Role.ROUND
        return role if role is not Role.ROUND else Role.DATE if any(cells[0].days) else Role.RACE
    is_count = role is Role.POLE and len({*cells}) > 2 and column.share("is_result") == 1
    is_other = (role is Role.TABLE and column.head.heading.rest) or (
        role in _NUMERIC and column.share("is_result") < 0.5
    )
    return Role.IGNORE if is_count or is_other else role


def _without_rivals(block: Block, columns: Columns) -> Columns:
    """One column for each role. Of two that give the same places, the one that also gives statuses."""
    columns = columns.read_as(Role.IGNORE, (each for each in columns.having(*RACE_ROLES) if not each.cells))
    for role in {each.role for each in columns} - _MAY_REPEAT:
        best, *others = surest_first(columns.having(role))
        columns = columns.changed(others, role=Role.IGNORE)
        for other in others if role is Role.POSITION and not best.chosen else []:
            pairs = [(line.cells[best.index], line.cells[other.index]) for line in block.body[:SAMPLE_LINES]]
            if any(one.place and two.place and one.place != two.place for one, two in pairs):
                as_sure = other.head.heading.rank < 100 or best.head.heading.rank >= 100
                columns = columns.read_as(Role.IGNORE, [other], Role.POSITION if as_sure else None)
            elif other.share("is_status") and columns.having(Role.STATUS):
                columns = columns.read_as(Role.IGNORE, columns.having(Role.POSITION)).read_as(Role.POSITION, [other])
            elif other.share("is_status"):
                columns = columns.read_as(Role.STATUS, [other])
    return columns


def _with_signs(columns: Columns, evidence: Evidence) -> Columns:
    """The dates, points and statuses that stand under headers which do not say so."""
    for column in (each for each in columns.having(Role.IGNORE) if each.cells and not each.race):
        numbers, pay = {cell.number for cell in column.cells}, {0, *evidence.pay(1, len(column.cells))}
        is_points = numbers <= pay and 2 < len(numbers) < max(pay) and max(pay) in numbers
        role = None
        if any(cell.is_status and len(cell.text) > 1 and not cell.only_reason for cell in column.cells):
            role = None if column.share("place") else Role.STATUS
        elif column.is_unknown and all(any(cell.days) and cell.number is None for cell in column.cells):
            role = Role.DATE
        elif column.is_unknown and is_points and not columns.having(Role.POSITION):
            role = Role.POINTS
        columns = columns.read_as(role, [column]) if role and not columns.having(role) else columns
    return columns


def _with_races(block: Block, columns: Columns, driver: MappedColumn) -> Iterator[Columns]:
    """Where drivers come back and no header names the races, a column that parts them does."""
    lines, known = [line for line in block.body[:SAMPLE_LINES] if line.cells[driver.index]], columns.having(*RACE_ROLES)

    def parts(*keys: MappedColumn) -> bool:
        return len({tuple(line.cells[c.index] for c in (driver, *known, *keys)) for line in lines}) > 0.9 * len(lines)

    unknown = [each for each in columns if each.is_unknown and each.cells and not each.race]
    if not known and not parts():  # heats that the same drivers all run, or countries
        unknown += [
            c
            for c in columns.having(Role.TABLE, Role.IGNORE)
            if c.head.role and (c.holds_names or c.role is Role.TABLE)
        ]
    runs = [each for each in unknown if 2 * len([*groupby(each.cells)]) <= len(lines)]
    if not parts():
        options = [each for each in runs if parts(each) or len(each.cells) < len(lines)]
        for column in options or [*filter(parts, unknown)]:
            role = Role.ROUND if label_of(column.sample).number else Role.RACE
            columns = columns if columns.having(role) else columns.read_as(role, [column])
    keys = columns.having(*RACE_ROLES)
    labels = [tuple(line.cells[each.index] for each in keys) for line in block.body]
    written = [label for label in labels if any(label)]
    once = len({*written}) == len(written) < len(labels) or not all(map(any, labels[1:2]))  # as merged cells leave it
    columns = columns.changed(keys, carried=once).changed(columns.having(Role.SEASON), carried=True)
    yield columns
    for column in (
        []
        if columns.having(Role.TABLE)
        else [c for c in runs if c in columns and c.is_unknown and len({*c.cells}) > 1][:2]
    ):
        yield columns.read_as(Role.TABLE, [column], Role.IGNORE)


def _with_places(block: Block, columns: Columns, choices: Choices) -> Iterator[Columns]:
    """With each column that could hold the places, if no header names them. Numbers alone are no sign of a result."""
    if columns.having(Role.POSITION):
        yield columns
        return
    titled = choices.cells or any(RESULTS_TITLE.search(re.sub(r"\d", "", fold(line.text))) for line in block.above)
    signs = titled or not block.header or any(each.share("meaning") for each in columns.having(Role.STATUS))
    raced = columns.having(*RACE_ROLES)
    options = [each for each in columns if (each.is_unknown and not each.race) or each.role is Role.NUMBER]
    options = [each for each in options if each.share("is_result") > 0.5 and each.share("place") and not each.chosen]
    for column in options[:4]:
        places = [cell.place for cell in column.cells if cell.place]
        counts = places == [*range(1, len(places) + 1)]
        speaks = any(c.meaning not in ("", ABSENT) or (c.place and c.number is None) for c in column.cells)
        is_season = column.is_unknown and any(len({*each.cells}) > 1 for each in raced)
        is_sure = speaks or is_season or (counts and (signs or columns.having(Role.LAPS, Role.POINTS)))
        is_sure = is_sure and (speaks or counts or not columns.having(Role.POINTS))  # else the points must bear it out
        if counts or column.is_unknown:
            yield columns.read_as(Role.POSITION, [column], None if is_sure else Role.IGNORE)
    if raced and not columns.having(Role.POINTS):
        columns = columns.read_as(Role.POINTS, columns.having(Role.TOTAL))
    in_order = signs and not (raced or columns.having(Role.TOTAL) or any(c.cells and c.is_unknown for c in columns))
    yield from [columns] if in_order or columns.having(Role.POINTS) else []


def _with_other_meanings(block: Block, mapping: TableMapping, choices: Choices) -> Iterator[TableMapping]:
    """A penalty may be in places, a group may be only a class, and points may be running totals."""
    unsure = [each for each in mapping.columns.having(Role.PENALTY) if any(cell.figure > 0 for cell in each.cells)]
    unsure = [each for each in unsure if not any(word in each.head.word for word in ("point", "pts", "punk", "punt"))]
    columns = mapping.columns.read_as(Role.PENALTY, unsure, Role.PLACE_PENALTY)
    yield (mapping := replace(mapping, columns=columns))
    if tables := [each for each in columns.having(Role.TABLE) if not each.might_be]:
        yield replace(mapping, columns=columns.read_as(Role.IGNORE, tables))
    places, points = columns.having(Role.POSITION), columns.having(Role.POINTS)
    if mapping.layout is Layout.LONG and points and not columns.having(Role.TOTAL):
        if not places and choices.cells != Cells.POINTS:
            yield replace(mapping, cells=Cells.RUNNING)
        elif (
            places and len({ln.cells[points[0].index] for ln in block.body if ln.cells[places[0].index].place == 1}) > 1
        ):
            yield replace(mapping, columns=columns.read_as(Role.TOTAL, points))
