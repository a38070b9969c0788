"""What a header or a title says about a race: its number, name, date and table."""

import re
from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

from league.sheets.cells import EMPTY, ORDINAL_END, Cell
from league.sheets.roles import RACE_ROLES, ColumnRole
from league.sheets.words import HEADERS, MONTHS, RACE_NAMES, WEEKDAY, fold


def _words_for(*roles: ColumnRole) -> str:
    return "|".join(word for word, (role, _) in HEADERS.items() if role in roles)


_RACE = rf"(?:{_words_for(ColumnRole.ROUND, ColumnRole.RACE)})"
_NUMBERED = re.compile(
    rf"(?:\b{_RACE}[ .:_]*(?:#|n[o°º]\.?)? ?|^#|^[cegmlt])(\d{{1,3}})\b(?: ?(?:of|/|sur|von|de(?= \d+$)) ?\d+)?|"
    rf"\b(\d{{1,3}}){ORDINAL_END} ?{_RACE}\b",
    re.IGNORECASE,
)
_TABLE = re.compile(rf"\b(?:{_words_for(ColumnRole.TABLE)}|division|div) (\d\d?|[a-h])\b", re.IGNORECASE)
_MONTHS = "|".join({name[:size] for names in MONTHS for name in names.split() for size in (3, 4, 20)})
_MONTH = rf"(?:{_MONTHS}|[fd]é[vc]\w*|août|març?o|märz?)"
_DATE = re.compile(
    rf"^\d{{5}}$|\b(?:le )?(?:{WEEKDAY})?"
    r"(?:\d{1,4}[-/.]\d\d?(?:[-/.]\d{1,4})?\b\.?(?:[ T]\d\d:[\d:]+)?|"
    rf"\d\d?\S{{0,3}}[ -](?:de )?{_MONTH}\b\.?(?:[ -](?:de )?\d{{2,4}})?|{_MONTH}\.?[ -]\d\d?\w?\w?\b(?:,? \d{{4}})?)",
    re.IGNORECASE,
)
_EDGES = " -–—.:,|()@"


class RaceLabel(NamedTuple):
    number: int | None = None
    name: str = ""
    circuit: str = ""
    date: Cell = EMPTY
    table: str = ""

    def __bool__(self) -> bool:
        return any(self)

    def completed_by(self, other: "RaceLabel") -> "RaceLabel":
        return self._replace(**{name: value for name, value in other._asdict().items() if not getattr(self, name)})

    @property
    def is_surely_a_race(self) -> bool:
        return bool(self.number or self.date or self.circuit or RACE_NAMES.search(fold(self.name)))


NO_LABEL = RaceLabel()


@lru_cache(maxsize=4096)
def label_of(text: str) -> RaceLabel:
    """From `3`, `R3`, `Round 3: Spa`, `3rd race`, `Spa (13 March)` or `Spa, heat B`."""
    text, number, date, table = text[:200], None, EMPTY, ""
    if place := Cell(text).place:
        return RaceLabel(place)
    if match := _TABLE.search(text):
        text, table = text[: match.start()] + text[match.end() :], match[1]
    if match := _NUMBERED.match(text):
        text, number = text[match.end() :], int(match[1] or match[2])
    if (match := _DATE.search(text)) and any(Cell(match[0]).days):
        text, date = text[: match.start()] + text[match.end() :], Cell(match[0])
    if not number and (match := re.match(r"(\d{1,3})[-–—.:) ]+(?=\D*$)", text)):
        text, number = text[match.end() :], int(match[1])
    name = text.strip(_EDGES)
    return RaceLabel(number or None, name + ")" * (name.count("(") > name.count(")")), "", date, table)


def label_of_title(cells: Sequence[Cell]) -> RaceLabel:
    """What a line surely says about the race under it. Any other words may be the club's name."""
    cells = [*dict.fromkeys(cells[:12])]
    first, *rest = cells if len(cells) > 1 else map(Cell, re.split(": ?", cells[0].text, maxsplit=1))
    if first.role in RACE_ROLES and len(rest) % 2 and not rest[0].role:  # Race: Spa, perhaps with more such pairs
        said = RaceLabel(circuit=rest[0].text) if first.role is ColumnRole.CIRCUIT else label_of(rest[0].text)
        said = RaceLabel(date=said.date) if first.role is ColumnRole.DATE else said
        return said.completed_by(label_of_title(rest[1:])) if rest[1:] else said
    if any(rest) and (first.role or first.text.endswith(":")):
        return NO_LABEL
    if len(cells) > 1:
        return reduce(RaceLabel.completed_by, (label_of_title([c]) for c in cells if c.number is None), NO_LABEL)
    numbered = _NUMBERED.search(cells[0].text[:200])
    label = label_of(cells[0].text[numbered.start() if numbered else 0 :])
    is_sure = numbered or label.table or (label.date and not label.name) or RACE_NAMES.search(fold(label.name))
    return label if is_sure else NO_LABEL
