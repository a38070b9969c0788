"""A pasted list's lines, cut into cells."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from league.names import tidy
from league.sheets.words import ENTRY_ROLES, fold, names_in
from rules.championship.terms import Role

_BULLET = re.compile(
    r" *(?:[-*–—·] +|[•◦▪] *|#?\d{1,3}(?:[.):] *| +- +|(?:er|re|e|[º°ª])[.):]? +(?:- +)?)(?=\D))| +(?=\S)"
)
_COLOUR = re.compile(r"\(?#[0-9a-fA-F]{6}\b\)?")
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_AND = re.compile(r"[,;\t]| (?:&|\+|/|and|et) ")
_NO_BREAK = re.compile("[\xa0\u202f]")
_DASH = re.compile(r" [-–—=] ")
_GAP = re.compile(r" [-–—=/] | {3,}")
_RULER = re.compile(r"[-–—=_|:+*`\s,;\"]*")


class PastedLine(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class PastedRow:
    line: int
    cells: list[str]
    role: Role = Role.REGULAR
    colour: str = ""


def lines_of(text: str) -> list[PastedLine]:
    """Without the empty ones, and with `(Ann, guest)` as `(Ann) (guest)` so that its comma separates nothing."""
    text = _ASIDE.sub(lambda aside: " ".join(f"({part})" for part in aside[1].split(",")), _NO_BREAK.sub(" ", text))
    lines = (PastedLine(number, line.rstrip()) for number, line in enumerate(text.lstrip("\ufeff").splitlines(), 1))
    return [line for line in lines if not _RULER.fullmatch(line.text)]


def separator_of(lines: Sequence[PastedLine]) -> str:
    """The one on most lines. A comma loses a tie, since a name can hold one."""
    return max("\t;|,", key=lambda each: sum(each in line.text for line in lines))


def row_of(line: PastedLine, separator: str = "\t") -> PastedRow:
    """A role or a colour code is known by its look, wherever it stands."""
    colour = _COLOUR.search(line.text)
    text = _unbulleted(_COLOUR.sub("", line.text))
    cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True), None) or [""]
    if len(cells) == 1:
        cells = _GAP.split(cells[0])
    asides = [aside for cell in cells for aside in _ASIDE.findall(cell)]
    first, *rest = (tidy(cell).strip("*") for cell in [*(_ASIDE.sub("", cell) for cell in cells), *asides])
    role = next((ENTRY_ROLES[fold(cell)] for cell in rest if fold(cell) in ENTRY_ROLES), Role.REGULAR)
    # A role's own column keeps its place, empty. One in brackets leaves none.
    kept = [
        "" if fold(cell) in ENTRY_ROLES else cell
        for index, cell in enumerate(rest, 1)
        if index < len(cells) or fold(cell) not in ENTRY_ROLES
    ]
    return PastedRow(line.number, [first, *kept], role, colour[0].strip("()") if colour else "")


def listed(line: PastedLine) -> list[PastedRow]:
    """`Ada, Bo and Cy`, as a row each."""
    names = (name.strip(" *") for name in names_in(line.text, _AND))
    return [row_of(PastedLine(line.number, name)) for name in names if name]


def under_headings(lines: Sequence[PastedLine], separator: str) -> Iterator[PastedRow]:
    """`Red: Ada, Bo`, or a heading with names under it, as rows that start with the heading. Nothing without any."""
    lines = _with_colons(lines)
    headings, heading = _headings(lines, separator), PastedRow(0, [""])
    for line in lines if headings else ():
        if line.number in headings:
            name, _, members = _unbulleted(line.text).partition(":")
            heading = row_of(PastedLine(line.number, re.sub(r"^#+ ", "", name)))
            rows = listed(PastedLine(line.number, members))
        else:
            rows = [row_of(PastedLine(line.number, line.text.strip()), separator)]
        for row in rows:
            cells = [heading.cells[0], *row.cells, *heading.cells[1:]]
            yield replace(row, cells=cells, colour=heading.colour or row.colour)


def _unbulleted(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def _with_colons(lines: Sequence[PastedLine]) -> Sequence[PastedLine]:
    """`Red - Ada, Bo` says the same as `Red: Ada, Bo`."""
    halves = (_DASH.split(_unbulleted(line.text)) for line in lines)
    if not any(len(parts) == 2 and names_in(parts[1], _AND)[1:] and not _AND.search(parts[0]) for parts in halves):
        return lines
    return [PastedLine(line.number, _DASH.sub(": ", _unbulleted(line.text), count=1)) for line in lines]


def _headings(lines: Sequence[PastedLine], separator: str) -> set[int]:
    """Those with a colon, or else above bullets or indents, or else at the top of blocks of three or more."""
    if marked := {line.number for line in lines if ":" in _unbulleted(line.text)}:
        return marked
    items = {line.number for line in lines if _BULLET.match(line.text)}
    above_items = {one.number for one, other in pairwise(lines) if one.number not in items and other.number in items}
    if len(above_items) > 1:
        return above_items
    numbers = {line.number for line in lines}
    tops = [line for line in lines if line.number - 1 not in numbers]
    in_blocks = all(
        {top.number + 1, top.number + 2} <= numbers and len(row_of(top, separator).cells) == 1 for top in tops
    )
    return {top.number for top in tops} if in_blocks and len(tops) > 1 else set()
