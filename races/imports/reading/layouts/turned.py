"""Grids with no column of drivers: a row for each race, or names in the cells."""

from collections import Counter

from league.sheets.roles import RACE_ROLES
from league.sheets.roles import ColumnRole as Role
from league.sheets.words import fold
from races.imports.reading import shapes
from races.imports.reading.blocks import NAME_ROLES, Block
from races.imports.reading.choices import Cells, Choices
from races.imports.reading.evidence import Evidence
from races.imports.reading.labels import label_of
from races.imports.reading.layouts.columns import Proposals, named_columns
from races.imports.reading.layouts.lines import labelled_lines, told_lines
from races.imports.reading.layouts.race_headers import race_columns
from races.imports.reading.mapping import Columns, Layout, MappedColumn, TableMapping
from races.imports.reading.results import names_sharing

_KEPT = (*RACE_ROLES, Role.SEASON, Role.TABLE, Role.POLE, Role.ACROSS)


def propose_turned(block: Block, choices: Choices, evidence: Evidence) -> Proposals:
    """Mappings for a row to each race.

    `Race, Ana, Bo` with places or points, and `Race, Winner, 2nd, DNF` with names.
    """
    columns = _with_race_labels(named_columns(block, choices))
    has_drivers = any(c.chosen or (c.head.role and c.share("is_result") < 1) for c in columns.having(*NAME_ROLES))
    if not block.header or has_drivers or not columns.having(*RACE_ROLES):
        return
    free = [each for each in columns if each.role not in RACE_ROLES or each.head.heading.rest]
    places = [each for each in free if (each.head.spelt_place or each.head.meaning) and each.share("place") < 0.5]
    has_names = len(places) > 1 and any(each.head.spelt_place == 1 and each.holds_names for each in places)
    free = [each for each in free if each.head.is_name and not each.holds_names]
    named = [each.index for each in free if each.head.role in (None, *NAME_ROLES) or evidence.knows_driver(each.header)]
    drivers = [each for each in free if named and named[0] <= each.index <= named[-1]]
    for edge in (each for each in free if named and each.index in (named[0] - 1, named[-1] + 1)):
        if _as_races(block, [*drivers, edge]) > _as_races(block, drivers) and not edge.head.meaning:
            drivers.append(edge)  # a driver called Best, without whom places are missing
    columns = columns.read_as(Role.ACROSS, places if has_names else drivers)
    columns = columns.changed((each for each in columns if each.role not in _KEPT), role=Role.IGNORE)
    lines, drivers = labelled_lines(block, columns) | told_lines(choices), columns.having(Role.ACROSS)
    if has_names:
        yield block, TableMapping(Layout.NAMES, block.header_line, columns, lines)
        return
    grid = [[line.cells[each.index] for each in drivers] for line in block.body[:50] if line.number not in lines]
    for cells in () if len(drivers) < 2 else [Cells(choices.cells)] if choices.cells else Cells:
        # A first or last column is in doubt if the races are more whole without it.
        parts = (slice(None), slice(1, None), slice(-1))
        whole, *without = (sum(shapes.of_races([row[part] for row in grid], cells, evidence)) for part in parts)
        edges = [edge for edge, fit in zip((drivers[0], drivers[-1]), without, strict=True) if fit > whole]
        doubtful = (each for each in edges if not evidence.knows_driver(each.header))
        doubted = _with_teams(block, columns).read_as(Role.ACROSS, doubtful, Role.IGNORE)
        layout = Layout.TURNED_PLACES if cells is Cells.PLACES else Layout.TURNED_POINTS
        yield block, TableMapping(layout, block.header_line, doubted, lines, cells)


def propose_names(block: Block, choices: Choices, evidence: Evidence) -> Proposals:
    """Mappings for names in the cells. `Pos, Spa, Monza`, with much the same names under each race."""
    if not block.header or block.header.roles & {*NAME_ROLES, *RACE_ROLES}:
        return
    block, columns = race_columns(block, choices)
    races = [each for each in columns if each.head and (each.role is Role.RESULTS or (each.race and not each.chosen))]
    names = {each: _names_under(each) for each in races if each.holds_names}
    seen = Counter(name for each in names.values() for name in each)
    if sum(2 * sum(seen[name] > 1 for name in each) >= len(each) for each in names.values()) > 1:
        races = [each for each in races if not each.cells or any(seen[name] > 1 for name in names.get(each, ()))]
        places = [each for each in columns if each not in races and any(c.spelt_place == 1 for c in each.cells)]
        columns = columns.read_as(Role.IGNORE, columns).read_as(Role.RESULTS, races).read_as(Role.POSITION, places[:1])
        columns = columns.changed(places[:1], carried=True)  # several lines may stand under one DNF
        yield (
            block,
            TableMapping(
                Layout.NAMES, block.header_line, columns, labelled_lines(block, columns) | told_lines(choices)
            ),
        )


def _names_under(column: MappedColumn) -> set[str]:
    return {fold(name) for cell in column.cells for name in names_sharing(cell.text)}


def _as_races(block: Block, drivers: list[MappedColumn]) -> int:
    """How many lines hold each place from the first, once."""
    places = (sorted(filter(None, (line.cells[each.index].place for each in drivers))) for line in block.body[:50])
    return sum(len(each) > 1 and each == [*range(1, len(each) + 1)] for each in places)


def _with_race_labels(columns: Columns) -> Columns:
    """The first columns say which race a row is, whatever their headers."""
    for column in (
        each for each in columns[:3] if each.cells and (each.is_unknown or each.role in (Role.NUMBER, Role.RACE))
    ):
        labels = [label_of(cell.text) for cell in column.cells]
        numbers = [label.number for label in labels if label.number]
        counts = (
            numbers == [*range(1, len(numbers) + 1)]
            and 2 * len(numbers) >= len(labels)
            and not column.index > columns[0].index
        )
        is_named = column.holds_names and not column.head.spelt_place
        role = Role.DATE if labels[0].date and not labels[0].name else Role.ROUND if counts else Role.RACE
        if (role is not Role.RACE or is_named) and not columns.having(role):
            columns = columns.read_as(role, [column])
    return columns


def _with_teams(block: Block, columns: Columns) -> Columns:
    """From a line labelled Team, or one above the header with each name over several drivers."""
    drivers = columns.having(Role.ACROSS)
    for line in (*block.above[-1:], *block.body[:1]):
        cells = [line.cells[each.index] for each in drivers]
        names = [cell for cell in cells if cell.is_name]
        shared = len(names) == len(line.filled) and 1 < len({*names}) < len(cells) and line is not block.body[0]
        if shared or line.filled[0].role is Role.TEAM:
            team = ""
            for driver, cell in zip(drivers, cells, strict=True):
                team = cell.text or team  # a merged cell has its text in its first column only
                columns = columns.changed([driver], team=team)
    return columns
