"""The best reading of one table: a clear winner among the proposed mappings, or else a question."""

from collections.abc import Iterator
from dataclasses import replace

from league.sheets.cells import Cell
from league.sheets.roles import RACE_ROLES
from league.sheets.roles import ColumnRole as Role
from league.sheets.words import TEAMS_TITLE, WINS, fold
from races.imports.reading.blocks import Block, CellLine
from races.imports.reading.choices import Cells, Choices
from races.imports.reading.evidence import Evidence
from races.imports.reading.layouts.grids import propose_grids
from races.imports.reading.layouts.lists import propose_lists
from races.imports.reading.layouts.orders import propose_order
from races.imports.reading.layouts.turned import propose_names, propose_turned
from races.imports.reading.loading import HEADER_LINES, Sheet
from races.imports.reading.mapping import Layout, LineRole, MappedColumn, TableMapping
from races.imports.reading.remarks import Question, Source
from races.imports.reading.scorer import CLEAR, PLAUSIBLE, Weighed, weigh
from rules.messages import Message

_LAYOUTS = (propose_lists, propose_grids, propose_turned, propose_names)
_MOST_HEADERS = 3  # lines to try, where none is known for one


def best_reading(
    block: Block, choices: Choices, evidence: Evidence, sheet: Sheet
) -> tuple[Weighed, list[Question]] | None:
    if not block.header and block.above and TEAMS_TITLE.search(fold(block.above[-1].text)):
        return None
    proposals = list(propose_order(block, choices, evidence))
    for each in with_headers(block):
        proposals += [proposal for propose in _LAYOUTS for proposal in propose(each, choices, evidence)]
    distinct = [
        proposal for at, proposal in enumerate(proposals) if all(proposal[1] != other for _, other in proposals[:at])
    ]
    weighed = [weigh(*proposal, evidence) for proposal in distinct if not _counts_wins(*proposal)]
    weighed = [
        each
        for each in weighed
        if each.extraction.rounds or each.extraction.findings.blocked or each.extraction.not_races
    ]
    best, *others = sorted(weighed, key=lambda each: -each.score) or [None]
    if best is None or (best.score < PLAUSIBLE and not block.header and not best.extraction.not_races):
        return None
    rivals = [each for each in others if each and each.score > best.score - CLEAR and each.scores != best.scores]
    questions = [question for rival in rivals[:1] for question in _between(best, rival.mapping, choices)]
    if (
        best.mapping.cells == Cells.POINTS
        and not choices.cells
        and any(each and _are_places(each, best) for each in others)
    ):
        questions = [_about_cells(best)]
    return best, questions or list(_doubts(best, choices, sheet))


def with_headers(block: Block) -> Iterator[Block]:
    """A table whose header is not known: under each of its first full lines, and with no header at all."""
    if block.header:
        yield from [block] if block.body else []
        return
    lines = block.body[:HEADER_LINES]
    widest = max(len(line.filled) for line in lines)
    full = [at for at, line in enumerate(lines) if 2 * len(line.filled) > widest > 1 and not _is_labelled(line)]
    has_places = any(cell.place for line in lines for cell in line.filled)
    for at in full[:_MOST_HEADERS]:
        line, above = lines[at], block.above + lines[:at]
        numbers = [cell.place for cell in line.filled if cell.place]
        counts = len(numbers) > 1 and numbers == [*range(numbers[0], numbers[0] + len(numbers))]
        counts &= len(numbers) > 2 or not line.cells[0] or line.filled[-1].number is None
        is_worded = has_places and not any(cell.is_result and cell.role != Role.POSITION for cell in line.filled)
        if not (counts or is_worded or line.roles - {Role.IGNORE}):
            yield from [replace(block, above=above, body=block.body[at:])] if at == full[0] else []
            return
        if block.body[at + 1 :]:
            yield replace(block, above=above, header=line, body=block.body[at + 1 :])
        if (
            line.roles & {*RACE_ROLES, Role.POSITION}
            and len(line.filled) > 2
            and not any(cell.number for cell in line.filled)
        ):
            return


def _is_labelled(line: CellLine) -> bool:
    """`Race:, Spa` and `Date, 13 March`."""
    first, *rest = line.filled
    return first.text.endswith(":") or (len(rest) == 1 and first.role in RACE_ROLES)


def _counts_wins(block: Block, mapping: TableMapping) -> bool:
    """A single race has one winner, so a list that counts more is a table of standings."""
    wins = (each for each in mapping.columns if fold(each.header) in WINS and not each.chosen)
    return mapping.layout is Layout.SINGLE_RACE and any(
        sum(c.whole or 0 for c in block.sample(each.index)) > 1 for each in wins
    )


