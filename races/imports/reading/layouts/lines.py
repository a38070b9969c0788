"""The roles of a table's lines: results, or the titles, totals and notes that stand among them."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Literal

from league.sheets.roles import RACE_ROLES
from league.sheets.roles import ColumnRole as Role
from races.imports.reading.blocks import SCORE_ROLES, Block, CellLine
from races.imports.reading.choices import Choices
from races.imports.reading.labels import label_of_title
from races.imports.reading.mapping import Columns, LineRole, MappedColumn

LineRoles = dict[int, LineRole]

_FOOTNOTE = re.compile(r"[*†]|(key|notes?|legend[ae]?|légende|leyenda|nb|source) ?:", re.IGNORECASE)
_UNIT = re.compile(r"[(\[].*[)\]]|[-–#]|text|string|int(eger)?|number|(?:[dmyja]{1,4}[-/. ]){2}[dmyja]{1,4}", re.I)
_LABELLED: dict[Role | None, LineRole] = {Role.POINTS: LineRole.TOTAL, Role.TOTAL: LineRole.TOTAL}
_LABELLED |= {Role.BONUS: LineRole.BONUS, Role.PENALTY: LineRole.PENALTY, Role.POLE: LineRole.POLE}


def told_lines(choices: Choices) -> LineRoles:
    return {int(number): LineRole(role) for number, role in choices.lines.items() if number.isdecimal()}


def list_lines(block: Block, columns: Columns) -> LineRoles:
    """For a row for each car in each race."""
    name, results = columns.having(Role.DRIVER)[0], columns.having(Role.POSITION, Role.STATUS)
    carried = [each for each in columns.having(*RACE_ROLES) if each.carried]
    alone = carried + ([] if columns.having(Role.POINTS) or columns.having(Role.POSITION) else [name])
    sessions, roles = columns.having(Role.TABLE), {}
    for line in block.body:
        first, named = line.filled[0], line.cells[name.index]
        if block.header and (line.cells == block.header.cells or (line is block.body[0] and _is_units(line))):
            roles[line.number] = LineRole.HEADER
        elif any(line.cells[each.index].role is Role.GRID for each in sessions):
            roles[line.number] = LineRole.IGNORE
        elif named and any(line.cells[each.index].is_result for each in results):
            continue
        elif len(line.filled) == 1:
            roles |= (
                {} if first.place or any(line.cells[each.index] for each in alone) else {line.number: LineRole.TITLE}
            )
        elif _is_sum(line) or (not named and _is_kept_ready(line, results)):
            roles[line.number] = LineRole.TOTAL
        elif first.text.endswith(":") or _is_note(line) or (first.role in RACE_ROLES and len(line.filled) == 2):
            roles[line.number] = LineRole.TITLE
    return roles | _notes_below(block, [name, *results], results) if results else roles


def grid_lines(block: Block, columns: Columns) -> LineRoles:
    """For a row for each driver."""
    name, races, team = columns.having(Role.DRIVER)[0], columns.having(Role.RESULTS), columns.having(Role.TEAM)
    names, teams = set(name.cells), {cell for each in team for cell in each.cells}
    roles = _notes_below(block, races, races)
    for at, line in enumerate(block.body):
        named, own_team = line.cells[name.index], any(line.cells[each.index] for each in team)
        label, cells = named or line.filled[0], [line.cells[each.index] for each in races if line.cells[each.index]]
        if block.header and line.cells == block.header.cells:
            roles[line.number] = LineRole.HEADER
        elif own_team and (named or len(line.filled) == 1) and not _is_sum(line):
            continue
        elif label.role in _LABELLED and (label.role is not Role.POLE or not all(cell.is_result for cell in cells)):
            roles[line.number] = _LABELLED[label.role]
        elif _is_sum(line) or (label in teams and (named or not any(c.place == 1 or c.meaning for c in cells))):
            roles[line.number] = LineRole.TOTAL
        elif (
            line is block.body[-1]
            and label.number is not None
            and not named
            and len(name.cells) == at
            and len(cells) > 1
        ):
            roles[line.number] = LineRole.IGNORE  # sums or counts, with no label
        elif len(line.filled) == 1 and not cells:
            roles[line.number] = LineRole.TITLE
        elif _is_note(line) or (cells and all(cell in names and not cell.is_result for cell in cells)):
            roles[line.number] = LineRole.IGNORE
        elif cells and not 3 <= at < len(block.body) - 6:
            roles |= {line.number: LineRole.IGNORE} if _as_statistic(line, name, races) == "yes" else {}
    return roles if team else roles | _team_rows(block, roles, races)


def labelled_lines(block: Block, columns: Columns) -> LineRoles:
    """For a row for each race, or for each place."""
    labels, roles = [each for each in columns if each.role not in (Role.ACROSS, Role.RESULTS)], {}
    for line in block.body:
        said = [cell.role for each in labels if (cell := line.cells[each.index]).role and not cell.is_result]
        if block.header and (line.cells == block.header.cells or Role.TEAM in said):
            roles[line.number] = LineRole.HEADER
        elif role := next((_LABELLED[role] for role in said if role in _LABELLED), None):
            roles[line.number] = role
        elif (line.filled[0].role in (Role.IGNORE, Role.POSITION, Role.LAPS) and said) or _is_note(line):
            roles[line.number] = LineRole.IGNORE
        elif len(line.filled) == 1 and line.cells[columns[0].index].is_name and columns[0].role is Role.POSITION:
            roles[line.number] = LineRole.TITLE
    return roles


def one_row_each(block: Block, roles: LineRoles, columns: Columns) -> Iterator[LineRoles]:
    """Where every driver has several rows, such as places over points: each way of reading one of them."""
    name, races = columns.having(Role.DRIVER)[0].index, [each.index for each in columns.having(Role.RESULTS)]
    groups: list[list[CellLine]] = []
    for line in (line for line in block.body if line.number not in roles):
        label = line.cells[name]
        goes_on = groups and (
            not label or label is groups[-1][0].cells[name] or label.role in (*SCORE_ROLES, Role.GRID)
        )
        groups[-1].append(line) if goes_on else groups.append([line])
    doubled = [rows for rows in groups if rows[1:] and any(rows[0].cells[at] and rows[1].cells[at] for at in races)]
    if 2 * len(doubled) <= len(groups):
        yield roles
        return
    for turn in (turn for turn in range(min(4, *map(len, doubled))) if Role.GRID not in doubled[0][turn].roles):
        others = (row.number for rows in groups for row in rows if row is not rows[turn % len(rows)])
        yield roles | dict.fromkeys(others, LineRole.HEADER)


def names_go_on(block: Block, columns: Columns, roles: LineRoles) -> bool:
    """Whether a row with no name is the driver's above, as after a change of team: the two share no race."""
    name, races = columns.having(Role.DRIVER)[0].index, [each.index for each in columns.having(Role.RESULTS)]
    pairs = pairwise(line for line in block.body if line.number not in roles)
    return not any(not two.cells[name] and any(one.cells[at] and two.cells[at] for at in races) for one, two in pairs)


