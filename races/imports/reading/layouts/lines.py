"""The roles of a table's lines: results, or the titles, totals and notes that stand among them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from league.sheets.roles import RACE_ROLES, ColumnRole
from races.imports.reading.blocks import SCORE_ROLES, Block, CellLine
from races.imports.reading.choices import Choices
from races.imports.reading.labels import label_of_title
from races.imports.reading.layouts.columns import Columns, first_with
from races.imports.reading.mapping import LineRole

LineRoles = dict[int, LineRole]

_FOOTNOTE = re.compile(r"[*†]|(key|notes?|legend[ae]?|légende|leyenda|nb|source) ?:", re.IGNORECASE)
_UNIT = re.compile(r"[(\[]\D*.*[)\]]|[-–#]|text|string|int(eger)?|number|(?:[dmyja]{1,4}[-/. ]){2}[dmyja]{1,4}", re.I)
_LABELLED: dict[ColumnRole | None, LineRole] = {
    **dict.fromkeys(SCORE_ROLES, LineRole.TOTAL),
    **{ColumnRole.BONUS: LineRole.BONUS, ColumnRole.PENALTY: LineRole.PENALTY, ColumnRole.POLE: LineRole.POLE},
}


def told_lines(choices: Choices) -> LineRoles:
    return {int(number): LineRole(role) for number, role in choices.lines.items() if number.isdecimal()}


def list_lines(block: Block, columns: Columns) -> LineRoles:
    """For a row for each car in each race."""
    at = {column.role: column.index for column in columns}
    name, roles = at[ColumnRole.DRIVER], {}
    results = [at[role] for role in (ColumnRole.POSITION, ColumnRole.STATUS) if role in at]
    for line in block.body:
        first = line.filled[0]
        if block.header and (line.cells == block.header.cells or (line is block.body[0] and _is_units(line))):
            roles[line.number] = LineRole.HEADER
        elif len(line.filled) == 1:
            labels_race = any(line.cells[each.index] and each.carried for each in columns if each.role in RACE_ROLES)
            is_result = (
                labels_race
                or first.place
                or (line.cells[name] and len(at.keys() - {"ignore", "team"}) < 3 and not results)
            )
            roles[line.number] = LineRole.RESULT if is_result else LineRole.TITLE
        elif not (line.cells[name] and any(line.cells[index].is_result for index in results)):
            unnamed = not line.cells[name] and not any(line.cells[index] for index in results)
            if _is_sum(line) or (unnamed and (line.filled[-1].number == 0 or line.filled[-1].is_error)):
                roles[line.number] = LineRole.TOTAL
            elif (
                first.text.endswith(":")
                or _is_note(line)
                or (first.role in (*RACE_ROLES, "ignore") and len(line.filled) == 2)
            ):
                roles[line.number] = LineRole.TITLE
        if ColumnRole.TABLE in at and line.cells[at[ColumnRole.TABLE]].role is ColumnRole.GRID:
            roles[line.number] = LineRole.IGNORE
    return roles | _notes_below(block, [name, *results]) if results else roles


def _notes_below(block: Block, read: Sequence[int]) -> LineRoles:
    """The lines that are set apart at the foot, and hold words but no result."""
    notes: LineRoles = {}
    waiting = []
    for below, above in pairwise(reversed(block.body)):
        if any(cell.place or any(cell.dates) for cell in below.filled) or any(
            below.cells[at].is_result for at in read[1:]
        ):
            break
        waiting += [below.number] if any(below.cells[at] for at in read) else []
        notes |= dict.fromkeys(waiting, LineRole.IGNORE) if below.number > above.number + 1 else {}
    return notes


def grid_lines(block: Block, columns: Columns, races: Sequence[int]) -> LineRoles:
    """For a row for each driver, or for each place. `races` are the indexes of the columns that may be races."""
    name = first_with(columns, ColumnRole.DRIVER) or first_with(columns, ColumnRole.POSITION) or columns[0]
    team = first_with(columns, ColumnRole.TEAM)
    names, teams = ({line.cells[each.index] for line in block.body} if each else set() for each in (name, team))
    roles: LineRoles = {}
    for at, line in enumerate(block.body):
        label = line.cells[name.index] or line.filled[0]
        cells = [line.cells[index] for index in races if line.cells[index]]
        if block.header and line.cells == block.header.cells:
            roles[line.number] = LineRole.HEADER
        elif team and line.cells[team.index] and line.cells[name.index] and not _is_sum(line):
            continue
        elif label.role in _LABELLED and not (label.role is ColumnRole.POLE and all(cell.is_result for cell in cells)):
            roles[line.number] = _LABELLED[label.role]
        elif team and line.filled == (line.cells[team.index],):
            continue
        elif _is_sum(line) or (
            label in teams and not any(cell.meaning for cell in cells) and _is_subtotal(line, name.index)
        ):
            roles[line.number] = LineRole.TOTAL
        elif len(line.filled) == 1 and not cells:
            roles[line.number] = LineRole.TITLE
        elif name.role is ColumnRole.POSITION:
            roles |= {line.number: LineRole.IGNORE} if label.heading.role and not label.is_result else {}
        elif (
            _is_note(line)
            or (cells and all(cell in names and not cell.is_result for cell in cells))
            or (cells and (at < 3 or at >= len(block.body) - 6) and _is_statistic(line, block, name.index, races))
        ):
            roles[line.number] = LineRole.IGNORE
    roles = _notes_below(block, [races[0], *races]) | roles if name.role is ColumnRole.DRIVER else roles
    return roles if team or name.role is ColumnRole.POSITION else roles | _team_rows(block, roles, races)


def turned_lines(block: Block, columns: Columns) -> LineRoles:
    """For a row for each race."""
    roles: LineRoles = {}
    for line in block.body:
        labels = [line.cells[each.index] for each in columns if each.role is not ColumnRole.ACROSS]
        said = [cell.role for cell in labels if cell.role and not cell.is_result]
        if block.header and (line.cells == block.header.cells or ColumnRole.TEAM in said):
            roles[line.number] = LineRole.HEADER
        elif role := next((_LABELLED[role] for role in said if role in _LABELLED), None):
            roles[line.number] = role
        elif line.filled[0].role in (ColumnRole.IGNORE, ColumnRole.POSITION, ColumnRole.FLAG) or _is_note(line):
            roles[line.number] = LineRole.IGNORE
    return roles


def one_row_each(block: Block, roles: LineRoles, name: int, races: Sequence[int]) -> Iterator[LineRoles]:
    """Where every driver has several rows, such as places over points: each way of reading one of them."""
    groups: list[list[CellLine]] = []
    for line in (line for line in block.body if line.number not in roles):
        label = line.cells[name]
        if groups and (
            not label or label is groups[-1][0].cells[name] or label.role in (*SCORE_ROLES, "position", "grid")
        ):
            groups[-1].append(line)
        else:
            groups.append([line])
    doubled = [rows for rows in groups if any(sum(bool(row.cells[at]) for row in rows) > 1 for at in races)]
    if 2 * len(doubled) <= len(groups):
        yield roles
        return
    turns = range(min(4, *map(len, doubled)))
    for turn in [turn for turn in turns if ColumnRole.GRID not in doubled[0][turn].roles]:
        yield roles | {
            row.number: LineRole.HEADER for rows in groups for row in rows if row is not rows[turn % len(rows)]
        }


def _is_units(line: CellLine) -> bool:
    """Under the header: units, or its words in another language."""
    return len(line.filled) > 1 and all(
        (_UNIT.fullmatch(each.text) or each.role) and not each.place for each in line.filled
    )


def _is_sum(line: CellLine) -> bool:
    labels = [cell for cell in line.filled if cell.number is None and not cell.meaning]
    return 0 < len(labels) < 3 and labels[-1].heading.role is ColumnRole.TOTAL and len(line.filled) > len(labels)


def _is_subtotal(line: CellLine, name: int) -> bool:
    """For a line that names a team: one with no name beside it could be a second row of the driver above."""
    return bool(line.cells[name]) or not any(cell.place == 1 for cell in line.filled)


def _is_note(line: CellLine) -> bool:
    """A footnote, or a status word beside its explanation: `DNF, did not finish`. But `AB, DNF` is a driver."""
    word, *rest = line.filled
    if _FOOTNOTE.match(word.text) and not any(cell.place for cell in rest):
        return True
    if len(rest) != 1 or len(rest[0].text) <= len("DNPQ") or not rest[0].text[0].isalpha():
        return False
    is_code = len(word.text) <= 4 and not word.text.istitle() and not word.place
    return (bool(word.meaning) and word.meaning == rest[0].meaning) or (
        is_code and not rest[0].is_result and rest[0].text[1:].islower() and " " in rest[0].text
    )


def _is_statistic(line: CellLine, block: Block, name: int, races: Sequence[int]) -> bool:
    """A row about the races, such as Starters. A driver with such a name holds places that nobody else does."""
    counts, clashes = [], []
    for index in (index for index in races if line.cells[index]):
        cell, others = line.cells[index], [other for other in block.sample(index) if other.place or other.meaning]
        counts.append(cell.whole == len(others) - 1)
        clashes.append(not cell.is_result or bool(cell.number and (not cell.place or others.count(cell) > 1)))
    role = line.cells[name].heading.role
    if role and (role is not ColumnRole.DRIVER or not line.cells[name].heading.rest):
        return role is ColumnRole.LAPS or all(counts) or 2 * sum(clashes) > len(clashes)
    return len(counts) > 2 and all(counts) and any(clashes)


def _team_rows(block: Block, roles: LineRoles, races: Sequence[int]) -> LineRoles:
    """Rows that each head a few drivers: a name with no results, or with the sum of theirs."""
    lines = [line for line in block.body if roles.get(line.number, LineRole.TITLE) is LineRole.TITLE]

    def heads(at: int) -> bool:
        own = [lines[at].cells[index] for index in races]
        below = ([sum(line.cells[i].number or 0 for line in lines[at + 1 : at + n]) for i in races] for n in (3, 4))
        is_sum = sum(bool(cell.number) for cell in own) > 1 and [cell.number or 0 for cell in own] in below
        return (is_sum or not any(own)) and not label_of_title(lines[at].filled[:1]).table

    runs = [(is_head, list(run)) for is_head, run in groupby(range(len(lines)), heads)]
    teams = [
        one[0] for (is_head, one), (_, drivers) in pairwise(runs) if is_head and len(one) == 1 and len(drivers) < 5
    ]
    covers_all = len(teams) > 1 and teams[0] == 0 and len(teams) == len(runs) // 2
    return {lines[at].number: LineRole.TEAM for at in teams} if covers_all else {}
