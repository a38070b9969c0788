"""The championship's vocabulary. The values are stored and exported, so they never change."""

from enum import StrEnum

from rules.messages import Message, verbatim


class Term(StrEnum):
    """A stored value, declared with the message that labels it."""

    message: Message

    def __new__(cls, value: str, message: Message | None = None) -> "Term":
        member = str.__new__(cls, value)
        member._value_ = value
        assert isinstance(message, Message)  # optional only to type checkers, which take `Game("cockpit-f1")` for this
        member.message = message
        return member

    @property
    def label(self) -> str:
        """The label in English, for exports, migrations and commands. A page words `message`."""
        return self.message.text

    @classmethod
    def choices(cls) -> list[tuple[str, str]]:
        return [(member.value, member.label) for member in cls]


class Game(Term):
    FORMULE_DE = "formule-de", Message("game.formule-de", "Formule Dé")
    COCKPIT_F1 = "cockpit-f1", Message("game.cockpit-f1", "Cockpit F-1")
    COCKPIT_F3 = "cockpit-f3", Message("game.cockpit-f3", "Cockpit F-3")


class Status(Term):
    FINISHED = "finished", Message("status.finished", "Finished")
    UNPLACED = "unplaced", Message("status.unplaced", "Raced, place unknown")
    RETIRED = "retired", Message("status.retired", "Retired")
    NOT_CLASSIFIED = "not_classified", Message("status.not_classified", "Not classified")
    DISQUALIFIED = "disqualified", Message("status.disqualified", "Disqualified")
    DID_NOT_START = "did_not_start", Message("status.did_not_start", "Did not start")
    DID_NOT_QUALIFY = "did_not_qualify", Message("status.did_not_qualify", "Did not qualify")

    @property
    def code(self) -> str:
        """What a file or the API holds in place of a number, in every language."""
        return _CODES[self]

    @property
    def abbreviation(self) -> Message:
        """What a page shows in place of a number. Each translation is one that an import reads."""
        return _ABBREVIATIONS[self]


_ABBREVIATIONS = {
    Status.FINISHED: verbatim(""),
    # Translators: in place of a finishing place, for a car that raced but whose place is unknown. One short word.
    Status.UNPLACED: Message("status.unplaced.short", "Ran"),
    # Translators: a retirement, in place of a finishing place. Three letters at most, as for the four that follow.
    Status.RETIRED: Message("status.retired.short", "DNF"),
    Status.NOT_CLASSIFIED: Message("status.not_classified.short", "NC"),
    Status.DISQUALIFIED: Message("status.disqualified.short", "DSQ"),
    Status.DID_NOT_START: Message("status.did_not_start.short", "DNS"),
    Status.DID_NOT_QUALIFY: Message("status.did_not_qualify.short", "DNQ"),
}
_CODES = {status: str(abbreviation) for status, abbreviation in _ABBREVIATIONS.items()}
NON_STARTERS = frozenset({Status.DID_NOT_START, Status.DID_NOT_QUALIFY})


class Cause(Term):
    """Why a car was eliminated."""

    BODYWORK = "bodywork", Message("cause.bodywork", "Bodywork")
    HEAVY_OVERSHOOT = "heavy_overshoot", Message("cause.heavy_overshoot", "Overshoot, far short of Tire Points")
    OVERSHOOT = "overshoot", Message("cause.overshoot", "Overshoot")
    BLOCKED = "blocked", Message("cause.blocked", "Blocked")
    ENGINE = "engine", Message("cause.engine", "Engine")
    SUSPENSION = "suspension", Message("cause.suspension", "Suspension")
    TIRES = "tires", Message("cause.tires", "Tires")
    SPOILER = "spoiler", Message("cause.spoiler", "Spoiler")
    BRAKES = "brakes", Message("cause.brakes", "Brakes")
    COLLISION = "collision", Message("cause.collision", "Collision")
    OTHER = "other", Message("cause.other", "Other")

    def message_in(self, game: str) -> Message:
        """The label in that game's words. Both have a suspension, which Formule Dé's French calls otherwise."""
        if self is Cause.SUSPENSION and game != Game.FORMULE_DE:
            return Message("cockpit.part.suspension", "Suspension")
        return self.message


class Session(Term):
    QUALIFYING = "qualifying", Message("session.qualifying", "Qualifying")
    RACE = "race", Message("session.race", "Race")


class OptionalRule(Term):
    VEHICLE_INERTIA = "vehicle_inertia", Message("optionalrule.vehicle_inertia", "Vehicle Inertia")
    HIGH_WING = "high_wing", Message("optionalrule.high_wing", "High Wing Setting")
    EXPERIMENTAL_ENGINE = (
        "experimental_engine",
        Message("optionalrule.experimental_engine", "Experimental Engine RSJ407C"),
    )
    SOFT_AND_RAIN_TIRES = "soft_and_rain_tires", Message("optionalrule.soft_and_rain_tires", "Soft and Rain Tires")


class VoteKind(Term):
    """What a line in the record of votes stands for."""

    CAST = "cast", Message("votekind.cast", "Cast")
    LAPSED = "lapsed", Message("votekind.lapsed", "Lapsed when the driver left")
    RECOUNT = "recount", Message("votekind.recount", "Counted again when a driver left")


class Skill(Term):
    """How well a bot drives."""

    ROOKIE = "rookie", Message("skill.rookie", "Rookie")
    CLUB = "club", Message("skill.club", "Club")
    ACE = "ace", Message("skill.ace", "Ace")


class Role(Term):
    """A driver's standing in a season."""

    REGULAR = "regular", Message("role.regular", "Regular")
    ALTERNATE = "alternate", Message("role.alternate", "Alternate")
    GUEST = "guest", Message("role.guest", "Guest")


class PointKind(Term):
    DRIVER = "driver", Message("pointkind.driver", "Driver Point")
    TEAM = "team", Message("pointkind.team", "Team Point")