def _notes_below(block: Block, read: list[MappedColumn], results: list[MappedColumn]) -> LineRoles:
    """The lines that are set apart at the foot, and hold words but no result."""
    notes, waiting = {}, []
    for below, above in pairwise(block.body[:-50:-1]):
        if any(c.place or any(c.dates) for c in below.filled) or any(below.cells[c.index].is_result for c in results):
            break
        waiting += [below.number] if any(below.cells[each.index] for each in read) else []
        if below.number > above.number + 1:
            notes = dict.fromkeys(waiting, LineRole.IGNORE)
    return notes


def _is_units(line: CellLine) -> bool:
    """Under the header: units, or its words in another language."""
    return len(line.filled) > 1 and all((_UNIT.fullmatch(c.text) or c.role) and not c.place for c in line.filled)


def _is_kept_ready(line: CellLine, results: list[MappedColumn]) -> bool:
    """A row with no result yet, in which a formula already shows 0 or an error."""
    return not any(line.cells[each.index] for each in results) and (
        line.filled[-1].number == 0 or line.filled[-1].is_error
    )


def _is_sum(line: CellLine) -> bool:
    labels = [cell for cell in line.filled if not cell.is_result]
    return 0 < len(labels) < min(3, len(line.filled)) and labels[-1].heading.role is Role.TOTAL


def _is_note(line: CellLine) -> bool:
    """A footnote, or a status word beside its explanation: `DNF, did not finish`. But `AB, DNF` is a driver."""
    word, *rest = line.filled
    if _FOOTNOTE.match(word.text) and not any(cell.place for cell in rest):
        return True
    if len(rest) != 1 or not word.meaning or len(rest[0].text) <= len("DNPQ"):
        return False
    return word.meaning == rest[0].meaning or (
        " " in rest[0].text and rest[0].text[1:].islower() and not word.text.istitle()
    )


def _as_statistic(line: CellLine, name: MappedColumn, races: list[MappedColumn]) -> Literal["no", "perhaps", "yes"]:
    """Whether a row is about the races, as Starters is. A driver of such a name has places that nobody else has."""
    counts, clashes, label = [], [], line.cells[name.index]
    for race in (race for race in races if line.cells[race.index]):
        cell, results = line.cells[race.index], [each for each in race.cells if each.is_result]
        counts.append(cell.whole == len(results) - 1)
        clashes.append(not cell.is_result or bool(cell.number and (not cell.place or results.count(cell) > 1)))
    if label.heading.role in (None, Role.DRIVER) or not counts:
        return "perhaps" if len(counts) > 2 and all(counts) and any(clashes) else "no"
    if label.role is Role.LAPS or all(counts) or not any(line.cells[each.index].is_result for each in races):
        return "yes"
    return "no" if 2 * sum(clashes) <= len(clashes) else "yes" if label.role else "perhaps"


def doubtful_lines(block: Block, columns: Columns, roles: LineRoles) -> tuple[int, ...]:
    """The last rows of a grid that could as well be about its races."""
    name, races = columns.having(Role.DRIVER)[0], columns.having(Role.RESULTS)
    last = (line for line in block.body[-2:] if line.number not in roles and not columns.having(Role.TEAM))
    return tuple(line.number for line in last if _as_statistic(line, name, races) == "perhaps")


def _team_rows(block: Block, roles: LineRoles, races: list[MappedColumn]) -> LineRoles:
    """Rows that each head a few drivers: a name with no results, or with the sum of theirs."""
    lines = [line for line in block.body if roles.get(line.number, LineRole.TITLE) is LineRole.TITLE]

    def heads(at: int) -> bool:
        own, *below = ([line.cells[each.index].number or 0 for each in races] for line in lines[at : at + 4])
        is_sum = sum(map(bool, own)) > 1 and any(own == [*map(sum, zip(*below[:n], strict=True))] for n in (2, 3))
        is_empty = not any(lines[at].cells[each.index] for each in races)
        return (is_sum or is_empty) and not label_of_title(lines[at].filled[:1]).table

    runs = [list(run) for _, run in groupby(range(len(lines)), heads)] if lines and heads(0) else []
    teams = [
        team[0] for team, drivers in zip(runs[::2], runs[1::2], strict=False) if len(team) == 1 and len(drivers) < 5
    ]
    return {lines[at].number: LineRole.TEAM for at in teams} if 1 < len(teams) == len(runs) // 2 else {}
