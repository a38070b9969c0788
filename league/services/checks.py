"""Checks that several services share."""

from collections.abc import Iterable, Sequence

from league.models import Driver, Race, Round, Season, Team
from league.selectors.facts import table_record
from league.selectors.sheets import SheetDriver, race_sheet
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
    rounds = table_record(season).facts.rounds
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
    race.refresh_from_db(fields=["source", "stopped", "restarts"])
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


def may_not_start(car: SheetDriver) -> Message:
    return Message(
        "race.may_not_start", "{driver} may not start. {reason}.", driver=car.driver.name, reason=car.reason or ""
    )


def car_is_out(car: SheetDriver) -> Message:
    return Message(
        "race.car_withdrawn", "{driver}'s car is out. {reason}.", driver=car.driver.name, reason=car.reason or ""
    )


def banned_faults(race: Race, cars: Iterable[Car]) -> list[Fault]:
    sheet = race_sheet(race.round.season, race.round.number)
    listed = [*sheet.sitting_out, *(each for table in sheet.tables for each in table.drivers)]
    banned = {each.driver.pk: each for each in listed if each.ban}
    faults = []
    for car in cars:
        absentee = banned.get(car.stands_in_for or 0)
        if car.driver in banned:
            faults.append(Fault(car.driver, "driver", may_not_start(banned[car.driver])))
        elif absentee and absentee.ban and absentee.ban.car_withdrawn:
            faults.append(Fault(car.driver, "stands_in_for", car_is_out(absentee)))
    return faults
