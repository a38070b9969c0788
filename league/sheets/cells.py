"""One cell's text, classified once: as a number, a place, a status, a date, a header or a name."""

import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property

from league.sheets.dates import BothWays, dates_in, days_in
from league.sheets.headings import Heading, heading_of
from league.sheets.roles import ColumnRole
from league.sheets.words import ABSENT, LAPS_DOWN, RETIREMENT_REASONS, SPELT_PLACES, STATUSES, fold
from rules.championship.terms import Status

LARGEST = 9999  # of any place, lap count or round

PLACE_WORD = r"(?:place|lugar|platz|posto|puesto)"
ORDINAL_END = r"(?:\.|\.?[oa°ºª]|st|nd|rd|th|e|de|ste|\.?er|ere|ère|re|eme|ème|nde?|[rdtmvn][oa])"
_NUMBER = re.compile(r"[-+]?\d{1,9}([.,]\d{1,17})?(e[-+]?\d)?", re.ASCII)
_ORDINAL = re.compile(rf"(?:p\.? ?|[=t])(\d{{1,4}})|(\d{{1,4}}) ?(?:=|{ORDINAL_END})(?: {PLACE_WORD})?", re.ASCII)
_FOOTNOTE = re.compile(r"(?<=\S)(\[\w{1,3}\]|[ *†‡¹²³⁴-⁹])+$")
_POLE_OR_FASTEST_LAP = re.compile(
    r"(.*?(?:\d(?:er?|[º°])?|st|nd|rd|th|Ret|Abd|DNF|DSQ|DNS|NC)) ?\(?((?:(?:PP?|FL?|pole)[ ,/]?)+|p)\)?"
)
_TWO_THINGS = re.compile(r"(.+?)(?: ?[(/:] ?| - |(?<=\d)-(?=[A-Z])| )(.+?)\)?")
_UNIT = re.compile(r"(?<=\d)\s?(pts?|points?|pontos?|pkt)\.?(?=\)?$)", re.IGNORECASE)
_ERROR = re.compile(r"#(N/A|NV|N/D|ERROR!?|[¡¿]?[A-Z][A-Z/0_]+[!?])|Err:\d{3}")
_NOT_IN_A_NAME = re.compile(r'[<>{}\ufffd]|://|": |^[%\[]|( \d+){2}$|^[-+\d:.,/ ]+s?$')


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text.replace("½", ".5")).casefold().replace("−", "-").strip()


def _number(text: str) -> Fraction | None:
    plain = re.sub(r"(?<=e[-+])0(?=\d)", "", _plain(text))
    plain = f"0{plain}" if plain.startswith((".", ",")) else plain
    return Fraction(plain.replace(",", ".")) if _NUMBER.fullmatch(plain) else None


def status_key(word: str) -> str:
    """The same for every spelling of a status word that a league has taught."""
    return fold(word) if _number(word) is None else str(_number(word))


