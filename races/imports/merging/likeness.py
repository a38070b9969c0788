"""How alike a race in a file and a round on the calendar are, by name, by date and by result."""

import re
from difflib import SequenceMatcher
from enum import Enum, auto
from functools import cached_property

from league.sheets.words import fold
from league.track_names import spellings
from races.imports.merging.baseline import KnownRound, heading_of
from races.imports.merging.cars import Cars
from races.imports.reading.contents import FileRound

TOO_MANY_FOR_CHANCE = 6  # cars, to finish two races in the same order
_NEAR = 0.8


class Likeness(Enum):
    SAME = auto()
    NEAR = auto()
    OTHER = auto()
    UNKNOWN = auto()  # one of the two has nothing to compare


class Pairing:
    """A race beside a round. The round counts both as it stands and as the last import gave it."""

    def __init__(self, race: FileRound, known: KnownRound) -> None:
        self.race, self.known = race, known

    @cached_property
    def name(self) -> Likeness:
        round_, heading = self.known.round, self.known.heading
        titles = (round_.name, round_.circuit, heading.get("name"), heading.get("circuit"))
        ours = {fold(each) for title in titles if title for each in spellings(title)}
        theirs = {fold(each) for each in (self.race.name, self.race.circuit) if each}
        if not (ours and theirs):
            return Likeness.UNKNOWN
        if ours & theirs:
            # Two races at one circuit are told apart by their names.
            names = {fold(each) for each in (round_.name, heading.get("name")) if each}
            return Likeness.NEAR if names and self.race.name and fold(self.race.name) not in ours else Likeness.SAME
        return Likeness.NEAR if any(are_near(one, other) for one in ours for other in theirs) else Likeness.OTHER

    @cached_property
    def date(self) -> Likeness:
        theirs = heading_of(self.race).get("date")
        ours = [str(each) for each in (self.known.round.date, self.known.heading.get("date")) if each]
        if not (ours and theirs):
            return Likeness.UNKNOWN
        same = any(each.endswith(theirs.removeprefix("-")) or theirs.endswith(each.removeprefix("-")) for each in ours)
        return Likeness.SAME if same else Likeness.OTHER

    @cached_property
    def result(self) -> Likeness:
        """Near if at least half of the places are the same."""
        orders = [cars for cars in (self.known.stored, self.known.brought) if cars]
        if not (orders and self.race.results):
            return Likeness.UNKNOWN
        agreement = max(share_alike(self.race, cars) for cars in orders)
        return Likeness.SAME if agreement == 1 else Likeness.NEAR if agreement >= 0.5 else Likeness.OTHER

    @property
    def played(self) -> bool:
        return bool(self.known.stored or self.known.brought)

    @property
    def contradicts(self) -> bool:
        return Likeness.OTHER in (self.name, self.date)

    @property
    def named_or_dated(self) -> bool:
        return Likeness.SAME in (self.name, self.date) and not self.contradicts

    @property
    def resembles(self) -> bool:
        return self.result in (Likeness.SAME, Likeness.NEAR)

    @property
    def same_beyond_chance(self) -> bool:
        return len(self.race.results) >= TOO_MANY_FOR_CHANCE and self.result is Likeness.SAME


def are_near(one: str, other: str) -> bool:
    """For folded names: Monaco and Monaco GP, or a slip of the finger, but never Spa 1 and Spa 2."""
    if re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return False
    words, others = set(one.split()), set(other.split())
    if words <= others or others <= words:
        return True
    # Without the words that they share, such as Grand Prix.
    matcher = SequenceMatcher(None, "".join(sorted(words - others)), "".join(sorted(others - words)))
    return one.replace(" ", "") == other.replace(" ", "") or (matcher.quick_ratio() >= _NEAR <= matcher.ratio())


def share_alike(race: FileRound, cars: Cars) -> float:
    """How much of the two fields ended alike. Points are not yet places, but they come in the same order."""
    scorers = sorted(
        (each for each in race.results if each.status is None and each.points),
        key=lambda each: (each.table, -(each.points or 0)),
    )
    turn: dict[int, int] = {}
    places = {}
    for each in scorers:
        places[each.driver] = turn[each.table] = turn.get(each.table, 0) + 1
    alike = 0
    for each in race.results:
        if car := cars.get(each.driver):
            place = car["ending"].place
            scoreless = each.status is None and not each.points and not 0 < (place or 0) <= turn.get(each.table, 0)
            alike += scoreless or place == places.get(each.driver, each.place)
    return alike / max(len(race.results), len(cars))
