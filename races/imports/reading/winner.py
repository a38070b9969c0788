"""The best reading of one table: a clear winner among the proposed mappings, or else a question."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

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
from races.imports.reading.mapping import LineRole, MappedColumn, TableMapping
from races.imports.reading.remarks import Question, Source, options_of
from races.imports.reading.scorer import CLEAR, PLAUSIBLE, ScoredMapping
from rules.messages import Message

_LAYOUTS = (propose_lists, propose_grids, propose_turned, propose_names)
_MOST_HEADERS = 3  # lines to try, where none is known for one
_RANKING, _A_RACE = "ranking", "race"

_WHAT_CELLS = Message("sheet.places_or_points", "Do the cells hold places, points or running totals?")
WHAT_COLUMN = Message("sheet.what_column", "What does the column {column} hold?")
_HIDDEN = Message("sheet.hidden_column", "The column {column} is hidden. Does it count?")
_WHAT_LINE = Message("sheet.what_line", "What is line {line}, “{text}”?")
_COMMA = Message("sheet.comma", "Is “{text}” a driver and a team, or one name?")
_TWO_THINGS, _ONE_NAME = Message("sheet.two_things", "A driver, then a team"), Message("sheet.one_name", "One name")
_STANDINGS = Message(
    "sheet.standings",
    "These figures look like a season's totals. Standings cannot be imported: a file needs each race's result. "
    "Is this the result of one race?",
)
_ONE_RACE = Message("sheet.one_race", "Yes, it is one race")


class Winner(NamedTuple):
    table: ScoredMapping
    questions: list[Question]


def best_reading(block: Block, choices: Choices, evidence: Evidence, sheet: Sheet) -> Winner | None:
    if not block.body or (not block.header and block.above and TEAMS_TITLE.search(fold(block.above[-1].text))):
        return None
    proposals = list(propose_order(block, choices, evidence))
    for table, mapping in (
        p for b in with_headers(block) for propose in _LAYOUTS for p in propose(b, choices, evidence)
    ):
        proposals += (
            [] if _counts_wins(mapping) or any(mapping == each for _, each in proposals) else [(table, mapping)]
        )
    weighed = sorted((ScoredMapping(*each, evidence) for each in proposals), key=lambda each: -each.score)
    weighed = [w for w in weighed if w.extraction.races or w.extraction.findings.blocked or w.extraction.not_races]
    if not weighed or (weighed[0].score < PLAUSIBLE and not block.header and not weighed[0].extraction.not_races):
        return None
    best, *others = weighed
    if best.mapping.cells == Cells.POINTS and any(_could_be_places(each, best) for each in others):
        return Winner(best, [_about_cells(best)])
    rivals = (each.mapping for each in others if each.score > best.score - CLEAR and each.payments != best.payments)
    parting = next(filter(None, (_between(best, rival, choices) for rival in rivals)), None)
    return Winner(best, [parting] if parting else list(_doubts(best, choices, sheet)))


def among_others(winner: Winner, tables: list[ScoredMapping], choices: Choices) -> Winner:
    """A ranking that nothing shows to be a race is a question. `tables` are all that the file has for its season."""
    table, column = winner.table, winner.table.lone_ranking
    if winner.questions:
        return winner
    if column:
        is_first_week = (choices.cells or table.mapping.cells == Cells.POINTS) and all(t.lone_ranking for t in tables)
        return winner if is_first_week else Winner(table, [_about_column(table, column, Role.IGNORE)])
    is_alone = len(tables) == 1 and len(table.extraction.races) == len(table.extraction.seasons)
    if is_alone and choices.answers.get(_RANKING) != _A_RACE and (cells := table.season_totals()):
        return Winner(table, [Question(f"answers:{_RANKING}", _STANDINGS, ((_A_RACE, _ONE_RACE),), tuple(cells[:4]))])
    return winner


def with_headers(block: Block) -> Iterator[Block]:
    """A table whose header is not known: under each of its first full lines, or with no header at all."""
    if block.header:
        yield block
        return
    lines = block.body[:HEADER_LINES]
    widest, has_places = max(len(ln.filled) for ln in lines), any(cell.place for ln in lines for cell in ln.filled)
    full = [at for at, line in enumerate(lines) if 2 * len(line.filled) > widest > 1 and not _is_labelled(line)]
    for at in full[:_MOST_HEADERS]:
        line, above = lines[at], block.above + lines[:at]
        numbers = [cell.place for cell in line.filled if cell.place]
        counts = len(numbers) > 1 and numbers == [*range(numbers[0], numbers[0] + len(numbers))]
        counts &= len(numbers) > 2 or not line.cells[0] or line.filled[-1].number is None
        is_worded = has_places and not any(cell.is_result and cell.role != Role.POSITION for cell in line.filled)
        if not (counts or is_worded or line.roles - {Role.IGNORE}):
            yield from [replace(block, above=above, body=block.body[at:])] if at == full[0] else []
            return
        yield from [replace(block, above=above, header=line, body=block.body[at + 1 :])] if block.body[at + 1 :] else []
        if line.roles & {*RACE_ROLES, Role.POSITION} and line.filled[2:] and not any(c.number for c in line.filled):
            return


def _is_labelled(line: CellLine) -> bool:
    """Whether the line is a label and its value, such as `Race:, Spa` or `Date, 13 March`."""
    return line.filled[0].text.endswith(":") or (len(line.filled) == 2 and line.filled[0].role in RACE_ROLES)


def _counts_wins(mapping: TableMapping) -> bool:
    """A single race has one winner, so a list that counts more is a table of standings."""
    wins = (each for each in mapping.columns if each.head.word in WINS and not each.chosen)
    return mapping.is_one_race and any(sum(cell.figure for cell in each.cells) > 1 for each in wins)


def _could_be_places(other: ScoredMapping, best: ScoredMapping) -> bool:
    """Whether only the totals speak for points. They may as well add up places."""
    ours, theirs = (each.mapping.columns.having(Role.RESULTS, Role.ACROSS) for each in (best, other))
    races = [sorted(each.place for each in race.results if each.place) for race in other.extraction.rounds]
    are_whole = any(races) and all(places == [*range(1, len(places) + 1)] for places in races)
    return other.mapping.cells == Cells.PLACES and ours == theirs and are_whole


def _between(best: ScoredMapping, rival: TableMapping, choices: Choices) -> Question | None:
    """The question whose answer parts two mappings."""
    mapping, theirs = best.mapping, {each.index: each.role for each in rival.columns}
    differing = [each for each in mapping.columns if theirs.get(each.index, each.role) != each.role and not each.chosen]
    lines = [number for number in sorted(mapping.lines.keys() ^ rival.lines.keys()) if str(number) not in choices.lines]
    same_way = mapping.layout.split("-")[0] == rival.layout.split("-")[0]
    if mapping.cells != rival.cells and same_way:
        return _about_cells(best)
    if mapping.header_line != rival.header_line and LineRole.HEADER not in choices.lines.values():
        number = max(mapping.header_line or 0, rival.header_line or 0)
        return None if str(number) in choices.lines else _about_line(best, number, LineRole.HEADER)
    if differing:
        column = min(differing, key=lambda each: each.role is Role.IGNORE)
        return _about_column(best, column, theirs[column.index])
    return _about_line(best, lines[0], LineRole.IGNORE) if lines else None


def _doubts(best: ScoredMapping, choices: Choices, sheet: Sheet) -> Iterator[Question]:
    columns, first = best.mapping.columns, best.block.body[0]
    last_race = max((each.index for each in columns.having(Role.RESULTS)), default=columns[-1].index)
    for column in (each for each in columns if each.cells and not each.chosen):
        is_next_race = column.is_unknown and column.index > last_race  # totals that leave it out may be out of date
        is_pair = column.role is Role.TEAM and len({*column.cells}) == len(column.cells) and len(columns) < 4
        if column.index in sheet.hidden_columns and column.role in (Role.RESULTS, Role.ACROSS):
            yield _about_column(best, column, Role.IGNORE, _HIDDEN)
        elif column.might_be and (is_next_race or not best.adds_up):
            yield _about_column(best, column, column.might_be)
        elif is_pair and not best.block.header and sheet.separator == "comma" and not choices.separator:
            text, options = ", ".join(c.text for c in first.filled)[:80], (("comma", _TWO_THINGS), ("none", _ONE_NAME))
            yield Question("separator", _COMMA.given(text=text), options, (Source(first.number, "", text),))
    yield from (_about_line(best, number, LineRole.IGNORE) for number in best.mapping.doubtful_lines)


def _about_cells(best: ScoredMapping) -> Question:
    cells = tuple(each.source for race in best.extraction.rounds[:1] for each in race.results[:6])
    return Question("cells", _WHAT_CELLS, options_of(Cells), cells)


def _about_column(best: ScoredMapping, column: MappedColumn, other: Role, message: Message = WHAT_COLUMN) -> Question:
    is_unique = sum(each.head.word == column.head.word for each in best.mapping.columns) == 1
    key = column.header if column.head and is_unique and "=" not in column.header else column.letter
    roles = dict.fromkeys([*(role for role in (column.role, other) if role is not Role.IGNORE), Role.IGNORE])
    cells = tuple(best.block.source(line, column) for line in best.block.body[:50] if line.cells[column.index])
    return Question(f"columns:{key}", message.given(column=column.header or key), options_of(roles), cells[:4])


def _about_line(best: ScoredMapping, number: int, other: LineRole) -> Question:
    lines = (*best.block.above, best.block.header, *best.block.body)
    source = next((best.block.source(line) for line in lines if line and line.number == number), Source(number))
    message = _WHAT_LINE.given(line=number, text=source.value)
    return Question(f"lines:{number}", message, options_of((LineRole.RESULT, other)), (source,))
