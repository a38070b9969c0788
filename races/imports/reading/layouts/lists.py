"""A row for each car in each race, or in a single race."""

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
from races.imports.reading.labels import label_of, label_of_title
from races.imports.reading.layouts.columns import (
    Columns,
    Proposal,
    driver_columns,
    first_with,
    is_unknown,
    named_columns,
    with_role,
)
from races.imports.reading.layouts.lines import list_lines, told_lines
from races.imports.reading.mapping import Layout, MappedColumn, TableMapping
from rules.championship.terms import Status

_MAY_REPEAT = (Role.IGNORE, Role.FLAG, Role.BONUS, Role.PENALTY)
_NUMERIC = (Role.POSITION, Role.POINTS, Role.TOTAL, Role.GRID, Role.LAPS, Role.BONUS, Role.PENALTY)


def propose_lists(block: Block, choices: Choices, evidence: Evidence) -> Iterator[Proposal]:
    headers = list(block.header.cells) if block.header else []
    if block.above and len(block.above[-1].filled) > 1:  # Start over Pos, and Finish over Pos
        pairs = zip(block.above[-1].cells, headers, strict=False)
        headers = [Cell(f"{top.text} {own.text}") if top.role and headers.count(own) > 1 else own for top, own in pairs]
    named = named_columns(block, choices, headers)
    if any(each.chosen and each.role is Role.RESULTS for each in named):
        return
    named = tuple(
        replace(each, is_race=evidence.knows(label_of(each.header)) and not block.holds_names(each.index))
        for each in named
    )
    for columns in driver_columns(block, tuple(_checked(block, column) for column in named)):
        columns = _with_signs(block, _without_rivals(block, columns), evidence)
        for raced in _race_columns(block, columns):
            for placed in _place_columns(block, raced):
                lines = list_lines(block, placed) | told_lines(choices)
                layout = Layout.LONG if first_with(placed, *RACE_ROLES) else Layout.SINGLE_RACE
                mapping = TableMapping(block.sheet, layout, block.header and block.header.number, placed, "", lines)
                yield from ((block, each) for each in _other_meanings(block, mapping, choices))


def _checked(block: Block, column: MappedColumn) -> MappedColumn:
    """With the role that its header names, if its cells bear that out."""
    cells, role, header = block.sample(column.index), column.role, Cell(column.header)
    if column.chosen:
        return replace(column, role=Role.IGNORE) if role is Role.ACROSS else column
    is_yes_or_no = all(cell.word in YES | NO or cell.meaning for cell in cells)
    numbered = bool(cells) and all(label_of(cell.text).number for cell in cells[:50])
    if header.meaning and is_yes_or_no and any(not cell.meaning or cell.meaning == ABSENT for cell in cells):
        role = Role.FLAG
    elif role is Role.TABLE and header.heading.rest:
        role = Role.IGNORE
    elif role is Role.FLAG:
        role = Role.STATUS if block.share(column.index, "meaning") > 0.5 else Role.IGNORE
    elif role in (Role.RACE, Role.DATE) and numbered and (role is Role.RACE or not label_of(cells[0].text).name):
        role = Role.ROUND  # in much of Latin America a round is a "fecha"
    elif role is Role.ROUND and cells and not any(label_of(cell.text).number for cell in cells[:50]):
        role = Role.DATE if any(cells[0].days) else Role.RACE
    elif role is Role.POSITION and cells and not block.share(column.index, "place"):
        role = (
            Role.STATUS if block.share(column.index, "meaning") else Role.IGNORE if header.heading.rank > 99 else role
        )
    elif (
        (role in _NUMERIC[1:] and cells and block.share(column.index, "is_result") < 0.5)
        or (role in RACE_ROLES and not cells)
        or (role is Role.POLE and len({*cells}) > 2 and all(c.is_result for c in cells))
    ):
        role = Role.IGNORE
    return replace(column, role=role)


def _without_rivals(block: Block, columns: Columns) -> Columns:
    """One column for each role. Of two that give the same places, the one that also gives statuses."""
    for role in {column.role for column in columns} - {*_MAY_REPEAT}:
        rivals = [column for column in columns if column.role is role]
        best, *others = sorted(
            rivals, key=lambda each: (not each.chosen, not each.sample, Cell(each.header).heading.rank)
        )
        columns = tuple(replace(each, role=Role.IGNORE) if each in others else each for each in columns)
        for other in others if role is Role.POSITION and not best.chosen else []:
            pairs = [(line.cells[best.index], line.cells[other.index]) for line in block.body[:SAMPLE_LINES]]
            if any(one.place and two.place and one.place != two.place for one, two in pairs):
                alike = Cell(other.header).heading.rank < 100 or Cell(best.header).heading.rank >= 100
                columns = with_role(columns, [other], Role.IGNORE, Role.POSITION if alike else None)
            elif any(two.meaning and two.meaning != ABSENT for _, two in pairs):
                swap = (
                    (Role.IGNORE, Role.POSITION) if first_with(columns, Role.STATUS) else (Role.POSITION, Role.STATUS)
                )
                columns = with_role(with_role(columns, [best], swap[0]), [other], swap[1])
    return columns


