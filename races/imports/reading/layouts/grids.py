"""A row for each driver and a column for each race."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise, takewhile
from statistics import median

from league.sheets.cells import EMPTY, Cell
from league.sheets.roles import RACE_ROLES
from league.sheets.roles import ColumnRole as Role
from league.sheets.words import ABSENT
from races.imports.reading import shapes
from races.imports.reading.blocks import NAME_ROLES, SAMPLE_LINES, SCORE_ROLES, Block, CellLine
from races.imports.reading.choices import Cells, Choices
from races.imports.reading.evidence import Evidence
from races.imports.reading.labels import RaceLabel, label_of
from races.imports.reading.layouts.columns import (
    Columns,
    Proposal,
    driver_columns,
    first_with,
    named_columns,
    with_role,
)
from races.imports.reading.layouts.lines import grid_lines, one_row_each, told_lines
from races.imports.reading.mapping import Layout, MappedColumn, TableMapping

_OF_A_RACE = (Role.POINTS, Role.GRID, Role.STATUS, Role.POLE, Role.LAPS, Role.BONUS, Role.PENALTY, Role.TABLE)
_OF_A_DRIVER = (*NAME_ROLES, Role.TEAM, Role.NUMBER, Role.TOTAL, Role.BONUS, Role.PENALTY, Role.TABLE, Role.SEASON)
_NAMES_TOO = (Role.POINTS, Role.TABLE, Role.GRID, Role.POLE, Role.IGNORE)  # as in Sand Point, or Speed Bowl
_POSSIBLE = 0.35  # of a column's shape


def propose_grids(block: Block, choices: Choices, evidence: Evidence) -> Iterator[Proposal]:
    block, named = race_columns(block, choices)
    races = [each for each in named if each.role is Role.RESULTS]
    unfit = [each for each in races if each.sample and not _could_be_race(block, each, races, evidence)]
    for columns in driver_columns(block, with_role(named, unfit, Role.IGNORE)):
        driver = next(column for column in columns if column.role is Role.DRIVER)
        columns = _on_one_side(_with_companions(columns), driver, evidence)
        columns = tuple(replace(each, carried=True) if each.index == driver.index else each for each in columns)
        indexes = [each.index for each in columns if each.role is Role.RESULTS]
        if not any(block.sample(index) for index in indexes):
            continue
        for roles in one_row_each(block, grid_lines(block, columns, indexes), driver.index, indexes):
            roles = roles | told_lines(choices)
            lines = [line for line in block.body[:SAMPLE_LINES] if roles.get(line.number, "result") == "result"]
            for cells in [Cells(choices.cells)] if choices.cells else Cells:
                layout = Layout.WIDE_PLACES if cells is Cells.PLACES else Layout.WIDE_POINTS
                options = _choices_of_races(lines, columns, cells, evidence, told=bool(choices.cells))
                for chosen in (each for each in options if first_with(each, Role.RESULTS)):
                    yield (
                        block,
                        TableMapping(block.sheet, layout, block.header and block.header.number, chosen, cells, roles),
                    )


def race_columns(block: Block, choices: Choices) -> tuple[Block, Columns]:
    """The table without the further lines of its header, and its columns, with all that may be races as such."""
    if not block.header:
        return block, tuple(_as_race(each, [], None) for each in named_columns(block, choices))
    header = block.header
    name = next((at for at, cell in enumerate(header.cells) if cell.role in NAME_ROLES), None)
    name = next((at for at in range(len(header.cells)) if block.holds_names(at)), 0) if name is None else name

    def is_header(line: CellLine) -> bool:
        labelled = line.cells[name] in (EMPTY, header.cells[name]) or line.cells[name].role in RACE_ROLES
        return labelled and sum(map(bool, line.cells[name + 1 :])) > 1 and not line.filled[0].text.endswith(":")

    below = list(takewhile(is_header, block.body[:3]))
    stack = [header, *below, *takewhile(is_header, block.above[:-4:-1])]
    stack = [line for line in stack if abs(line.number - header.number) <= len(stack)]
    parts = next((line for line in stack if _names_parts(line)), None)
    rows = [_spread(line, parts) if parts else line.cells for line in stack if line is not parts]
    block = replace(block, body=block.body[len(below) :], above=[line for line in block.above if line not in stack])
    heads = [[row[index] for row in rows if row[index]] for index in range(len(header.cells))]
    owns = parts.cells if parts else [EMPTY] * len(heads)
    texts = [
        Cell(" ".join(dict.fromkeys(c.text for c in (*head[:1], own) if c)))
        for head, own in zip(heads, owns, strict=True)
    ]
    columns = named_columns(block, choices, texts) if block.body else ()
    return block, tuple(_as_race(each, heads[each.index], owns[each.index].role) for each in columns)


def _names_parts(line: CellLine) -> bool:
    """Whether the line heads each race's own columns, as Pos and Pts do."""
    times = Counter(cell for cell in line.filled if cell.role)
    repeated = [
        cell for cell, count in times.items() if count > 1 and cell.role in (Role.POSITION, Role.RACE, *_OF_A_RACE)
    ]
    return (
        bool(repeated)
        and 2 * times.total() > len(line.filled)
        and not any(not cell.role for cell in line.filled[3:-3])
        and sum(not cell.role for cell in line.filled) < times[repeated[0]]
    )


