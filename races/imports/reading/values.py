"""One cell's text as a number, a place or a race's label."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from races.imports.reading.choices import Choices
from races.imports.reading.findings import Findings, Question
from races.imports.reading.words import ABSENT, MEANINGS, fold, is_retirement_reason, status_meaning
from rules.championship.terms import Status

LARGEST = 9999  # of any place, lap count or round

_NUMBER = re.compile(r"[-+]?\d{1,9}([.,]\d{1,17})?(e[-+]?\d)?", re.ASCII)
PLACE_WORD = r"(?:place|lugar|platz|posto|puesto)"
_ORDINAL_END = r"(?:\.|\.?[oa°]|st|nd|rd|th|e|\.?er|ere|ère|re|eme|ème|nde?|[rdtmvn][oa])"
_ORDINAL = re.compile(rf"p\.? ?(\d{{1,4}})|(\d{{1,4}}) ?{_ORDINAL_END}(?: {PLACE_WORD})?", re.ASCII)
_PLACE_AND_POINTS = re.compile(r"(P?\d\S*?) ?\((\d+(?:[.,]\d+)?)(?: ?pts?)?\)", re.IGNORECASE)
_POLE_OR_FASTEST_LAP = re.compile(r"(?:(?<=\d)|(?<=Ret))(PF?|FL?)$")
_MARKS = " *†‡"
_ROUND_WORD = r"r|rd|rnd|round|race|gp|manche|course|etapa|rodada|ronda|corrida|prova|runde|lauf|rennen|gara|carrera"
_ROUND_LABEL = re.compile(
    rf"(?:(?:{_ROUND_WORD})[ .:]*(?:#|n[o°º]\.?)? ?|#)(\d{{1,3}})\b[-–—.:,) ]*(.*)|(\d{{1,3}})(?:$|[-–—.:) ]+(\D*))",
    re.IGNORECASE,
)
NTH_ROUND = re.compile(rf"(\d{{1,3}})(?:{_ORDINAL_END}|\.?[ªº]) ?(?:{_ROUND_WORD})(?: ?[-–—:,] ?(.*))?", re.IGNORECASE)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text.replace("½", ".5")).casefold().replace("−", "-").strip(_MARKS)


@lru_cache(maxsize=4096)
def number(text: str) -> Fraction | None:
    """Exact, with a decimal point or comma."""
    plain = re.sub(r"(?<=e[-+])0(?=\d)", "", _plain(text))
    plain = f"0{plain}" if plain.startswith((".", ",")) else plain
    return Fraction(plain.replace(",", ".")) if _NUMBER.fullmatch(plain) else None


def points(text: str) -> Fraction | None:
    """Also a dropped score, `(4)`, a net total beside its gross, `87 (105)`, and `10 pts`."""
    return number(re.sub(r"(?i)(?<=\d) ?(\(.*\)|pts?\.?)$", "", text).strip("()[]"))


@lru_cache(maxsize=4096)
def whole(text: str) -> int | None:
    value = number(text)
    return int(value) if value is not None and value.denominator == 1 and 0 <= value <= LARGEST else None


@lru_cache(maxsize=4096)
def place(text: str) -> int | None:
    """From 1, 1., 1st, 1er, 1º, 1ro, 1st place or P1."""
    match = _ORDINAL.fullmatch(_plain(text))
    return int(match[1] or match[2]) if match else whole(text)


def unmarked(text: str) -> str:
    """Without the P and F that mark pole and the fastest lap."""
    return _POLE_OR_FASTEST_LAP.sub("", text)


def place_and_points(text: str) -> tuple[str, Fraction | None]:
    """The two halves of `1st (10)`. Any other text is all place."""
    match = _PLACE_AND_POINTS.fullmatch(text)
    return (match[1], points(match[2])) if match else (text, None)


@lru_cache(maxsize=4096)
def round_label(text: str) -> tuple[int | None, str]:
    """The round's number and the race's name, from `3`, `R3`, `Round 3: Spa`, `3rd race` or `Spa`."""
    if (count := place(text)) is not None:
        return count, ""
    if match := NTH_ROUND.fullmatch(text):
        return int(match[1]), match[2] or ""
    match = _ROUND_LABEL.fullmatch(text)
    return (int(match[1] or match[3]), match[2] or match[4] or "") if match else (None, text)


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a result cell says. `meaning` is a key of `MEANINGS`, or empty for a bare place or a blank."""

    place: int | None = None
    meaning: str = ""
    reason: str = ""


class Outcomes:
    """Reads result cells with the league's own status words, and asks about those that nobody knows."""

    def __init__(self, choices: Choices, findings: Findings) -> None:
        self._taught = {self._key(word): meaning for word, meaning in choices.statuses.items()}
        self._findings = findings
        self._seen: dict[str, Outcome | None] = {}

    def peek(self, text: str) -> Outcome | None:
        if text not in self._seen:
            self._seen[text] = self._parse(text)
        return self._seen[text]

    def read(self, text: str, line: int, column: str) -> Outcome | None:
        outcome = self.peek(text)
        if outcome is not None:
            return outcome
        if place(text) == 0:
            self._findings.refuse("A place of 0 means different things in different leagues.", line, column, text)
            self._ask("0", "Is a place of 0 a retirement or an absence?")
        elif number(text) is not None:
            self._findings.refuse(f"A place is a whole number from 1 to {LARGEST}.", line, column, text)
        else:
            self._findings.refuse("Neither a place nor a known status word.", line, column, text)
            self._ask(text, f'What does "{text[:80]}" mean?')
        return None

    def _ask(self, word: str, text: str) -> None:
        options = tuple((key, label) for key, label in MEANINGS.items())
        flag = f'--status "{word[:80]}={Status.RETIRED}" (or {ABSENT}, {Status.DISQUALIFIED}, ...)'
        self._findings.ask(Question(f"statuses:{self._key(word)}", text, flag, options))

    @staticmethod
    def _key(word: str) -> str:
        return fold(word) if number(word) is None else str(number(word))

    def _meaning(self, text: str) -> str | None:
        return self._taught.get(self._key(text)) or status_meaning(text)

    def _parse(self, text: str) -> Outcome | None:
        if not text:
            return Outcome()
        if meaning := self._meaning(text):
            return Outcome(None, meaning, text if is_retirement_reason(text) else "")
        if (count := place(text.strip("()[]"))) is not None:
            return Outcome(count) if count else None
        # Two things in one cell: "7 (DNF)", "DNF 7" or "DNF (engine)".
        first, rest = [*re.split(r"[ /(:]+", text.rstrip(")"), maxsplit=1), ""][:2]
        if place(first) and (meaning := self._meaning(rest)):
            return Outcome(place(first), meaning)
        if (meaning := self._meaning(first)) and meaning != ABSENT and "=" not in rest:
            return Outcome(None, meaning, rest)
        return None