def _with_signs(block: Block, columns: Columns, evidence: Evidence) -> Columns:
    """The dates, points and statuses that stand under headers which do not say so."""
    pay = {0, *evidence.pay(1, len(block.body))}
    for column in (each for each in columns if each.role is Role.IGNORE and not each.chosen and each.sample):
        cells, role = block.sample(column.index), None
        numbers = {cell.number for cell in cells}
        if any(
            cell.meaning not in ("", ABSENT, Status.FINISHED) and len(cell.text) > 1 and not cell.only_reason
            for cell in cells
        ):
            is_note = Cell(column.header).role or not block.share(column.index, "place")
            role = Role.STATUS if is_note and not any(cell.place for cell in cells) else None
        elif is_unknown(column) and all(any(cell.days) and cell.number is None for cell in cells):
            role = Role.DATE
        elif (
            is_unknown(column)
            and numbers <= pay
            and max(pay) in numbers
            and len(numbers) > 2
            and max(pay) > len(numbers)
        ):
            role = None if first_with(columns, Role.POSITION) else Role.POINTS
        if role and not first_with(columns, role):
            columns = with_role(columns, [column], role)
    return columns


def _race_columns(block: Block, columns: Columns) -> Iterator[Columns]:
    """Where drivers come back and no header names the races, a column that parts them does."""
    driver = next(column.index for column in columns if column.role is Role.DRIVER)
    lines = [line for line in block.body[:SAMPLE_LINES] if line.cells[driver]]
    known = [column.index for column in columns if column.role in RACE_ROLES]

    def parts(*indexes: int) -> bool:
        return len({tuple(line.cells[at] for at in (driver, *indexes)) for line in lines}) > 0.9 * len(lines)

    unknown = [each for each in columns if is_unknown(each) and each.sample]
    runs = [each for each in unknown if 2 <= 2 * len([*groupby(block.sample(each.index))]) <= len(lines)]
    if not parts(*known):
        options = [each for each in runs if parts(each.index, *known) or len(block.sample(each.index)) < len(lines)]
        for column in options or [each for each in unknown if parts(each.index, *known)][:3]:
            role = Role.ROUND if label_of(column.sample).number else Role.RACE
            columns = columns if first_with(columns, role) else with_role(columns, [column], role)
    labels = [tuple(line.cells[each.index] for each in columns if each.role in RACE_ROLES) for line in block.body]
    written = [label for label in labels if any(label)]
    if len({*written}) == len(written) < len(labels) or any(label and not any(label) for label in labels[1:2]):
        columns = tuple(
            replace(each, carried=True) if each.role in (*RACE_ROLES, Role.SEASON) else each for each in columns
        )
    yield columns
    for column in [] if first_with(columns, Role.TABLE) else [each for each in runs if each in columns][:2]:
        yield with_role(columns, [column], Role.TABLE, Role.IGNORE)


def _place_columns(block: Block, columns: Columns) -> Iterator[Columns]:
    """With each column that could hold the places, if no header names them. Numbers alone are no sign of a result."""
    if first_with(columns, Role.POSITION):
        yield columns
        return
    titled = any(RESULTS_TITLE.search(fold(line.text)) or label_of_title(line.filled) for line in block.above)
    has_signs = titled or first_with(columns, Role.STATUS, Role.LAPS, Role.POINTS, *RACE_ROLES) or not block.header
    options = [each for each in columns if is_unknown(each) or (each.role is Role.NUMBER and not each.chosen)]
    options = [
        each for each in options if block.share(each.index, "is_result") > 0.5 and block.share(each.index, "place")
    ]
    for column in options[:4]:
        cells = block.sample(column.index)
        counts = [cell.place for cell in cells if cell.place] == [
            *range(1, 1 + sum(bool(cell.place) for cell in cells))
        ]
        speaks = any(cell.meaning or (cell.place and cell.number is None) for cell in cells)
        if column.role is not Role.NUMBER or (counts and len({*cells}) > 1):
            is_sure = (
                speaks
                or (has_signs and (counts or first_with(columns, *RACE_ROLES)) and column.role is not Role.NUMBER)
                or (counts and has_signs)
            )
            yield with_role(columns, [column], Role.POSITION, None if is_sure else Role.IGNORE)
    in_order = not first_with(columns, *RACE_ROLES, Role.TOTAL) and not any(
        each.sample for each in columns if is_unknown(each)
    )
    if (
        first_with(columns, *RACE_ROLES)
        and not first_with(columns, Role.POINTS)
        and (total := first_with(columns, Role.TOTAL))
    ):
        columns = with_role(columns, [total], Role.POINTS)
    if first_with(columns, Role.POINTS) or (
        in_order
        and not options
        and (
            titled
            or not block.header
            or any(block.share(each.index, "meaning") for each in columns if each.role is Role.STATUS)
        )
    ):
        yield columns


def _other_meanings(block: Block, mapping: TableMapping, choices: Choices) -> Iterator[TableMapping]:
    """A table that is only a class, points that are running totals, and a penalty that may be in places."""
    for column in mapping.having(Role.PENALTY):
        in_points = any(fold(word) in ("points", "pts") for word in column.header.split()) or "punkte" in column.header
        if not in_points and any((cell.number or 0) > 0 for cell in block.sample(column.index)):
            mapping = replace(mapping, columns=with_role(mapping.columns, [column], Role.PENALTY, Role.PLACE_PENALTY))
    yield mapping
    if mapping.having(Role.TABLE) and not mapping.having(Role.TABLE)[0].might_be:
        yield replace(mapping, columns=with_role(mapping.columns, mapping.having(Role.TABLE), Role.IGNORE))
    if mapping.layout is Layout.LONG and mapping.having(Role.POINTS) and not mapping.having(Role.TOTAL):
        place, points = first_with(mapping.columns, Role.POSITION), mapping.having(Role.POINTS)[0]
        wins = {line.cells[points.index] for line in block.body if place and line.cells[place.index].place == 1}
        if len(wins) > 1:
            yield replace(mapping, columns=with_role(mapping.columns, mapping.having(Role.POINTS), Role.TOTAL))
        elif not place and choices.cells != Cells.POINTS:
            yield replace(mapping, cells=Cells.RUNNING)
