"""The championship's vocabulary. The values are stored and exported, so they never change."""

from enum import StrEnum

from rules.messages import Message


class Term(StrEnum):
    """A stored value with a label for people."""

    label: str

    def __new__(cls, value: str, label: str = "") -> "Term":
        member = str.__new__(cls, value)
        member._value_ = value
        member.label = label
        return member

    @property
    def message(self) -> Message:
        """The label, as a parameter of a message."""
        return Message(f"{type(self).__name__.lower()}.{self.value}", self.label)

    @classmethod
    def choices(cls) -> list[tuple[str, str]]:
        return [(member.value, member.label) for member in cls]


class Game(Term):
    FORMULE_DE = "formule-de", "Formule Dé"
    COCKPIT_F1 = "cockpit-f1", "Cockpit F-1"
    COCKPIT_F3 = "cockpit-f3", "Cockpit F-3"


class Status(Term):
    FINISHED = "finished", "Finished"
    UNPLACED = "unplaced", "Raced, place unknown"
    RETIRED = "retired", "Retired"
    NOT_CLASSIFIED = "not_classified", "Not classified"
    DISQUALIFIED = "disqualified", "Disqualified"
    DID_NOT_START = "did_not_start", "Did not start"
    DID_NOT_QUALIFY = "did_not_qualify", "Did not qualify"

    @property
    def code(self) -> str:
        """What a results table prints in place of a number."""
        return _CODES[self]


_CODES = {
    Status.FINISHED: "",
    Status.UNPLACED: "Ran",
    Status.RETIRED: "DNF",
    Status.NOT_CLASSIFIED: "NC",
    Status.DISQUALIFIED: "DSQ",
    Status.DID_NOT_START: "DNS",
    Status.DID_NOT_QUALIFY: "DNQ",
}
NON_STARTERS = frozenset({Status.DID_NOT_START, Status.DID_NOT_QUALIFY})


class Cause(Term):
    """Why a car was eliminated."""

    BODYWORK = "bodywork", "Bodywork"
    HEAVY_OVERSHOOT = "heavy_overshoot", "Overshoot, far short of Tire Points"
    OVERSHOOT = "overshoot", "Overshoot"
    BLOCKED = "blocked", "Blocked"
    ENGINE = "engine", "Engine"
    SUSPENSION = "suspension", "Suspension"
    TIRES = "tires", "Tires"
    SPOILER = "spoiler", "Spoiler"
    BRAKES = "brakes", "Brakes"
    COLLISION = "collision", "Collision"
    OTHER = "other", "Other"


class Session(Term):
    QUALIFYING = "qualifying", "Qualifying"
    RACE = "race", "Race"


class OptionalRule(Term):
    VEHICLE_INERTIA = "vehicle_inertia", "Vehicle Inertia"
    HIGH_WING = "high_wing", "High Wing Setting"
    EXPERIMENTAL_ENGINE = "experimental_engine", "Experimental Engine RSJ407C"
    SOFT_AND_RAIN_TIRES = "soft_and_rain_tires", "Soft and Rain Tires"


class Skill(Term):
    """How well a bot drives."""

    ROOKIE = "rookie", "Rookie"
    CLUB = "club", "Club"
    ACE = "ace", "Ace"


class Role(Term):
    """A driver's standing in a season."""

    REGULAR = "regular", "Regular"
    ALTERNATE = "alternate", "Alternate"
    GUEST = "guest", "Guest"


class PointKind(Term):
    DRIVER = "driver", "Driver Point"
    TEAM = "team", "Team Point"
