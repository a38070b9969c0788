"""Checks that several services share."""

from collections.abc import Sequence

from league.models import Driver, Race, Round, Season, Team
from league.selectors.facts import season_record
from league.selectors.sheets import SheetDriver, TableSheet
from rules.championship.calendar import check_length
from rules.championship.facts import Car
from rules.championship.limits import Fault, ResultError, race_faults
from rules.errors import IllegalError
from rules.messages import Message


def car_faults(cars: Sequence[Car], season: Season) -> list[Fault]:
    """Names are looked up only for a fault, so a sound race costs no query."""
    return list(
        race_faults(
            cars, season.rules, lambda pk: Driver.objects.get(pk=pk).name, lambda pk: Team.objects.get(pk=pk).name
        )
    )


def check_season(season: Season) -> None:
    """After a change that can reach any race, such as new rules: does all that is recorded still fit?"""
    rounds = season_record(season).facts.rounds
    check_length(rounds, season.rules)
    for round_ in rounds:
        for race in round_.races:
            if faults := car_faults(race.cars, season):
                field = "cars_per_team" if faults[0].field == "team" else None
                raise IllegalError(
                    Message(
                        "season.round_at_fault",
                        "Round {round}: {faults}",
                        round=round_.number,
                        faults=ResultError(faults).message,
                    ),
                    field,
                )


def check_open(race: Race) -> None:
    """Reads the race again, since it was loaded before the lock."""
    race.refresh_from_db(fields=["source", "reported_stopped", "reported_restarts"])
    race.round.refresh_from_db(fields=["state", "run_after", "run_turn"])
    if race.round.state == Round.State.CANCELLED:
        raise IllegalError(
            Message(
                "race.round_cancelled",
                "Round {round} is cancelled. Put it back on the calendar first.",
                round=race.round.number,
            )
        )


def not_entered(driver: Driver) -> Message:
    return Message("race.driver_not_entered", "{driver} is not entered in this season.", driver=driver.name)


def not_in_race(driver: Driver) -> Message:
    return Message("race.driver_not_in_it", "{driver} is not in this race.", driver=driver.name)


def may_not_start(driver: Driver, reason: Message) -> Message:
    return Message("race.may_not_start", "{driver} may not start. {reason}.", driver=driver.name, reason=reason)


def car_is_out(driver: Driver, reason: Message) -> Message:
    return Message("race.car_withdrawn", "{driver}'s car is out. {reason}.", driver=driver.name, reason=reason)


def check_starts(table: TableSheet, driver: Driver) -> SheetDriver:
    """The driver's car at this table. Refuses one who is not there, or may not start."""
    car = next((each for each in table.drivers if each.driver == driver), None)
    if car is None:
        raise IllegalError(not_in_race(driver), "driver")
    if car.reason:
        raise IllegalError(may_not_start(driver, car.reason), "driver")
    return car
