"""Which round of the season each of a file's races is."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, product

from races.imports.reading.findings import Findings
from races.imports.reading.rows import FileRound, Layout, Reading
from races.imports.reading.words import fold
from rules.championship.settings import MAX_ROUNDS

_MOST_RACES = 2 * MAX_ROUNDS  # that are worth listing one by one
_TOO_MANY_FOR_CHANCE = 6  # cars, to finish two races in the same order


@dataclass(frozen=True, slots=True)
class KnownRound:
    """A round that is on the calendar already. `places` and `teams` are by driver, if it has been played."""

    number: int
    name: str = ""
    circuit: str = ""
    date: datetime.date | None = None
    cancelled: bool = False
    places: dict[str, int | None] = field(default_factory=dict)
    teams: dict[str, str] = field(default_factory=dict)

    def is_called(self, race: FileRound) -> bool:
        return bool({fold(self.name), fold(self.circuit)} & {fold(race.name), fold(race.circuit)} - {""})

    def could_be(self, race: FileRound) -> bool:
        same_name = self.is_called(race) or not (race.title and (self.name or self.circuit))
        return same_name and (not (self.date and race.date) or self.date == race.date)

    def holds(self, race: FileRound) -> bool:
        """Whether this very result is recorded here."""
        same_field = self.places.keys() == {row.driver for row in race.rows}
        if not same_field:
            return False
        # Points are not yet places, but they are in the same order.
        scorers = sorted(
            (row for row in race.rows if row.status is None and row.points), key=lambda row: -(row.points or 0)
        )
        order = [self.places[row.driver] or 0 for row in scorers]
        placed = (row for row in race.rows if row.status is not None)
        return all(order) and order == sorted(order) and all(self.places[row.driver] == row.place for row in placed)


def number_rounds(reading: Reading, calendar: Sequence[KnownRound], asked: int | None) -> None:
    """Give every race a number. None without a number replaces a result, unless name and date say it is that race."""
    races, findings = reading.rounds, reading.findings
    if len(races) > _MOST_RACES:
        findings.refuse(f"The file holds {len(races):,} races, and a season has at most {MAX_ROUNDS} (max_races).")
        reading.rounds = []
    elif asked is not None:
        reading.rounds = _the_round_asked_for(races, asked, findings)
    elif reading.layout in (Layout.SINGLE_RACE, Layout.ORDER) and races and races[0].number is None:
        _place_single_race(races[0], calendar, findings)
    else:
        while races and not races[-1].rows:  # columns kept ready for races still to come
            races.pop()
        _place_by_name(races, calendar, findings)
    seen: set[int | None] = set()
    for race in reading.rounds:
        if race.number in seen:
            findings.refuse(f"The file gives round {race.number} twice.", race.line)
        seen.add(race.number)
    reading.rounds.sort(key=lambda race: race.number or 0)


def _the_round_asked_for(races: list[FileRound], asked: int, findings: Findings) -> list[FileRound]:
    played = [race for race in races if race.rows]
    if len(played) == 1 and played[0].number in (None, asked):
        played[0].number = asked
        return played
    if len(played) == 1:
        findings.refuse(f"The file says round {played[0].number}, but --round says {asked}.", played[0].line)
    elif played:
        findings.refuse(f"--round is for a single race, and the file holds {len(played)}. Leave it out.")
    return []


def _free_numbers(calendar: Sequence[KnownRound]) -> Iterator[int]:
    yield from (known.number for known in calendar if not known.places and not known.cancelled)
    yield from count(max((known.number for known in calendar), default=0) + 1)


def _place_single_race(race: FileRound, calendar: Sequence[KnownRound], findings: Findings) -> None:
    free = next(_free_numbers(calendar))
    same = next((known for known in reversed(calendar) if known.could_be(race) and known.holds(race)), None)
    race.number = same.number if same else free
    if same:
        findings.warn(f"Round {same.number} has this very result. If it is a new race, give --round {free}.")
    planned = next((known for known in calendar if known.number == race.number), None)
    if planned and race.title and (planned.name or planned.circuit) and not planned.is_called(race):
        findings.warn(
            f"The file says {race.title}, but the next unplayed round, {free}, is {planned.name or planned.circuit}. "
            "Give --round N to put it elsewhere."
        )
        race.name = race.circuit = ""


def _place_by_name(races: list[FileRound], calendar: Sequence[KnownRound], findings: Findings) -> None:
    unnumbered = [race for race in races if race.number is None]
    if all(race.date for race in unnumbered):
        unnumbered.sort(key=lambda race: race.date or datetime.date.min)
    taken = {race.number for race in races}
    for is_same, race in product((_is_named_so, _has_this_result), unnumbered):
        open_rounds = (known for known in calendar if known.number not in taken)
        race.number = race.number or next((known.number for known in open_rounds if is_same(known, race)), None)
        taken.add(race.number)
    if races and taken == {None} and any(known.places for known in calendar):
        findings.warn("The file numbers no round and names none of the season's, so its races go to unplayed rounds.")
    free = (number for number in _free_numbers(calendar) if number not in taken)
    for race in unnumbered:
        race.number = race.number or next(free)


def _is_named_so(known: KnownRound, race: FileRound) -> bool:
    named = known.is_called(race) or (race.date is not None and known.date == race.date)
    return named and (not known.places or known.could_be(race))


def _has_this_result(known: KnownRound, race: FileRound) -> bool:
    """So a race whose name or date was put right in the file is not counted twice."""
    plausible = known.is_called(race) or known.could_be(race) or len(race.rows) >= _TOO_MANY_FOR_CHANCE
    return plausible and bool(race.rows) and known.holds(race)