class Cell:
    """What one cell's text may mean.

    `number` is the cell as a bare number, `place` as a place, and `points` those written beside a place.
    `meaning` is a key of `MEANINGS`. `taught` holds the league's own status words, by `status_key`.
    """

    number: Fraction | None = None
    whole: int | None = None
    place: int | None = None
    points: Fraction | None = None
    meaning = reason = ""
    pole = only_reason = False

    def __init__(self, text: str, taught: Mapping[str, str] | None = None) -> None:
        self.text, self.word = text, fold(text[:400])
        self.is_error = bool(_ERROR.fullmatch(text))
        if text and len(text) < 200 and not self.is_error:
            self._classify(_UNIT.sub("", _FOOTNOTE.sub("", text)), taught or {})
        self.is_result = bool(self.place or self.meaning) or self.number is not None

    @property
    def figure(self) -> Fraction | int:
        """The number or the place, else 0."""
        return self.number or self.place or 0

    @property
    def is_status(self) -> bool:
        """Whether it says that a car took part and did not simply finish."""
        return self.meaning not in ("", ABSENT, Status.FINISHED)

    def __bool__(self) -> bool:
        return bool(self.text)

    def _classify(self, text: str, taught: Mapping[str, str]) -> None:
        if marked := _POLE_OR_FASTEST_LAP.fullmatch(text):
            text, self.pole = marked[1], "p" in marked[2].lower()
        if self._take(text, taught) or not (two := _TWO_THINGS.fullmatch(text)) or len(text.split()) > 8:
            return
        first, second = Cell(two[1], taught), Cell(two[2], taught)
        if first.meaning and first.meaning != ABSENT and "=" not in text:  # DNF (engine), DNF 7
            self.meaning, self.number = first.meaning, second.number
            self.only_reason = first.only_reason or self.word.startswith("out of ")
            self.reason = text if self.only_reason else "" if second.is_result and not second.only_reason else two[2]
        elif first.is_result and second.meaning:  # 7 (DNF)
            self.number, self.place = first.number, first.place
            self.meaning, self.reason, self.only_reason = second.meaning, second.reason, second.only_reason
        elif first.is_result and second.is_result and text.endswith(")"):  # 1 (10), 10 (1st), or net (gross)
            place, paid = (first, second) if second.number is not None else (second, first)
            self.number, self.place, self.points = first.number, place.place, paid.number
        self.pole |= first.pole

    def _take(self, text: str, taught: Mapping[str, str]) -> bool:
        """Whether the text is one thing: a number, a place or a status."""
        word, bare = fold(text), text.strip("()[]")
        self.number = _number(bare)
        self.meaning = (
            (taught and taught.get(status_key(text))) or STATUSES.get(word) or (ABSENT if text == "\\N" else "")
        )
        if not self.meaning and word in RETIREMENT_REASONS:
            self.meaning, self.reason, self.only_reason = Status.RETIRED, text, True
        elif not self.meaning and LAPS_DOWN.fullmatch(word):
            self.meaning = Status.FINISHED
        elif self.meaning:
            self.number = None
        elif match := _ORDINAL.fullmatch(_plain(bare)):
            self.place = int(match[1] or match[2]) or None
        elif self.number is not None and self.number.denominator == 1 and 0 <= self.number <= LARGEST:
            self.whole = int(self.number)
            self.place = self.whole or None
        return bool(self.meaning or self.place) or self.number is not None

    @cached_property
    def dates(self) -> BothWays:
        return dates_in(self.text)

    @cached_property
    def days(self) -> BothWays:
        """The date, in a leap year if it has none of its own."""
        return self.dates if any(self.dates) else days_in(self.text)

    @cached_property
    def heading(self) -> Heading:
        return heading_of(self.text[:100])

    @cached_property
    def role(self) -> ColumnRole | None:
        """What the cell names as a header, if it says nothing else."""
        return None if self.heading.rest else self.heading.role

    @cached_property
    def spelt_place(self) -> int | None:
        """The place, or 1 for Winner."""
        return self.place or next((place for place, words in enumerate(SPELT_PLACES, 1) if self.word in words), None)

    @cached_property
    def is_name(self) -> bool:
        """Whether it could name someone. Initials such as AB spell a status, and still could."""
        if self.place or self.is_error or any(self.dates) or _NOT_IN_A_NAME.search(self.text):
            return False
        return self.number is None and len(self.text.split()) <= 6 and any(map(str.isalnum, self.text))


EMPTY = Cell("")


class Classifier(dict[str, Cell]):
    """The cell for each text, so that a text is classified once however often a file has it."""

    def __init__(self, statuses: Mapping[str, str]) -> None:
        super().__init__({"": EMPTY})
        self._taught = {status_key(word): meaning for word, meaning in statuses.items()}

    def __missing__(self, text: str) -> Cell:
        return self.setdefault(text, Cell(text, self._taught))
