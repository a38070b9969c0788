"""What a file holds once it is read, whatever its layout."""

import datetime
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from races.imports.reading.remarks import Source
from rules.championship.terms import Cause, Status


@dataclass(slots=True)
class FileResult:
    """One car in one race. With no status yet, `place_by_points` is still to work it out from the points.

    `stated` names the details that the file has a cell for, even an empty one. It is silent on all others.
    """

    source: Source  # of the place, the status or the points
    driver: str
    team: str = ""
    player: str = ""
    number: str = ""
    status: Status | None = None
    place: int | None = None
    table: int = 1
    grid: int | None = None  # 1 for a pole mark
    laps: int | None = None
    reason: str = ""
    cause: Cause | None = None
    out_order: int | None = None
    stands_in_for: str = ""
    own_team: str = ""
    places_dropped: int = 0
    penalty_reason: str = ""
    points: Fraction | None = None  # the file's own for this race, without any adjustment
    points_source: Source | None = None
    stated: frozenset[str] = frozenset()

    def also_states(self, names: Set[str]) -> None:
        self.stated = _shared(self.stated | names)


@lru_cache(maxsize=256)
def _shared(names: frozenset[str]) -> frozenset[str]:
    """One set for all the results that state the same. A set of its own would double a result's size."""
    return names


@dataclass(slots=True)
class FileRound:
    """A round as the file gives it. One with no results is still to come, or was not run."""

    source: Source
    number: int | None = None
    name: str = ""
    circuit: str = ""
    date: datetime.date | None = None
    month_and_day: tuple[int, int] | None = None  # of a date with no year
    marks_pole: bool = False  # so a car whose grid place is not 1 did not start from pole
    results: list[FileResult] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.name or self.circuit


@dataclass(frozen=True, slots=True)
class FileTotal:
    """A season total that the file claims for a driver or, with no driver, for a team."""

    source: Source
    points: Fraction
    driver: str = ""
    team: str = ""


@dataclass(frozen=True, slots=True)
class FileAdjustment:
    """A cell of a bonus or penalty column, signed. `reason` is the column's header."""

    source: Source
    points: Fraction
    reason: str
    driver: str
    team: str = ""
    round: FileRound | None = field(default=None, compare=False)


@dataclass(slots=True)
class FileSeason:
    """One season as a file gives it. `name` is the file's own, such as 2024 from a tab called Saison 2024, or empty."""

    name: str = ""
    rounds: list[FileRound] = field(default_factory=list)  # in the file's order
    entrants: list[FileResult] = field(default_factory=list)  # listed, but in no race
    totals: list[FileTotal] = field(default_factory=list)
    adjustments: list[FileAdjustment] = field(default_factory=list)
    adjustment_reasons: set[str] = field(default_factory=set)  # of every such column, even an empty one

    def results(self) -> Iterator[FileResult]:
        for race in self.rounds:
            yield from race.results