def _spread(line: CellLine, parts: CellLine) -> list[Cell]:
    """A merged cell has its text in its first column only."""
    times, cells = Counter(parts.filled), [EMPTY]
    for cell, part in zip(line.cells, parts.cells, strict=True):
        cells.append(cell or (cells[-1] if times[part] > 1 else EMPTY))
    return cells[1:]


def _as_race(column: MappedColumn, heads: list[Cell], part: Role | None) -> MappedColumn:
    label, role = RaceLabel(), column.role
    for head in (head for head in heads if not head.role or (head.role in RACE_ROLES and head.heading.rank > 99)):
        of_part = head.heading.role in (Role.POSITION, *_OF_A_RACE) or head.text.endswith(" R")
        of_part &= not label_of(head.text).table
        label = label.completed_by(label_of(head.heading.rest if of_part else head.text))
    said = next((head.role for head in heads if head.role), None) if not label or part else None
    if column.chosen:
        role = role if role in (Role.RESULTS, *_OF_A_DRIVER, *_OF_A_RACE) else Role.IGNORE
    elif label and (part or not heads[0].role or heads[0].role in RACE_ROLES):
        kind = part or heads[0].heading.role
        is_race = kind in (None, Role.POSITION, Role.SEASON, *RACE_ROLES) or (label.table and kind is Role.TABLE)
        role = Role.RESULTS if is_race else part or role
    elif not heads and not part:
        role = Role.RESULTS
    elif said and part and role not in _OF_A_DRIVER:
        role = Role.TOTAL if part in SCORE_ROLES else Role.IGNORE
    return replace(column, role=role, race=label)


def _could_be_race(block: Block, column: MappedColumn, races: list[MappedColumn], evidence: Evidence) -> bool:
    """Between two races, any result makes a race: its other words are then asked about."""
    cells, share = block.sample(column.index), block.share(column.index, "is_result")
    ordinals = [each for each in races if (header := Cell(each.header)).place and header.number is None]
    if (
        column in ordinals
        and len(ordinals) < len(races)
        and shapes.as_places([cell.number or 0 for cell in cells], 0) < 0.6
    ):
        return False  # how often each driver took that place
    if column.race.number or column.race.date or all(cell.is_error for cell in cells):
        return not block.holds_names(column.index) or share > 0
    is_ticks = {cell.word for cell in cells} == {"x"}
    inside = races[0].index < column.index < races[-1].index or evidence.knows(column.race)
    return not is_ticks and (share >= 1 / 3 or (share > 0 and inside))


