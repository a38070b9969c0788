"""A row for each driver and a column for each race."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median

from league.sheets.roles import RACE_ROLES
from league.sheets.roles import ColumnRole as Role
from league.sheets.words import HEADERS, HEADERS_OF_TEXT, NOT_A_RACE, fold
from races.imports.reading import shapes
from races.imports.reading.blocks import NAME_ROLES, SAMPLE_LINES, Block, CellLine
from races.imports.reading.choices import Cells, Choices
from races.imports.reading.evidence import Evidence
from races.imports.reading.labels import label_of
from races.imports.reading.layouts.columns import Proposals, with_drivers
from races.imports.reading.layouts.lines import doubtful_lines, grid_lines, names_go_on, one_row_each, told_lines
from races.imports.reading.layouts.race_headers import OF_A_DRIVER, OF_A_RACE, race_columns
from races.imports.reading.mapping import Columns, Layout, LineRole, MappedColumn, TableMapping

_IN_RACE_NAMES = {*Role} - {Role.RESULTS, Role.DRIVER, Role.NUMBER, Role.TOTAL, Role.BONUS, Role.PENALTY}  # Sand Point
_POSSIBLE = 0.35  # how well a column must make a race to be worth a question


def propose_grids(block: Block, choices: Choices, evidence: Evidence) -> Proposals:
    block, named = race_columns(block, choices)
    if Role.POSITION in (
        role
        for header, role in choices.columns.items()
        if any(c.chosen and fold(header) in (c.head.word, fold(c.letter)) for c in named)
    ):
        return  # the organiser has said that one column holds every race's places
    races = named.having(Role.RESULTS)
    named = named.read_as(Role.IGNORE, (each for each in races if not _could_be_race(each, races, evidence)))
    if len(races) == 1 and any(NOT_A_RACE.search(fold(line.text)) for line in block.above):
        named = named.read_as(Role.RESULTS, named.having(Role.RESULTS), Role.IGNORE)
    for columns, driver in with_drivers(block, named, evidence):
        columns = _with_lookalikes(_on_one_side(_with_companions(columns), evidence))
        if not any(each.cells for each in columns.having(Role.RESULTS)):
            continue
        for guessed in one_row_each(block, grid_lines(block, columns), columns):
            roles = guessed | told_lines(choices)
            lines = [ln for ln in block.body[:SAMPLE_LINES] if roles.get(ln.number) in (None, LineRole.RESULT)]
            columns = columns.changed([driver], carried=names_go_on(block, columns, roles))
            doubts = doubtful_lines(block, columns, roles)
            for cells in [Cells(choices.cells)] if choices.cells else Cells:
                layout = Layout.WIDE_PLACES if cells is Cells.PLACES else Layout.WIDE_POINTS
                least = 2 if cells is Cells.RUNNING and not choices.cells else 1
                options = [
                    c for c in _races(lines, columns, cells, evidence, choices) if len(c.having(Role.RESULTS)) >= least
                ]
                yield from ((block, TableMapping(layout, block.header_line, c, roles, cells, doubts)) for c in options)


def _could_be_race(column: MappedColumn, races: list[MappedColumn], evidence: Evidence) -> bool:
    """Between two races, any result makes a race: its other words are then asked about."""
    share, ordinals = column.share("is_result"), [c for c in races if c.head.place and c.head.number is None]
    if column in ordinals != races and column.cells and shapes.as_places([c.figure for c in column.cells], 0) < 0.6:
        return False  # how often each driver took that place
    if column.race.number or column.race.date or all(cell.is_error for cell in column.cells):
        return share > 0 or not column.holds_names
    inside = races[0].index < column.index < races[-1].index or evidence.knows(column.race)
    return {cell.word for cell in column.cells} != {"x"} and (share >= 1 / 3 or (share > 0 and inside))


def _with_companions(columns: Columns) -> Columns:
    """A race's points or grid go with its results. With no results beside them, points are the results."""
    races, changed = columns.having(Role.RESULTS), []
    ranks = [each for each in races if each.head.heading.role is Role.POSITION]  # Spa Pos, but also Club rank
    follows = {each.index: left for left, each in pairwise(columns) if left in races and each.role is Role.POINTS}
    for column in columns:
        same = [race for race in races if column.race and race.race[:2] == column.race[:2]]
        race = min(same, key=lambda race: abs(race.index - column.index), default=None)
        race = race or (follows.get(column.index) if len(follows) > 1 and not column.race else None)
        is_series = column.role is not Role.IGNORE and sum(bool(c.race) for c in columns.having(column.role)) > 1
        is_guess = column.race and column.head.heading.role and not (race or is_series or column.chosen)
        is_code = (
            len(column.header) < 4 and not column.chosen and races and races[0].index < column.index < races[-1].index
        )
        if race and column.role in OF_A_RACE:
            column = replace(column, beside=race.index)
        elif (
            is_code
            and column.head.role
            and shapes.as_places([c.figure for c in column.cells if c.figure], 1) > 0.9
            and sum(c.role is column.role for c in columns) == 1
        ):
            column = replace(column, role=Role.RESULTS, race=label_of(column.header))  # NL or PL, between two races
        elif column in ranks and len(ranks) == 1 and not column.chosen:
            column = replace(column, might_be=Role.IGNORE)
        elif is_guess and column.role in _IN_RACE_NAMES and column.share("is_result") > 0.5:
            column = replace(column, role=Role.RESULTS, might_be=Role.IGNORE, race=label_of(column.header))
        elif column.role is Role.POINTS:
            column = replace(column, role=Role.RESULTS if column.race and is_series else Role.TOTAL)
        elif column.role not in (Role.RESULTS, Role.DRIVER) and (column.role not in OF_A_DRIVER or column.race.number):
            column = replace(column, role=Role.IGNORE)
        changed.append(column)
    totals = sorted(Columns(changed).having(Role.TOTAL), key=lambda each: (each.chosen, not each.race, each.index))
    return Columns(changed).changed(totals[:-1], role=Role.IGNORE)


