"""Which of the league's drivers or teams a name in a file means. Different names are never merged unasked."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache

from league.names import name_key, tidy
from league.sheets.words import fold
from races.imports.reading.remarks import Source
from races.imports.report import NearMatch

_MOST_COMPARED = 5000  # new names; a league's typing slips are not among more than that
_SHORTEST_WITH_SLIPS = 4

key_of = lru_cache(maxsize=65_536)(name_key)


class Names:
    """The names of one kind. `resolve` gives each its one spelling: the league's, else the file's first."""

    def __init__(self, kind: str, known: Iterable[str], aliases: Mapping[str, str], told: Mapping[str, str]) -> None:
        self.kind = kind
        self.known = {key_of(name): name for name in known}
        self.new: dict[str, str] = {}
        self.sheets: Counter[str] = Counter()  # how many of a workbook's sheets have each name
        self.cells: dict[str, Source] = {}  # where a workbook has a name outside its results
        self.listed: set[str] = set()  # those that have a row each in one list, and so are not each other
        self.learned: dict[str, str] = {}  # aliases for the league to remember
        self._aliases = {key_of(alias): name for alias, name in aliases.items()}
        self.renamed: dict[str, str] = {}  # today's names, by the key of one that they had before
        self.former: dict[str, str] = {}  # those of `renamed` that this file is taken to use
        self._told = {key_of(text): name for text, name in told.items() if name.strip()}

    def told(self, text: str) -> str | None:
        return self._told.get(key_of(text)) if self._told else None

    def find(self, text: str) -> str | None:
        """The name that this text already stands for, if any."""
        key = key_of(text)
        return self.known.get(key) or self.new.get(key) or self._aliases.get(key) or self.former.get(key)

    def today(self, name: str) -> str:
        """What a name that the league once had has become."""
        return self.known.get(key_of(name)) or self._aliases.get(key_of(name)) or self.renamed.get(key_of(name)) or name

    def join(self, text: str, name: str) -> None:
        """From now on this text means that name, and is no name of its own."""
        if self.new.pop(key_of(text), None):
            self.learned[text] = name
        self._told[key_of(text)] = name

    def is_new(self, name: str) -> bool:
        return key_of(name) in self.new

    def meant(self, text: str) -> str:
        """Like `resolve`, but empty for a name that is not there yet."""
        return self.find(self.told(text) or text) or ""

    def resolve(self, text: str) -> str:
        if not text:
            return ""
        meant = self.told(text) or text
        name = self.find(meant) or self.new.setdefault(key_of(meant), tidy(meant))
        if key_of(name) != key_of(text) and self.find(text) is None:
            self.learned[text] = name
        return name

    def near_matches(self, cars_of: Mapping[str, Counter[int]], written: Container[str]) -> list[NearMatch]:
        """New names among those `written` that resemble another. `cars_of` counts each name's cars in each round.

        Two names are plainly two if they have more cars in a round than one can: a driver one, a team as many as any.
        """
        most = max((max(cars.values()) for name, cars in cars_of.items() if name), default=1)
        most = most if self.kind == "team" else 1
        index: dict[str, list[str]] = {}
        matches = []
        new = sorted(self.new.values(), key=lambda name: -self.sheets[name])  # the rarer spelling is the one in doubt
        for name in [*self.known.values(), *new[:_MOST_COMPARED]]:
            if self.is_new(name) and self.told(name) is None and name in written:
                alike = dict.fromkeys(other for form in _looked_for(name) for other in index.get(form, [])[:20])
                cars, others = cars_of.get(name, Counter()), (each for each in alike if not {name, each} <= self.listed)
                candidates = tuple(other for other in others if _could_be_one(cars, cars_of.get(other, {}), most))
                matches += [NearMatch(self.kind, name, candidates[:5])] if candidates else []
            for form in _filed_under(name):
                index.setdefault(form, []).append(name)
        return matches


def _could_be_one(cars: Mapping[int, int], others: Mapping[int, int], most: int) -> bool:
    return all(cars[round_] + others[round_] <= most for round_ in cars.keys() & others.keys())


def _filed_under(name: str) -> set[str]:
    return {*_slips(name), f"whole {fold(name)}", *(f"short {form}" for form in _short_forms(name))}


def _looked_for(name: str) -> list[str]:
    return [*_slips(name), f"short {fold(name)}", *(f"whole {form}" for form in _short_forms(name))]


def _slips(name: str) -> Iterator[str]:
    """Two names share one of these if they differ in accents, in the order of words, or by one slip of a finger."""
    words = fold(name).split()
    letters = "".join(words)
    yield " ".join(sorted(words))
    yield letters
    if len(letters) >= _SHORTEST_WITH_SLIPS:
        yield from (letters[:at] + letters[at + 1 :] for at, char in enumerate(letters) if not char.isdigit())


def _short_forms(name: str) -> list[str]:
    """For Ana Lima: Ana, Lima, A. Lima and Ana L. For zoe77: zoe."""
    words = fold(name).split()
    if len(words) < 2:
        return re.findall(r"^(\D{3,})\d+$", fold(name))
    first, last = words[0], words[-1]
    return [first, last, f"{first[0]} {last}", f"{first} {last[0]}"] if not last.isdigit() else []
