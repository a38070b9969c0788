"""The race that a grid's header names, where it also seems to say what the column holds: Spa Pos, but Park Place."""

import re
from collections.abc import Iterable

from league.sheets.cells import Cell
from league.sheets.roles import RACE_ROLES
from league.sheets.words import HEADERS, IN_PLACE_NAMES, SMALL_WORDS, fold

_WORD = re.compile(r"[^\W_]+")


class RaceNames:
    """A header's word is part of a race's name if all of that race's columns have it, and some other race has not."""

    def __init__(self, heads: Iterable[Cell]) -> None:
        by_race: dict[str, list[set[str]]] = {}
        for head in heads:
            by_race.setdefault(_race_of(head), []).append({*map(fold, _WORD.findall(head.text))})
        used = [set.union(*columns) for columns in by_race.values()]
        everywhere = set.intersection(*used) if used else set()
        self._own = {race: set.intersection(*columns) - everywhere for race, columns in by_race.items()}

    def name_in(self, head: Cell) -> str:
        """As the header spells it."""
        rest = {*map(fold, _WORD.findall(head.heading.rest))}
        own = rest | {word for word in self._own.get(_race_of(head), ()) if _may_name(word)}
        words = [(fold(match[0]), match) for match in _WORD.finditer(head.text)]
        # A small word is the name's only at its start, as in La Source, or inside it. Not so in Points de Spa.
        named = [at for at, (word, _) in enumerate(words) if word in own and not (at and word in SMALL_WORDS)]
        span = words[named[0] : named[-1] + 1] if rest and named else []
        if not (span and rest <= {word for word, _ in span} <= own | SMALL_WORDS):
            return head.heading.rest
        return head.text[span[0][1].start() : span[-1][1].end()]


def _race_of(head: Cell) -> str:
    """The same for each column of one race, and for its bare name."""
    words = fold(head.heading.rest or head.text).split()
    return " ".join(word for word in words if word not in SMALL_WORDS)


def _may_name(word: str) -> bool:
    return word in IN_PLACE_NAMES or word in SMALL_WORDS or (word in HEADERS and HEADERS[word][0] in RACE_ROLES)