def _with_lookalikes(columns: Columns) -> Columns:
    """The words of Club Circuit or Bonus Race name another role, which is in doubt if the cells make a whole race."""
    races = [each.index for each in columns.having(Role.RESULTS)]
    for column in (c for c in columns if races and c.role is not Role.RESULTS and not c.chosen and c.beside is None):
        words, places = column.head.word.split(), [cell.place for cell in column.cells if cell.place]
        names_race = len(words) > 1 and any(HEADERS[word][0] in RACE_ROLES for word in words if word in HEADERS)
        # Places are not what stands under Club or Host, and no statistic has a DNF.
        belies_header = column.head.word in HEADERS_OF_TEXT or column.share("is_status") > 0
        is_beside = column.index in (races[0] - 1, races[-1] + 1)
        is_placed = races[0] < column.index < races[-1] or (is_beside and (names_race or belies_header))
        is_once = sum(each.head.word == column.head.word for each in columns) == 1
        if is_placed and is_once and len(places) > 2 and shapes.as_places(places, 0) == 1:
            columns = columns.changed([column], might_be=Role.RESULTS)
    return columns


def _on_one_side(columns: Columns, evidence: Evidence) -> Columns:
    """The races stand together on one side of the drivers and of the total; the rest are ranks and statistics."""
    races, edges = columns.having(Role.RESULTS), columns.having(Role.DRIVER, Role.TOTAL)
    side = {each.index: sum(each.index > edge.index for edge in edges) for each in races}
    sizes = Counter(side.values())
    sizes[0] = sum(bool(each.head) and not side[each.index] for each in races) * (sizes[0] > 1)  # one is a rank
    best = max(+sizes, key=lambda at: (sizes[at], at > 0, -at), default=None)
    return columns.read_as(Role.IGNORE, (c for c in races if side[c.index] != best and not evidence.knows(c.race)))


