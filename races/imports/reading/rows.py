"""What a file holds once it is read, whatever its layout."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from races.imports.reading.findings import Findings
from races.imports.reading.values import Outcome
from races.imports.reading.words import ABSENT, Role
from rules.championship.points import Points
from rules.championship.terms import Cause, Status, Term

# What the places of a round pay, given the round's number and how many cars started.
Payout = Callable[[int, int], Sequence[Points]]


class Layout(Term):
    LONG = "long", "A row for each car in each race"
    WIDE_PLACES = "wide-places", "A row for each driver, with places"
    WIDE_POINTS = "wide-points", "A row for each driver, with points"
    TURNED_PLACES = "turned-places", "A row for each race, with places"
    TURNED_POINTS = "turned-points", "A row for each race, with points"
    NAMES = "names", "A grid of races and places, with names"
    SINGLE_RACE = "single-race", "A single race"
    ORDER = "order", "A finishing order"
    WORKBOOK = "workbook", "A season exported from Pitwall"


@dataclass(slots=True)
class Column:
    index: int
    header: str
    role: Role
    sample: str = ""
    chosen: bool = False  # by the organiser, so never second-guessed
    more_headers: tuple[str, ...] = ()  # from the other lines of a header that has several
    line: int | None = None  # that it is in the file, where the grid has been turned

    @property
    def letter(self) -> str:
        high, low = divmod(self.index, 26)
        return (chr(64 + high) if high else "") + chr(65 + low)

    @property
    def label(self) -> str:
        return self.header or self.letter


@dataclass(slots=True)
class Row:
    """One car in one race. With no status yet, its place is still to be worked out from its points."""

    line: int
    driver: str
    team: str = ""
    player: str = ""
    number: str = ""
    status: Status | None = None
    place: int | None = None
    column: str = ""  # where the result stood, and what it said
    text: str = ""
    table: int = 1
    grid: int | None = None
    laps: int | None = None
    reason: str = ""
    cause: Cause | None = None
    out_order: int | None = None
    stands_in_for: str = ""
    own_team: str = ""
    places_dropped: int = 0
    penalty_reason: str = ""
    points: Fraction | None = None

    def take(self, outcome: Outcome) -> bool:
        """Set place and status. False if the driver was absent."""
        if outcome.meaning == ABSENT or not (outcome.place or outcome.meaning):
            return False
        status = Status(outcome.meaning or Status.FINISHED)
        self.reason = self.reason or outcome.reason
        if outcome.place and status in (Status.RETIRED, Status.UNPLACED):
            # A numbered place is a classified finisher, whatever stands beside it.
            self.reason = self.reason or (status.code if status is Status.RETIRED else "")
            status = Status.FINISHED
        if status is Status.FINISHED and not outcome.place:
            status = Status.UNPLACED
        self.status = status
        self.place = outcome.place if status in (Status.FINISHED, Status.DISQUALIFIED) else None
        return True


@dataclass(slots=True)
class FileRound:
    """A round as the file gives it. `number` is None where the file gives none."""

    line: int
    number: int | None = None
    name: str = ""
    circuit: str = ""
    date: datetime.date | None = None
    rows: list[Row] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.name or self.circuit


@dataclass(frozen=True, slots=True)
class Total:
    """A season total that the file claims for a driver or, with no driver, for a team."""

    line: int
    column: str
    text: str
    points: Fraction
    driver: str = ""
    team: str = ""


@dataclass(slots=True)
class Reading:
    findings: Findings
    layout: Layout | None = None
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)
    encoding: str = ""
    separator: str = ""
    header_line: int | None = None
    columns: list[Column] = field(default_factory=list)
    rounds: list[FileRound] = field(default_factory=list)
    entrants: list[Row] = field(default_factory=list)  # listed, but in no race
    totals: list[Total] = field(default_factory=list)

    def rows(self) -> Iterator[Row]:
        for race in self.rounds:
            yield from race.rows
        yield from self.entrants

    def label(self, role: Role) -> str:
        """The header to name in a message about this role."""
        return next((column.label for column in self.columns if column.role is role), role.value)
