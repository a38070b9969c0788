"""What every layout starts from: the columns as their headers and the organiser name them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from xlsxwriter.utility import xl_col_to_name

from league.sheets.cells import EMPTY, Cell
from league.sheets.roles import ColumnRole
from league.sheets.words import fold
from races.imports.reading.blocks import SAMPLE_LINES, Block
from races.imports.reading.choices import Choices
from races.imports.reading.mapping import MappedColumn, TableMapping

Proposal = tuple[Block, TableMapping]
Columns = tuple[MappedColumn, ...]


def named_columns(block: Block, choices: Choices, headers: Sequence[Cell] = ()) -> Columns:
    """Those that hold anything. A header is chosen by its text before a column is by its letter."""
    headers = headers or (block.header.cells if block.header else [EMPTY] * len(block.body[0].cells))
    told = {fold(header): ColumnRole(role) for header, role in choices.columns.items()}
    words, columns = {header.word for header in headers}, []
    for index, header in enumerate(headers):
        letter, cells = xl_col_to_name(index), block.sample(index)
        chosen = (None if fold(letter) in words else told.get(fold(letter))) or (header and told.get(header.word))
        role = chosen or header.heading.role or ColumnRole.IGNORE
        if header or cells:
            columns.append(MappedColumn(index, letter, header.text, role, cells[0].text if cells else "", bool(chosen)))
    return tuple(columns)


def is_unknown(column: MappedColumn) -> bool:
    return column.role is ColumnRole.IGNORE and not (
        column.chosen or column.is_race or Cell(column.header).heading.role
    )


def with_role(
    columns: Columns, changed: Iterable[MappedColumn], role: ColumnRole, might_be: ColumnRole | None = None
) -> Columns:
    indexes = {column.index for column in changed if not column.chosen}
    return tuple(replace(each, role=role, might_be=might_be) if each.index in indexes else each for each in columns)


def first_with(columns: Iterable[MappedColumn], *roles: ColumnRole) -> MappedColumn | None:
    return next((column for column in columns if column.role in roles), None)


def driver_columns(block: Block, columns: Columns) -> list[Columns]:
    """The columns with each that could hold the drivers as theirs, and with the teams' found."""
    headed = [each for each in columns if each.role is ColumnRole.DRIVER]
    headed.sort(key=lambda each: (not each.chosen, not block.holds_names(each.index), Cell(each.header).heading.rank))
    names = [each for each in columns if block.holds_names(each.index)]
    options = [each for each in headed[:1] if each.chosen or each in names or block.share(each.index, "is_name")]
    options = options or [each for each in names if each.role in (ColumnRole.PLAYER, ColumnRole.FIRST_NAME)][:1]
    options = options or [each for each in names if is_unknown(each)][: 4 if block.header else 1] or headed[:1]
    plain = tuple(replace(each, role=ColumnRole.IGNORE) if each in headed else each for each in columns)
    chosen = [
        tuple(replace(e, role=ColumnRole.DRIVER) if e.index == one.index else e for e in plain) for one in options
    ]
    return [_with_teams(block, each, driver) for each, driver in zip(chosen, options, strict=True)]


def _with_teams(block: Block, columns: Columns, driver: MappedColumn) -> Columns:
    """Under an unknown header, teams show as names that a few drivers each share for good."""
    teams = [each for each in columns if each.role is ColumnRole.TEAM]
    teams.sort(key=lambda each: (not each.chosen, not block.holds_names(each.index), Cell(each.header).heading.rank))
    for column in [] if teams else filter(is_unknown, columns):
        pairs = {(line.cells[driver.index], line.cells[column.index]) for line in block.body[:SAMPLE_LINES]}
        pairs = {pair for pair in pairs if all(pair)}
        drivers, names = ({pair[side] for pair in pairs} for side in (0, 1))
        shared = 1 < len(names) < len(drivers) <= 3 * len(names) or not block.header
        if block.holds_names(column.index) and shared and len(pairs) <= 1.3 * len(drivers) and not drivers & names:
            teams = teams or [column]
    columns = with_role(with_role(columns, teams[1:], ColumnRole.IGNORE), teams[:1], ColumnRole.TEAM)
    if teams and teams[0].index < driver.index and _heads_groups([line.cells[teams[0].index] for line in block.body]):
        return tuple(replace(each, carried=each.index == teams[0].index) for each in columns)
    return columns


def _heads_groups(teams: list[Cell]) -> bool:
    """Whether each team is written once over its drivers, as merged cells leave it in a CSV."""
    written = [team for team in teams if team]
    once = not any(team and team is below for team, below in pairwise(teams))
    return once and 2 * sum(bool(team and not below) for team, below in pairwise(teams)) > len(written) > 1
