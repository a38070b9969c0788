"""What happened, as the rules need to know it. Drivers, teams and seasons are plain ids."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from rules.championship.accidents import Harm
from rules.championship.points import Points
from rules.championship.ruleset import RuleSet
from rules.championship.terms import NON_STARTERS, Game, OptionalRule, PointKind, Role, Session, Status, VoteKind

_CARS = attrgetter("cars")


class Car(NamedTuple):
    """One car's race as it ended on the track. Penalties are noted here and applied by `classify`."""

    driver: int
    team: int | None
    status: Status
    place: int | None = None
    grid: int | None = None
    laps: int | None = None
    out_order: int | None = None  # 1 is the first to drop out
    places_dropped: int = 0
    disqualified: bool = False
    stands_in_for: int | None = None
    own_team: int | None = None  # a stand-in's team, where `team` is the absentee's
    reason: str = ""

    @property
    def started(self) -> bool:
        return self.status not in NON_STARTERS


class Entry(NamedTuple):
    driver: int
    team: int | None
    role: Role = Role.REGULAR
    ranked: bool = True
    replaces: int | None = None  # the driver whose career ended to make room for this one
    leaves_after: int | None = None  # the driver's last round; 0 is before the first
    joins_after: int | None = None  # the last round of the leaver whose seat this driver takes


class Adjustment(NamedTuple):
    points: Points
    driver: int | None = None
    team: int | None = None
    round: int | None = None  # counts once this round is past; None counts from the start
    reason: str = ""


class Spend(NamedTuple):
    """One point. A Team Point names the car by its driver."""

    kind: PointKind
    driver: int
    team: int | None = None


class Accident(NamedTuple):
    driver: int
    session: Session
    harm: Harm


class Vote(NamedTuple):
    """One driver's vote, with `ayes` 1 or 0, or a show of hands, with no driver; or what a leaving did."""

    rule: OptionalRule
    driver: int | None
    ayes: int
    electorate: int
    after_round: int | None = None
    kind: VoteKind = VoteKind.CAST


class Opening(NamedTuple):
    """What a driver (in points) or a team (in wins) brings to a season, in place of what earlier seasons say."""

    two_years_ago: Points = 0
    last_year: Points = 0
    spent: int = 0
    owed: Points = 0  # the shortfall of an unfunded spend
    last_rank: int | None = None
    injured: bool = False

    @property
    def replaces_record(self) -> bool:
        """False for a place, an injury or a spend alone, which are added to what earlier seasons say."""
        return bool(self.two_years_ago or self.last_year or self.owed)


@dataclass(slots=True)
class RaceFacts:
    table: int = 1
    cars: list[Car] = field(default_factory=list)
    spends: list[Spend] = field(default_factory=list)
    accidents: list[Accident] = field(default_factory=list)


@dataclass(slots=True)
class RoundFacts:
    """A round and its races. A cancelled one keeps its place in the calendar, and has none."""

    number: int
    races: list[RaceFacts] = field(default_factory=list)
    cancelled: bool = False

    @property
    def played(self) -> bool:
        return any(map(_CARS, self.races))

    @property
    def complete(self) -> bool:
        return self.played and all(race.cars for race in self.races)


@dataclass(slots=True)
class SeasonFacts:
    """All that is recorded of one season."""

    rules: RuleSet = field(default_factory=RuleSet)
    rounds: list[RoundFacts] = field(default_factory=list)  # in the order they are run
    entries: Sequence[Entry] = ()
    adjustments: Sequence[Adjustment] = ()
    votes: Sequence[Vote] = ()  # oldest first
    driver_openings: Mapping[int, Opening] = field(default_factory=dict)
    team_openings: Mapping[int, Opening] = field(default_factory=dict)
    id: int = 0
    game: Game = Game.FORMULE_DE

    def before(self, number: int | None) -> list[RoundFacts]:
        """The rounds run ahead of round `number`: all of them if it is not on the calendar."""
        numbers = [each.number for each in self.rounds]
        return self.rounds[: numbers.index(number)] if number in numbers else self.rounds

    def through(self, number: int | None) -> list[RoundFacts]:
        """Round `number` and those run ahead of it. None is the whole season, and 0 is none of it."""
        if number is None:
            return self.rounds
        if self.round(number) is None:
            return [each for each in self.rounds if each.number < number]
        return self.rounds[: len(self.before(number)) + 1]

    def round(self, number: int | None) -> RoundFacts | None:
        return next((each for each in self.rounds if each.number == number), None)

    def is_after(self, number: int | None, earlier: int) -> bool:
        """Whether round `number` is run after round `earlier`. None is a round beyond the calendar."""
        return all(each.number != number for each in self.through(earlier))

    def left_before(self, number: int | None) -> dict[int, int]:
        """The drivers who have left by round `number`, each with their last round."""
        leavers = {each.driver: each.leaves_after for each in self.entries if each.leaves_after is not None}
        return {driver: last for driver, last in leavers.items() if self.is_after(number, last)}

    def entries_for(self, number: int | None) -> list[Entry]:
        """The field of round `number`: without leavers, and with a replacement as an alternate until their turn."""
        left = self.left_before(number)
        return [
            entry._replace(role=Role.ALTERNATE)
            if entry.role is Role.REGULAR and entry.joins_after and not self.is_after(number, entry.joins_after)
            else entry
            for entry in self.entries
            if entry.driver not in left
        ]

    @property
    def leavers(self) -> frozenset[int]:
        """Those who have left, and have no round still to run."""
        to_run = [each.number for each in self.rounds if not each.cancelled and not each.complete]
        return frozenset(self.left_before(to_run[0] if to_run else None))

    @property
    def guests(self) -> frozenset[int]:
        return frozenset(entry.driver for entry in self.entries if entry.role is Role.GUEST)


def year_before(seasons: Sequence[SeasonFacts]) -> SeasonFacts | None:
    """The season that is "last year" to the last of these: the latest earlier one in the same game."""
    return next((each for each in reversed(seasons[:-1]) if each.game is seasons[-1].game), None)
