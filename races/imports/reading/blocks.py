"""A sheet as classified cells, cut into the tables that stand below and beside each other."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from league.sheets.cells import EMPTY, Cell, Classifier
from league.sheets.roles import RACE_ROLES, ColumnRole
from league.sheets.words import NOT_A_RACE, TEAMS_TITLE
from races.imports.reading.choices import Choices
from races.imports.reading.loading import HEADER_LINES, Sheet
from races.imports.reading.mapping import LineRole, MappedColumn
from races.imports.reading.remarks import Source

SAMPLE_LINES = 600
NAME_ROLES = frozenset((ColumnRole.DRIVER, ColumnRole.PLAYER, ColumnRole.FIRST_NAME))
SCORE_ROLES = frozenset((ColumnRole.POINTS, ColumnRole.TOTAL))
_SLASHED = re.compile(r"(\d\d?) ?/ ?(\d{1,3}(?:[.,]\d)?)", re.ASCII)


class CellLine(NamedTuple):
    """A line with as many cells as its sheet is wide."""

    number: int
    cells: tuple[Cell, ...]
    filled: tuple[Cell, ...]

    @classmethod
    def of(cls, number: int, cells: tuple[Cell, ...]) -> "CellLine":
        return cls(number, cells, tuple(cell for cell in cells if cell.text))

    @property
    def text(self) -> str:
        return " ".join(cell.text for cell in self.filled)

    @property
    def roles(self) -> set[ColumnRole]:
        """Those that the line names, if it is a header."""
        return {cell.role for cell in self.filled if not cell.is_result and cell.role}


@dataclass(frozen=True)
class Block:
    """One table, with the lines above it."""

    sheet: str
    above: list[CellLine]
    header: CellLine | None
    body: list[CellLine]

    @property
    def header_line(self) -> int | None:
        return self.header.number if self.header else None

    def source(self, line: CellLine, column: MappedColumn | None = None) -> Source:
        """A cell, or a whole line, as the user sees it."""
        if column is None:
            return Source(line.number, "", line.text[:80], self.sheet)
        return Source(line.number, column.header or column.letter, line.cells[column.index].text, self.sheet)


def blocks_of(sheet: Sheet, cells: Classifier, choices: Choices) -> Iterator[Block]:
    width = max(len(line.cells) for line in sheet.lines)
    padded = ((line.number, line.cells + ("",) * (width - len(line.cells))) for line in sheet.lines)
    lines = [CellLine.of(number, tuple(map(cells.__getitem__, texts))) for number, texts in padded]
    lines = lines if sheet.name else _with_header_rejoined(lines)
    lines = _with_paid_places(lines) if any(map(_SLASHED.fullmatch, cells)) else lines
    for start, end in pairwise([0, *_cuts(lines), width]):
        left, right = (EMPTY,) * start, (EMPTY,) * (width - end)
        part = (
            [CellLine.of(line.number, left + line.cells[start:end] + right) for line in lines]
            if left + right
            else lines
        )
        yield from _stacked(sheet.name, [line for line in part if line.filled], choices)


def _with_paid_places(lines: list[CellLine]) -> list[CellLine]:
    """The lines, with places that show their points read so.

    `1/10` is a place and its points, and no date, in a column or a row where the later places are paid less.
    """
    rows = [line.cells for line in lines[:SAMPLE_LINES] if not line.roles & NAME_ROLES]
    paid: dict[Cell, Cell] = {}
    for run in (*rows, *zip(*rows, strict=True)):
        both = {cell: Cell(f"{m[1]} ({m[2]})") for cell in run if (m := _SLASHED.fullmatch(cell.text))}
        pairs = sorted((each.place or 0, each.points or 0) for each in both.values())
        falls = all(one[1] > two[1] or not two[1] for one, two in pairwise(pairs))
        paid |= both if falls and [place for place, _ in pairs[:3]] == [1, 2, 3] else {}
    return [
        line if line.roles & NAME_ROLES else CellLine.of(line.number, tuple(paid.get(c, c) for c in line.cells))
        for line in lines
    ]


def _with_header_rejoined(lines: list[CellLine]) -> list[CellLine]:
    """Cells copied from a web page keep their line breaks, so that one header arrives as several short lines."""
    at = next((at for at, line in enumerate(lines[:HEADER_LINES]) if line.roles & NAME_ROLES), len(lines))
    end = next((end for end in range(at + 1, len(lines)) if any(cell.place for cell in lines[end].filled[1:])), at)
    if end < at + 2 or any(not line.cells[0] or len(line.filled) > 3 for line in lines[at + 1 : end]):
        return lines
    cells = list(lines[at].cells[: lines[at].cells.index(lines[at].filled[-1]) + 1])
    for first, *rest in (line.filled for line in lines[at + 1 : end]):
        cells[-1:] = [cells[-1] if cells[-1].role else Cell(f"{cells[-1].text} {first.text}"), *rest]
    fits = any(line.cells[len(cells) - 1 : len(cells)] == line.filled[-1:] for line in lines[end : end + 5])
    fits &= any(len(line.filled) > 1 for line in lines[at + 1 : end]) and not any(lines[at].cells[len(cells) - 1 :])
    cells += [EMPTY] * (len(lines[at].cells) - len(cells))
    return [*lines[:at], CellLine.of(lines[at].number, tuple(cells)), *lines[end:]] if fits else lines


def _cuts(lines: list[CellLine]) -> list[int]:
    """The columns at which another table starts: past an empty column, or where a header starts again."""
    at = next((at for at, line in enumerate(lines[:HEADER_LINES]) if line.roles & NAME_ROLES), None)
    if at is None:
        return []
    header, body, cuts = lines[at], lines[at : at + SAMPLE_LINES], [0]
    times = Counter(header.filled)
    if len(times) > 1 and min(times.values()) > 1:
        return [index for index, cell in enumerate(header.cells) if cell is header.filled[0]][1:]
    for gap in (index for index in range(len(header.cells)) if not any(line.cells[index] for line in body)):
        left = {cell.role for cell in header.cells[cuts[-1] : gap]}
        right = {cell.role for line in lines[: at + 3] for cell in line.cells[gap:]}
        is_key = {cell.role for cell in header.cells[gap:] if cell} == {ColumnRole.POSITION, ColumnRole.POINTS}
        listed_again = ColumnRole.DRIVER in right or (ColumnRole.TEAM in right and right & SCORE_ROLES)
        if left & {*NAME_ROLES, ColumnRole.TEAM} and left - {*NAME_ROLES, ColumnRole.TEAM} and (listed_again or is_key):
            cuts.append(gap)
    return cuts[1:]


def _stacked(sheet: str, lines: list[CellLine], choices: Choices) -> Iterator[Block]:
    named = {Cell(header).word for header, role in choices.columns.items() if role == ColumnRole.DRIVER and header[1:]}
    above: list[CellLine] = []
    header: CellLine | None = None
    body: list[CellLine] = []
    for line, following in pairwise([*lines, *lines[-1:]]):
        told = choices.lines.get(str(line.number))
        apart = bool(body) and (line.number > body[-1].number + 1 or len(body[-1].filled) == 1)
        if header and line.cells == header.cells and body and len(body[-1].filled) > 1:  # as at the top of each page
            apart &= any(cell.is_name and cell in each.cells for cell in following.filled[:2] for each in body[:100])
        is_header = told == LineRole.HEADER or (not told and _is_header(line, header, body, named, apart=apart))
        if is_header or (not told and len(body) > 1 < len(body[0].filled) and _titles_teams(line)):
            titles = _titles_at_foot(body, line)
            kept = body[: len(body) - len(titles)]
            if kept:
                yield Block(sheet, above, header, kept)
            above = (titles if header else above + body)[-HEADER_LINES:]
            above, header, body = (above, line, []) if is_header else ([line], None, [])
        else:
            body.append(line)
    if body or header:
        yield Block(sheet, above, header, body)


def _is_header(line: CellLine, header: CellLine | None, body: list[CellLine], named: set[str], *, apart: bool) -> bool:
    if len(line.filled) < 2:
        return not header and not line.cells[0] and line.filled[0].role is ColumnRole.DRIVER
    if header and not body and (line.roles & header.roles or not line.cells[0]):
        return False
    if header and line.cells == header.cells:
        return apart
    roles, results = line.roles, sum(cell.is_result for cell in line.filled)
    if roles & NAME_ROLES or (named and any(cell.word in named for cell in line.filled)):
        return not results or len(roles) > 2 or ((apart or not header) and not line.filled[0].is_result)
    is_key = roles & SCORE_ROLES and len(roles) == len(line.filled)
    return (
        bool(ColumnRole.TEAM in roles or is_key)
        and apart
        and bool(header or body[1:])
        and (not results or len(roles) > 1)
    )


def _titles_teams(line: CellLine) -> bool:
    return len(line.filled) == 1 and bool(TEAMS_TITLE.search(word := line.filled[0].word) or NOT_A_RACE.search(word))


def _titles_at_foot(body: list[CellLine], header: CellLine) -> list[CellLine]:
    """The last lines of one table that belong to the next."""
    start, name = len(body), next((at for at, cell in enumerate(header.cells) if cell.role in NAME_ROLES), 0)
    for line in reversed(body[-8:]):
        below = body[start] if start < len(body) else header
        closes_table = start > 1 and line.number == body[start - 2].number + 1 and below.number > line.number + 1
        is_title = len(line.filled) == 1 or not line.cells[name] or line.filled[0].text.endswith(":")
        if not (is_title or line.filled[0].role in RACE_ROLES) or (closes_table and len(body[start - 2].filled) > 2):
            break
        start -= 1
    return body[start:]