def _are_places(other: Weighed, best: Weighed) -> bool:
    """Whether only the totals speak for points. They may as well add up places."""
    same = other.mapping.having(Role.RESULTS, Role.ACROSS) == best.mapping.having(Role.RESULTS, Role.ACROSS)
    races = [sorted(each.place for each in race.results if each.place) for race in other.extraction.rounds]
    return (
        same
        and other.mapping.cells == Cells.PLACES
        and any(races)
        and all(each == [*range(1, len(each) + 1)] for each in races)
    )


def _between(best: Weighed, rival: TableMapping, choices: Choices) -> Iterator[Question]:
    """The question whose answer parts two mappings."""
    mapping, theirs = best.mapping, {each.index: each.role for each in rival.columns}
    differing = [
        each for each in mapping.columns if theirs.get(each.index, each.role) is not each.role and not each.chosen
    ]
    lines = sorted(
        number for number in {*mapping.lines, *rival.lines} if (number in mapping.lines) != (number in rival.lines)
    )
    if (
        mapping.cells != rival.cells
        and mapping.cells
        and rival.cells
        and bool(mapping.having(Role.ACROSS)) == bool(rival.having(Role.ACROSS))
    ):
        yield _about_cells(best)
    elif mapping.header_line != rival.header_line and not any(
        role == LineRole.HEADER for role in choices.lines.values()
    ):
        yield _about_line(best, max(mapping.header_line or 0, rival.header_line or 0), LineRole.HEADER)
    elif differing:
        column = min(differing, key=lambda each: each.role is Role.IGNORE)
        yield _about_column(best, column, theirs[column.index])
    elif lines and str(lines[0]) not in choices.lines:
        yield _about_line(best, lines[0], LineRole.IGNORE)


def _doubts(best: Weighed, choices: Choices, sheet: Sheet) -> Iterator[Question]:
    mapping = best.mapping
    last_race = max((each.index for each in mapping.having(Role.RESULTS)), default=len(mapping.columns))
    for column in (each for each in mapping.columns if not each.chosen):
        # Totals that leave out the last race may only be out of date.
        is_next_race = column.role is Role.IGNORE and column.index > last_race and not Cell(column.header).heading.role
        if column.index in sheet.hidden_columns and column.sample and column.role in (Role.RESULTS, Role.ACROSS):
            message = Message(
                "sheet.hidden_column",
                "The column {column} is hidden. Does it count?",
                column=column.header or column.letter,
            )
            yield replace(_about_column(best, column, Role.IGNORE), message=message)
        elif column.might_be and (is_next_race or not best.adds_up):
            yield _about_column(best, column, column.might_be)
    for team in mapping.having(Role.TEAM) if sheet.separator == "comma" and not choices.separator else ():
        names = best.block.sample(team.index)
        if not best.block.header and not team.chosen and len({*names}) == len(names) and len(mapping.columns) < 4:
            line = best.block.body[0]
            text = ", ".join(cell.text for cell in line.filled)[:80]
            message = Message("sheet.comma", "Is “{text}” a driver and a team, or one name?", text=text)
            two, one = Message("sheet.two_things", "A driver, then a team"), Message("sheet.one_name", "One name")
            yield Question("separator", message, (("comma", two), ("none", one)), (Source(line.number, "", text),))
    yield from (_about_line(best, number, LineRole.IGNORE) for number in mapping.doubtful_lines)


def _about_cells(best: Weighed) -> Question:
    cells = tuple(each.source for race in best.extraction.rounds[:1] for each in race.results[:6])
    message = Message("sheet.places_or_points", "Do the cells hold places, points or running totals?")
    return Question("cells", message, tuple((each.value, each.message) for each in Cells), cells)


def _about_column(best: Weighed, column: MappedColumn, other: Role) -> Question:
    name = column.header or column.letter
    is_unique = sum(fold(each.header) == fold(name) for each in best.mapping.columns) == 1 and "=" not in name
    roles = dict.fromkeys(sorted((column.role, other, Role.IGNORE), key=lambda role: role is Role.IGNORE))
    lines = [line for line in best.block.body[:50] if line.cells[column.index]][:4]
    cells = tuple(Source(line.number, name, line.cells[column.index].text, best.block.sheet) for line in lines)
    message = Message("sheet.what_column", "What does the column {column} hold?", column=name)
    return Question(
        f"columns:{name if is_unique else column.letter}", message, tuple((r.value, r.message) for r in roles), cells
    )


def _about_line(best: Weighed, number: int, other: LineRole) -> Question:
    block = best.block
    text = next((line.text for line in (*block.above, block.header, *block.body) if line and line.number == number), "")
    message = Message("sheet.what_line", "What is line {line}, “{text}”?", line=number, text=text[:80])
    options = tuple((role.value, role.message) for role in (LineRole.RESULT, other))
    return Question(f"lines:{number}", message, options, (Source(number, "", text[:200], block.sheet),))
