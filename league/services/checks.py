"""Checks that several services share."""

from collections.abc import Iterable, Sequence

from league.models import Driver, Race, Round, Season, Team
from league.selectors.facts import table_record
from league.selectors.sheets import race_sheet
from rules.championship.facts import Car
from rules.championship.limits import Fault, ResultError, check_season_length, race_faults
from rules.errors import IllegalError, RuleError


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
    cancelled = sum(each.cancelled for each in rounds)
    last = season.rules.last_round(cancelled)
    if beyond := [number for number in season.rules.multipliers if number > last]:
        raise IllegalError(f"Round {beyond[0]} has a multiplier, but the season ends by round {last}.", "multipliers")
    for round_ in rounds:
        try:
            if not round_.cancelled:
                check_season_length(round_.number, cancelled, season.rules)
        except RuleError as error:
            raise IllegalError(str(error), "max_races") from None
        for race in round_.races:
            if faults := car_faults(race.cars, season):
                field = "cars_per_team" if faults[0].field == "team" else None
                raise IllegalError(f"Round {round_.number}: {ResultError(faults)}", field)


def check_open(race: Race) -> None:
    """Reads the race again, since it was loaded before the lock."""
    race.refresh_from_db(fields=["source", "stopped", "restarts"])
    race.round.refresh_from_db(fields=["state", "run_after", "run_turn"])
    if race.round.state == Round.State.CANCELLED:
        raise IllegalError(f"{race.round} is cancelled. Put it back on the calendar first.")


def banned_faults(race: Race, cars: Iterable[Car]) -> list[Fault]:
    sheet = race_sheet(race.round.season, race.round.number)
    listed = [*sheet.sitting_out, *(each for table in sheet.tables for each in table.drivers)]
    banned = {each.driver.pk: each for each in listed if each.ban}
    faults = []
    for car in cars:
        absentee = banned.get(car.stands_in_for or 0)
        if car.driver in banned:
            who = banned[car.driver]
            faults.append(Fault(car.driver, "driver", f"{who.driver} may not start. {who.reason}."))
        elif absentee and absentee.ban and absentee.ban.car_withdrawn:
            faults.append(Fault(car.driver, "stands_in_for", f"{absentee.driver}'s car is out. {absentee.reason}."))
    return faults
