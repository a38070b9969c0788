"""Grids with no column of drivers: a row for each race, or names in the cells."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from league.sheets.cells import Cell
from league.sheets.roles import RACE_ROLES
from league.sheets.roles import ColumnRole as Role
from races.imports.reading import shapes
from races.imports.reading.blocks import NAME_ROLES, Block
from races.imports.reading.choices import Cells, Choices
from races.imports.reading.evidence import Evidence
from races.imports.reading.labels import label_of
from races.imports.reading.layouts.columns import Columns, Proposal, first_with, is_unknown, named_columns, with_role
from races.imports.reading.layouts.grids import race_columns
from races.imports.reading.layouts.lines import grid_lines, told_lines, turned_lines
from races.imports.reading.mapping import Layout, LineRole, MappedColumn, TableMapping


def propose_turned(block: Block, choices: Choices, evidence: Evidence) -> Iterator[Proposal]:
    """`Race, Ana, Bo` with places or points, and `Race, Winner, 2nd, DNF` with names."""
    if not block.header or block.header.roles & NAME_ROLES:
        return
    columns = _with_race_labels(block, named_columns(block, choices))
    if not first_with(columns, *RACE_ROLES) or any(each.chosen and each.role is Role.DRIVER for each in columns):
        return
    heads, number = block.header.cells, block.header.number
    places = [each for each in columns if heads[each.index].spelt_place or heads[each.index].meaning]
    places = [each for each in places if each.role not in RACE_ROLES and block.share(each.index, "place") < 0.5]
    if len(places) > 1 and any(heads[each.index].spelt_place == 1 and block.holds_names(each.index) for each in places):
        columns = _only(with_role(columns, places, Role.ACROSS), Role.POLE)
        yield (
            block,
            TableMapping(
                block.sheet, Layout.NAMES, number, columns, "", turned_lines(block, columns) | told_lines(choices)
            ),
        )
        return
    free = [each for each in columns if each.role not in RACE_ROLES or Cell(each.header).heading.rest]
    free = [each for each in free if heads[each.index].is_name and not block.holds_names(each.index)]
    named = [each.index for each in free if not heads[each.index].role or evidence.knows_driver(each.header)]
    drivers = [each for each in free if named and named[0] <= each.index <= named[-1]]
    columns = _with_teams(block, _only(with_role(columns, drivers, Role.ACROSS), Role.POLE))
    lines = turned_lines(block, columns) | told_lines(choices)
    if sum(each.role is Role.ACROSS for each in columns) > 1:
        for cells in [Cells(choices.cells)] if choices.cells else Cells:
            layout = Layout.TURNED_PLACES if cells is Cells.PLACES else Layout.TURNED_POINTS
            doubted = _with_doubts(block, columns, lines, cells, evidence)
            yield block, TableMapping(block.sheet, layout, number, doubted, cells, lines)


def propose_names(block: Block, choices: Choices, evidence: Evidence) -> Iterator[Proposal]:
    """`Pos, Spa, Monza`, with much the same names under each race."""
    if not block.header or block.header.roles & {*NAME_ROLES, *RACE_ROLES}:
        return
    block, columns = race_columns(block, choices)
    races = [each for each in columns if each.role is Role.RESULTS and each.header]
    names = {each: {cell.word for cell in block.sample(each.index)} for each in races if block.holds_names(each.index)}
    seen = Counter(name for each in names.values() for name in each)
    races = [
        each for each in races if not each.sample or each.chosen or any(seen[name] > 1 for name in names.get(each, ()))
    ]
    if sum(2 * sum(seen[name] > 1 for name in each) >= len(each) for each in names.values()) < 2:
        return
    places = [
        each for each in columns if each not in races and any(c.spelt_place == 1 for c in block.sample(each.index))
    ]
    columns = with_role(
        with_role(with_role(columns, columns, Role.IGNORE), races, Role.RESULTS), places[:1], Role.POSITION
    )
    lines = grid_lines(block, columns, [each.index for each in races]) if places else {}
    yield (
        block,
        TableMapping(
            block.sheet, Layout.NAMES, block.header and block.header.number, columns, "", lines | told_lines(choices)
        ),
    )


def _with_race_labels(block: Block, columns: Columns) -> Columns:
    """The first columns say which race a row is, whatever their headers."""
    for column in columns[:3]:
        if not column.sample or not (is_unknown(column) or column.role in (Role.NUMBER, Role.RACE)):
            continue
        numbers = [label.number for cell in block.sample(column.index) if (label := label_of(cell.text)).number]
        counts = numbers == list(range(1, len(numbers) + 1)) and 2 * len(numbers) >= len(block.sample(column.index))
        role = Role.DATE if label_of(column.sample).date and not label_of(column.sample).name else None
        role = role or (Role.ROUND if counts and column is columns[0] else None)
        role = role or (Role.RACE if block.holds_names(column.index) and not Cell(column.header).spelt_place else None)
        if role and not first_with(columns, role):
            columns = with_role(columns, [column], role)
    return columns


def _only(columns: Columns, *roles: Role) -> Columns:
    kept = (*roles, *RACE_ROLES, Role.SEASON, Role.TABLE, Role.ACROSS)
    return tuple(each if each.role in kept else replace(each, role=Role.IGNORE) for each in columns)


def _with_teams(block: Block, columns: Columns) -> Columns:
    """From a line labelled Team, or one with each name over several drivers."""
    drivers = [each for each in columns if each.role is Role.ACROSS]
    for line in (*block.above[-1:], *block.body[:1]):
        cells = [line.cells[each.index] for each in drivers]
        names = [cell for cell in cells if cell]
        shared = len(names) == len(line.filled) and 1 < len({*names}) < len(cells) and all(n.is_name for n in names)
        if (shared and line not in block.body) or line.filled[0].role is Role.TEAM:
            teams = dict(zip(drivers, accumulate(cells, lambda left, cell: cell or left), strict=True))
            return tuple(replace(each, team=teams[each].text) if each in teams else each for each in columns)
    return columns


def _with_doubts(
    block: Block, columns: Columns, lines: dict[int, LineRole], cells: Cells, evidence: Evidence
) -> Columns:
    """A first or last column is in doubt if the races are more whole without it."""
    drivers = [each for each in columns if each.role is Role.ACROSS]
    races = [line for line in block.body[:50] if line.number not in lines]

    def fit(kept: list[MappedColumn]) -> float:
        rows = [
            [number for each in kept if (number := line.cells[each.index].place or line.cells[each.index].number)]
            for line in races
        ]
        if cells is Cells.PLACES:
            return sum(shapes.as_places(row, 0) for row in rows)
        return sum(shapes.as_points(row, evidence.pay(turn, len(kept)), None) for turn, row in enumerate(rows, 1))

    edges = [(drivers[0], drivers[1:]), (drivers[-1], drivers[:-1])] if cells is not Cells.RUNNING else []
    doubtful = [edge for edge, rest in edges if fit(rest) > fit(drivers) and not evidence.knows_driver(edge.header)]
    return with_role(columns, doubtful, Role.ACROSS, Role.IGNORE)