def _races(
    lines: list[CellLine], columns: Columns, cells: Cells, evidence: Evidence, choices: Choices
) -> Iterator[Columns]:
    """The columns that are races on evidence, and then with each doubtful one taken or left."""
    columns = _without_copies(lines, columns, evidence) if cells is Cells.PLACES else columns
    races = columns.having(Role.RESULTS)
    run = [each for each in races if any(line.cells[each.index].figure for line in lines)]
    grid = [[line.cells[each.index] for line in lines] for each in run]
    fits = dict(zip(run, shapes.of_races(grid, cells, evidence), strict=True))
    plain = [each for each in run if not each.chosen and not evidence.knows(each.race)]
    unsure = [
        each for each in plain if not (choices.cells and races == [each]) and _is_unsure(each, columns, fits, cells)
    ]
    base = columns.read_as(Role.RESULTS, plain).read_as(
        Role.IGNORE, [*unsure, *(c for c in races if c.might_be and c not in run)]
    )
    doubts = [each for each in unsure if fits[each] >= _POSSIBLE or each in races[1:-1]]
    yield (base := base.read_as(Role.IGNORE, doubts, Role.RESULTS))
    for taken in [[each] for each in doubts[:4]] + [doubts] * (len(doubts) > 1):
        yield base.read_as(Role.RESULTS, taken, Role.IGNORE)
    sure = [each for each in plain if each not in unsure]
    if columns.having(Role.TOTAL):
        yield from (base.read_as(Role.IGNORE, left, Role.RESULTS) for left in (sure[:1], sure[:2], sure[-1:]) if left)
        spare = [
            c
            for c in base.having(Role.IGNORE)
            if c.index > races[0].index and not (c.head.role and c.head.word != "+/-")
        ]
        for column in [c for c in spare if (c.share("number") and c.might_be is None) or 0 < len(c.cells) < 3][:2]:
            yield from (base.read_as(role, [column], Role.IGNORE) for role in (Role.BONUS, Role.PENALTY))
    elif races[-1] in unsure and len(run) - len(unsure) > 1 and cells is not Cells.RUNNING:
        yield base.read_as(Role.TOTAL, races[-1:], Role.RESULTS)


def _is_unsure(column: MappedColumn, columns: Columns, fits: dict[MappedColumn, float], cells: Cells) -> bool:
    """For a column whose header does not vouch for it: whether the others do not either."""
    races = columns.having(Role.RESULTS)
    if not column.head or fits[column] < max(0.15, median(fits.values()) - 0.25):
        return True
    if 2 * sum(bool(each.race.number or each.race.date) for each in races) > len(races):
        return True
    if any(races[0].index < each.index < races[-1].index for each in columns.having(Role.TEAM, Role.NUMBER)):
        return True  # races stand together
    if len(races) == 1 and not any(each.chosen for each in columns):
        if cells is Cells.PLACES:  # a first week, with nothing but the names before it
            is_alone = column is columns[-1] and len(columns.having(*NAME_ROLES, Role.TEAM)) == len(columns) - 1
            numbers_rows = len(columns) > 2 and all(cell.place == at for at, cell in enumerate(column.cells, 1))
            return not is_alone or numbers_rows or fits[column] < 1 or len(column.cells) < 3 or bool(column.might_be)
        return cells is not Cells.POINTS or fits[column] < 1 or any(c.head.role is Role.POSITION for c in columns)
    return bool(column.might_be) and column in (races[0], races[-1]) and not column.share("is_status")


def _without_copies(lines: list[CellLine], columns: Columns, evidence: Evidence) -> Columns:
    """A column that only holds what an earlier one's places pay is that race's points."""
    paid: dict[tuple[object, ...], MappedColumn] = {}
    copied = []
    for column in columns.having(Role.RESULTS):
        cells = [line.cells[column.index] for line in lines]
        places, race = [cell.place for cell in cells if cell.place], paid.get(tuple(cell.number or 0 for cell in cells))
        if places and race and not column.chosen and (race.race == column.race or shapes.as_places(places, 0) < 1):
            columns = columns.changed([column], role=Role.POINTS, beside=race.index)
            copied.append(race)
        elif 1 in places:
            pay = dict(enumerate(evidence.pay(column.race.number or len(paid) + 1, sum(map(bool, cells))), 1))
            paid[tuple(pay.get(cell.place or 0, 0) for cell in cells)] = column
    unpaid = (each for each in paid.values() if copied and each not in copied and not evidence.knows(each.race))
    return columns.read_as(Role.RESULTS, unpaid, Role.IGNORE)
