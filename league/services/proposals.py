"""The result that the record proposes for a race: what a page starts from, and what the API and the bots fill in."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from league.models import Driver, Race
from league.models.races import MAX_PLACE
from league.selectors.accidents import restarted_seats
from league.selectors.grids import grid_of
from league.selectors.sheets import Sheet
from league.services.results import Finish, finishes_of
from rules.championship.terms import NON_STARTERS, Cause, Session, Status


def proposed_result(race: Race, sheet: Sheet) -> list[Finish]:
    """The saved result or else the line-up, in the order of its latest start, with cars known to be out marked."""
    if race.has_result:
        return sorted(finishes_of(race), key=track_order)
    slots, restarted = grid_of(race, sheet).slots, restarted_seats(race)
    crashed = {each.driver_id for each in race.accidents.all() if each.session == Session.RACE}
    cars, starts = [], {}
    for each in sheet.table(race.table).drivers:
        driver, seat = each.driver.pk, restarted.get(each.driver.pk)
        car = Finish(each.driver, each.team, grid=slots.get(driver), stands_in_for=each.stands_in_for)
        if seat and seat.out_order:
            cause = Cause(seat.cause) if seat.cause else None
            car = replace(car, status=Status.RETIRED, cause=cause, out_order=seat.out_order)
        elif driver in crashed:
            car = replace(car, status=Status.RETIRED)
        if each.ban and each.ban.car_withdrawn:
            cars.append(replace(car, status=Status.DID_NOT_START))
        elif each.may_start:
            cars.append(car)
        starts[driver] = (seat.restart_slots[-1] if seat and not seat.out_order else None) if restarted else car.grid
    return sorted(cars, key=lambda car: starts[car.driver.pk] or MAX_PLACE)


def usual_cars(sheet: Sheet, proposed: Iterable[Finish]) -> dict[Driver, Finish]:
    """By driver, the car of everyone who is entered: as proposed, or else with the team of their entry."""
    cars = {each.driver: Finish(each.driver, each.team) for each in sheet.everyone}
    return cars | {car.driver: car for car in proposed}


def fill_in(race: Race, sheet: Sheet, told: Sequence[Mapping[str, Any]]) -> list[Finish]:
    """Cars told by some of the fields of `Finish`, with the rest taken from the proposed result.

    A saved result lends only who drove which car from where. How each race ended, and any penalty, is told afresh.
    """
    usual = usual_cars(sheet, proposed_result(race, sheet))
    teams = {driver.pk: car.team for driver, car in usual.items()}
    teams |= {car.stands_in_for.pk: car.team for car in usual.values() if car.stands_in_for}
    entered = {entry.driver: sheet.roster.teams.get(entry.team or 0) for entry in sheet.record.facts.entries}
    starters = {each["driver"] for each in told if each.get("status") not in NON_STARTERS}
    has_grid = any("grid" in each for each in told)
    finishes = []
    for each in told:
        driver = each["driver"]
        car = usual.get(driver) or Finish(driver, None)
        absentee = each.get("stands_in_for", None if car.stands_in_for in starters else car.stands_in_for)
        team = teams.get(absentee.pk) if absentee else entered.get(driver.pk) if car.stands_in_for else car.team
        if race.has_result or each.get("place") or each.get("status", car.status) is not car.status:
            car = Finish(driver, None, grid=car.grid)
        car = replace(car, team=team, stands_in_for=absentee, grid=None if has_grid else car.grid)
        finishes.append(replace(car, **each))
    return finishes


def track_order(car: Finish) -> tuple[int, int]:
    return car.place or MAX_PLACE + 1, -(car.out_order or 0)
