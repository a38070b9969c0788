"""What every layout starts from: the columns as their headers and the organiser name them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from xlsxwriter.utility import xl_col_to_name

from league.sheets.cells import EMPTY, Cell
from league.sheets.roles import ColumnRole as Role
from league.sheets.words import fold
from races.imports.reading.blocks import SAMPLE_LINES, Block
from races.imports.reading.choices import Choices
from races.imports.reading.evidence import Evidence
from races.imports.reading.mapping import Columns, MappedColumn, TableMapping

Proposals = Iterator[tuple[Block, TableMapping]]


def named_columns(block: Block, choices: Choices, heads: Sequence[Cell] = ()) -> Columns:
    """Those that hold anything. A column is chosen by its header before it is by its letter."""
    heads = heads or (block.header.cells if block.header else [EMPTY] * len(block.body[0].cells))
    told = {fold(header): Role(role) for header, role in choices.columns.items()}
    words, columns = {head.word for head in heads}, []
    for index, head in enumerate(heads):
        cells = [line.cells[index] for line in block.body[:SAMPLE_LINES] if line.cells[index].text]
        letter = xl_col_to_name(index)
        chosen = (None if fold(letter) in words else told.get(fold(letter))) or (told.get(head.word) if head else None)
        role = chosen or head.heading.role or Role.IGNORE
        columns += [MappedColumn(index, letter, head, role, cells, bool(chosen))] if head or cells else []
    return Columns(columns)


def surest_first(columns: list[MappedColumn]) -> list[MappedColumn]:
    """Of several that claim one role. Names come before the ids that a database keeps beside them."""
    named = (Role.DRIVER, Role.TEAM)
    return sorted(
        columns, key=lambda c: (not c.chosen, not (c.holds_names if c.role in named else c.cells), c.head.heading.rank)
    )


def with_drivers(block: Block, columns: Columns, evidence: Evidence) -> Iterator[tuple[Columns, MappedColumn]]:
    """Each column that could hold the drivers, with the columns as they then are."""
    headed, names = surest_first(columns.having(Role.DRIVER)), [each for each in columns if each.holds_names]
    options = [each for each in headed[:1] if each.chosen or each.share("is_name")]
    options = options or [each for each in names if each.role in (Role.PLAYER, Role.FIRST_NAME)][:1]
    options = options or [each for each in names if each.is_unknown][: 4 if block.header else 1] or headed[:1]
    for driver in options:
        changed = columns.changed(headed, role=Role.IGNORE).changed([driver], role=Role.DRIVER)
        yield _with_teams(block, changed, driver, evidence), driver


def _with_teams(block: Block, columns: Columns, driver: MappedColumn, evidence: Evidence) -> Columns:
    unknown = (each for each in columns if each.is_unknown and each.holds_names)
    teams = surest_first(columns.having(Role.TEAM)) or [c for c in unknown if _holds_teams(block, c, driver, evidence)]
    columns = columns.changed(teams, role=Role.IGNORE).changed(teams[:1], role=Role.TEAM)
    if not teams or teams[0].index > driver.index:
        return columns
    # Merged cells leave each team written once in a CSV, over its drivers.
    pairs = [pair for pair in pairwise(line.cells[teams[0].index] for line in block.body) if pair[0]]
    once = len(pairs) > 1 and not any(team is below for team, below in pairs)
    return columns.changed(teams[:1], carried=once and 2 * sum(not below for _, below in pairs) > len(pairs))


def _holds_teams(block: Block, column: MappedColumn, driver: MappedColumn, evidence: Evidence) -> bool:
    """Under an unknown header, teams are names that the league knows, or that a few drivers each share for good."""
    pairs = {(line.cells[driver.index], line.cells[column.index]) for line in block.body[:SAMPLE_LINES]}
    pairs = {pair for pair in pairs if all(pair)}
    drivers, names = ({pair[side] for pair in pairs} for side in (0, 1))
    shared = 1 < len(names) < len(drivers) <= 3 * len(names) or not block.header
    is_known = 2 * sum(evidence.knows_team(name.text) for name in names) > len(names)
    return is_known or (shared and len(pairs) <= 1.3 * len(drivers) and not drivers & names)