def _with_companions(columns: Columns) -> Columns:
    """A race's points or grid go with its results. With no results beside them, points are the results."""
    races = [each for each in columns if each.role is Role.RESULTS]
    follows = {each.index: before for before, each in pairwise(columns) if before in races and each.role is Role.POINTS}
    changed = []
    for column in columns:
        same = [race for race in races if column.race and race.race[:2] == column.race[:2]]
        race = min(same, key=lambda race: abs(race.index - column.index), default=None)
        race = race or (follows.get(column.index) if len(follows) > 1 and not column.race else None)
        alike = sum(each.role is column.role and bool(each.race) for each in columns)
        if race and column.role in _OF_A_RACE:
            column = replace(column, beside=race.index)
        elif column.role is Role.POINTS and column.race and alike > 1 and not races:
            column = replace(column, role=Role.RESULTS)
        elif (
            column.race
            and not race
            and column.role in _NAMES_TOO
            and Cell(column.header).heading.role
            and not column.chosen
            and (alike == 1 or column.role is Role.IGNORE)
        ):
            column = replace(column, role=Role.RESULTS, might_be=Role.IGNORE, race=label_of(column.header))
        elif column.role is Role.POINTS:
            column = replace(column, role=Role.TOTAL)
        elif column.role is not Role.RESULTS and (column.role not in _OF_A_DRIVER or column.race.number):
            column = replace(column, role=Role.IGNORE)
        changed.append(column)
    totals = sorted(
        (each for each in changed if each.role is Role.TOTAL), key=lambda each: (each.chosen, not each.race, each.index)
    )
    return tuple(replace(each, role=Role.IGNORE) if each in totals[:-1] else each for each in changed)


def _on_one_side(columns: Columns, driver: MappedColumn, evidence: Evidence) -> Columns:
    """The races stand together on one side of the drivers and of the total; the rest are ranks and statistics."""
    edges = [each.index for each in columns if each.role in (Role.DRIVER, Role.TOTAL)]
    races = [each for each in columns if each.role is Role.RESULTS]
    side = {each.index: sum(each.index > edge for edge in edges) for each in races}
    sizes = Counter(side[each.index] for each in races if each.header or each.index > driver.index)
    sizes[0] *= sizes[0] > 1  # one column before the names is their rank
    best = max(+sizes, key=lambda at: (sizes[at], at > 0, -at), default=None)
    return with_role(
        columns, [each for each in races if side[each.index] != best and not evidence.knows(each.race)], Role.IGNORE
    )


def _choices_of_races(
    lines: list[CellLine], columns: Columns, cells: Cells, evidence: Evidence, *, told: bool
) -> Iterator[Columns]:
    """The columns that are races on evidence, and then with each doubtful one taken or left."""
    columns = _without_copies(lines, columns, evidence) if cells is Cells.PLACES else columns
    races = [each for each in columns if each.role is Role.RESULTS]
    fits = _fits(lines, races, cells, evidence)
    if not fits or (cells is Cells.RUNNING and not told and (len(fits) < 2 or median(fits.values()) < _POSSIBLE)):
        return
    plain = [each for each in races if each.index in fits and not each.chosen and not evidence.knows(each.race)]
    numbered = [each for each in races if each.race.number or each.race.date]
    odd_one_out = 2 * len(numbered) > len(races) or not any(each.header for each in races)
    pays = (
        cells is Cells.POINTS
        and max(fits.values()) == 1
        and not any(Cell(each.header).role is Role.POSITION for each in columns)
    )
    alone = len(races) == 1 and not pays and not any(each.chosen for each in columns)
    unsure = [
        each
        for each in plain
        if odd_one_out
        or alone
        or (each.might_be and each in (races[0], races[-1]) and not _speaks(lines, each))
        or not each.header
        or fits[each.index] < median(fits.values()) - 0.25
    ]
    if len(plain) == len(fits) and max(fits.values()) < 0.15:
        unsure = plain
    columns = with_role(columns, [each for each in plain if each not in unsure], Role.RESULTS)
    base = with_role(
        columns, [*unsure, *(each for each in races if each.might_be and each.index not in fits)], Role.IGNORE
    )
    inside = range(races[0].index + 1, races[-1].index)
    base = with_role(
        base, [e for e in unsure if fits[e.index] >= _POSSIBLE or e.index in inside], Role.IGNORE, Role.RESULTS
    )
    yield base
    for taken in [[column] for column in unsure[:4]] + [unsure] * (len(unsure) > 1):
        yield with_role(base, taken, Role.RESULTS, Role.IGNORE)
    sure = [each for each in plain if each not in unsure]
    if first_with(columns, Role.TOTAL):
        for dropped in {(*sure[:1],), (*sure[:2],), (*sure[-1:],)} - {()}:
            yield with_role(base, dropped, Role.IGNORE, Role.RESULTS)
    elif races[-1] in unsure:
        yield with_role(base, races[-1:], Role.TOTAL, Role.RESULTS)


