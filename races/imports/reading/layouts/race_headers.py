"""The header of a grid, which may take several lines, and give each race several columns."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise, takewhile

from league.sheets.cells import EMPTY, Cell
from league.sheets.roles import RACE_ROLES
from league.sheets.roles import ColumnRole as Role
from races.imports.reading.blocks import NAME_ROLES, SCORE_ROLES, Block, CellLine
from races.imports.reading.choices import Choices
from races.imports.reading.labels import NO_LABEL, label_of
from races.imports.reading.layouts.columns import named_columns
from races.imports.reading.layouts.race_names import RaceNames
from races.imports.reading.mapping import Columns, MappedColumn

OF_A_RACE = (Role.POINTS, Role.GRID, Role.STATUS, Role.POLE, Role.LAPS, Role.BONUS, Role.PENALTY, Role.TABLE)
OF_A_DRIVER = (*NAME_ROLES, Role.TEAM, Role.NUMBER, Role.TOTAL, Role.BONUS, Role.PENALTY, Role.TABLE, Role.SEASON)


def race_columns(block: Block, choices: Choices) -> tuple[Block, Columns]:
    """The table without the further lines of its header, and its columns, with all that may be races as such."""
    header, plain = block.header, named_columns(block, choices)
    if not header:
        return block, Columns(_as_race(each, [], None, RaceNames([])) for each in plain)
    name = (plain.having(*NAME_ROLES) or [each for each in plain if each.holds_names] or plain)[0].index

    def is_header(line: CellLine) -> bool:
        labelled = line.cells[name] in (EMPTY, header.cells[name]) or line.cells[name].role in RACE_ROLES
        return labelled and sum(map(bool, line.cells[name + 1 :])) > 1 and not line.filled[0].text.endswith(":")

    first = block.body[: min(3, len(block.body) - 1)]
    below = list(takewhile(lambda line: is_header(line) and not _is_result(line, header), first))
    above = [line for line in takewhile(is_header, block.above[:-4:-1]) if header.number - line.number < 4]
    stack = [header, *below, *above]
    parts = next(filter(_names_parts, stack), None)
    rows = [_spread(line, parts) if parts else line.cells for line in stack if line is not parts]
    heads = [[row[index] for row in rows if row[index]] for index in range(len(header.cells))]
    owns = parts.cells if parts else [EMPTY] * len(heads)
    joined = [_joined(each[0] if each else EMPTY, own) for each, own in zip(heads, owns, strict=True)]
    block = replace(block, body=block.body[len(below) :], above=block.above[: len(block.above) - len(above)])
    columns = named_columns(block, choices, joined)
    names = RaceNames(head for c in columns if c.index > name for head in heads[c.index][:1] if not head.role)
    return block, Columns(_as_race(c, heads[c.index], owns[c.index].role, names) for c in columns)


def _is_result(line: CellLine, header: CellLine) -> bool:
    """For a line with no name. In a header, numbers count the rounds, and stand under no header that says otherwise."""
    pairs = [(cell.place, head) for cell, head in zip(line.cells, header.cells, strict=True) if cell.place]
    counts = all(two == one + 1 for (one, _), (two, _) in pairwise(pairs))
    return not counts or any(head.role not in (None, Role.RACE) or label_of(head.text).number for _, head in pairs)


def _names_parts(line: CellLine) -> bool:
    """Whether the line heads each race's own columns, as Pos and Pts do."""
    times = Counter(cell for cell in line.filled if cell.role in (Role.POSITION, Role.RACE, *OF_A_RACE))
    return max(times.values(), default=0) > max(1, sum(not cell.role for cell in line.filled))


def _spread(line: CellLine, parts: CellLine) -> list[Cell]:
    """A merged cell has its text in its first column only."""
    times, cells = Counter(parts.filled), [EMPTY]
    for cell, part in zip(line.cells, parts.cells, strict=True):
        cells.append(cell or (cells[-1] if times[part] > 1 else EMPTY))
    return cells[1:]


def _joined(head: Cell, part: Cell) -> Cell:
    return Cell(f"{head.text} {part.text}") if head and part and head is not part else head or part


def _as_race(column: MappedColumn, heads: list[Cell], part: Role | None, names: RaceNames) -> MappedColumn:
    label, role = NO_LABEL, column.role
    for head in (head for head in heads if not head.role or (head.role in RACE_ROLES and head.heading.rank >= 100)):
        names_part = head.heading.role in (Role.POSITION, *OF_A_RACE) or head.text.endswith(" R")
        label = label.completed_by(
            label_of(names.name_in(head) if names_part and not label_of(head.text).table else head.text)
        )
    if column.chosen:
        role = role if role in (Role.RESULTS, *OF_A_DRIVER, *OF_A_RACE) else Role.IGNORE
    elif label and (part or heads[0].role in (None, *RACE_ROLES)):
        kind = part or heads[0].heading.role
        is_race = kind in (None, Role.POSITION, Role.SEASON, *RACE_ROLES) or (label.table and kind is Role.TABLE)
        role = Role.RESULTS if is_race else part or role
    elif not heads and not part:
        role = Role.RESULTS
    elif heads and part and role not in OF_A_DRIVER:
        role = Role.TOTAL if part in SCORE_ROLES else Role.IGNORE
    return replace(column, role=role, race=label)
