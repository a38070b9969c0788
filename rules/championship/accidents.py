"""Fatal Driver Accidents and Driver Injury in Qualifying: who rolls, and what the dice mean."""

from dataclasses import dataclass

from rules.championship.terms import Cause, Term
from rules.errors import IllegalError
from rules.messages import Message

D20 = 20
RESTART_LAPS = 2


class Harm(Term):
    UNHURT = "unhurt", Message("harm.unhurt", "Unhurt")
    INJURED = "injured", Message("harm.injured", "Injured")
    CAREER_OVER = "career_over", Message("harm.career_over", "Career over")


class RaceState(Term):
    """How far a race has got. It is under way from its grid, its first Driver Point or its first accident."""

    PLANNED = "planned", Message("racestate.planned", "Planned")
    UNDER_WAY = "under_way", Message("racestate.under_way", "Under way")
    FINISHED = "finished", Message("racestate.finished", "Finished")


class RaceEffect(Term):
    """What an accident does to the race."""

    CONTINUES = "continues", Message("raceeffect.continues", "The race goes on")
    STOPPED = "stopped", Message("raceeffect.stopped", "The race ends in track order")
    RESTARTED = "restarted", Message("raceeffect.restarted", "The race restarts over two laps")


def check_die(roll: int, field: str | None = None, sides: int = D20) -> None:
    if not 1 <= roll <= sides:
        raise IllegalError(
            Message("die.out_of_range", "A d{sides} shows 1 to {sides}, not {roll}.", sides=sides, roll=roll), field
        )


def calls_for_roll(cause: Cause | None) -> bool:
    return cause in (Cause.BODYWORK, Cause.HEAVY_OVERSHOOT)


def rules_out_roll(cause: Cause | None) -> bool:
    """Whether the cause is known, and is none that a driver rolls for."""
    return cause is not None and not calls_for_roll(cause)


def race_effect(harm: Harm, *, first_lap: bool) -> RaceEffect:
    """What an accident does to the race.

    `first_lap` holds until the leader has completed lap 1, of a restarted race too.
    """
    if harm is Harm.UNHURT:
        return RaceEffect.CONTINUES
    return RaceEffect.RESTARTED if first_lap else RaceEffect.STOPPED


@dataclass(frozen=True, slots=True)
class AccidentRules:
    """The thresholds, with the rulebook's as defaults."""

    serious_on: int = 1
    career_over_on: int = 2
    tire_shortfall: int = 4
    qualifying_overshoot: int = 6
    qualifying_stops_short: int = 2

    def overshoot_cause(self, tires_owed: int, tires_held: int) -> Cause:
        """For a car that a corner eliminates. `tires_owed` is counted after the tire multiplier."""
        return Cause.HEAVY_OVERSHOOT if tires_owed - tires_held >= self.tire_shortfall else Cause.OVERSHOOT

    def qualifying_calls_for_roll(self, spaces_overshot: int, stops_short: int) -> bool:
        return spaces_overshot >= self.qualifying_overshoot or stops_short >= self.qualifying_stops_short

    def is_serious(self, first_roll: int) -> bool:
        return first_roll <= self.serious_on

    def harm(self, first_roll: int, second_roll: int | None) -> Harm:
        check_die(first_roll, "first_roll")
        if not self.is_serious(first_roll):
            if second_roll is not None:
                raise IllegalError(
                    Message(
                        "accident.no_second_roll",
                        "A first roll of {roll} is not serious: no second roll.",
                        roll=first_roll,
                    ),
                    "second_roll",
                )
            return Harm.UNHURT
        if second_roll is None:
            raise IllegalError(
                Message(
                    "accident.needs_second_roll",
                    "A first roll of {roll} is serious: roll a second time.",
                    roll=first_roll,
                ),
                "second_roll",
            )
        check_die(second_roll, "second_roll")
        return Harm.CAREER_OVER if second_roll <= self.career_over_on else Harm.INJURED