def _speaks(lines: list[CellLine], column: MappedColumn) -> bool:
    """Whether the column has both places and statuses, as only a race does."""
    cells = [line.cells[column.index] for line in lines]
    return any(cell.place for cell in cells) and any(cell.meaning not in ("", ABSENT) for cell in cells)


def _fits(lines: list[CellLine], races: list[MappedColumn], cells: Cells, evidence: Evidence) -> dict[int, float]:
    """How well each column that holds numbers makes a race."""
    grid = {each.index: [line.cells[each.index] for line in lines] for each in races}
    grid = {index: column for index, column in grid.items() if any(cell.number or cell.place for cell in column)}
    if cells is Cells.PLACES:
        unplaced = {at: sum(cell.meaning not in ("", ABSENT) for cell in column) for at, column in grid.items()}
        return {
            at: shapes.as_places([c.place or c.number or 0 for c in column if c.place or c.number], unplaced[at])
            for at, column in grid.items()
        }
    scores = [[cell.number or 0 for cell in column] for column in grid.values()]
    if cells is Cells.RUNNING:
        totals = accumulate(
            scores,
            lambda before, now: [new or old for old, new in zip(before, now, strict=True)],
            initial=[0] * len(lines),
        )
        scores = [[new - old for old, new in zip(*pair, strict=True)] for pair in pairwise(totals)]
    best = shapes.usual_best(scores)
    return {
        at: shapes.as_points(each, evidence.pay(turn, len(lines)), best) if any(each) else 1
        for turn, (at, each) in enumerate(zip(grid, scores, strict=True), 1)
    }


def _without_copies(lines: list[CellLine], columns: Columns, evidence: Evidence) -> Columns:
    """A column that only holds what an earlier one's places pay is that race's points."""
    paid: dict[tuple[object, ...], MappedColumn] = {}
    changed = []
    for column in columns:
        cells = [line.cells[column.index] for line in lines]
        race = paid.get(tuple(cell.number or 0 for cell in cells)) if any(cell.number for cell in cells) else None
        places = [cell.place for cell in cells if cell.place]
        if (
            column.role is Role.RESULTS
            and race
            and not column.chosen
            and (race.race == column.race or shapes.as_places(places, 0) < 1)
        ):
            column = replace(column, role=Role.POINTS, beside=race.index)
        elif column.role is Role.RESULTS and 1 in places:
            pay = dict(enumerate(evidence.pay(column.race.number or len(paid) + 1, sum(map(bool, cells))), 1))
            paid[tuple(pay.get(cell.place or 0, 0) for cell in cells)] = column
        changed.append(column)
    copied = {each.beside for each in changed if each.role is Role.POINTS} - {None}
    unpaid = [each for each in changed if copied and each.role is Role.RESULTS and each.index not in copied]
    return with_role(
        tuple(changed), [each for each in unpaid if not evidence.knows(each.race)], Role.RESULTS, Role.IGNORE
    )
