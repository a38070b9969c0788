"""Everything that a result is checked for, whether it comes from a page, the API, a file or a machine."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from league.models import Accident, Driver, Race, Result, Seat
from league.selectors.sheets import Sheet
from league.services import rows
from league.services.checks import car_faults, car_is_out, may_not_start
from rules.championship.facts import Car
from rules.championship.limits import Fault, ResultError, gap_faults
from rules.championship.terms import NON_STARTERS, Session, Status
from rules.messages import Message


@dataclass(frozen=True)
class ProposedResult:
    """A result that is about to be saved, with what the record holds of its round."""

    race: Race
    results: Mapping[int, Result]  # by driver, as are the next two
    stored: Mapping[int, Result]
    seats: Mapping[int, Seat]  # at any table
    accidents: Sequence[Accident]  # at this table, or of these drivers
    sheet: Sheet | None  # None for a file, which tells what happened whatever the line-up and the bans say


def check_result(proposed: ProposedResult, cars: Sequence[Result]) -> None:
    """Raises a `ResultError` with every fault. What a correction leaves as it was stands, even against a later fact."""
    as_cars = [_car(result) for result in cars]
    faults = car_faults(as_cars, proposed.race.round.season)
    faults += _raced_elsewhere(proposed)
    faults += _crash_faults(proposed)
    if proposed.sheet:
        before = (result.place for result in proposed.stored.values())
        faults += gap_faults(as_cars, before, lambda driver: proposed.results[driver].driver.name)
        faults += _seated_elsewhere(proposed, proposed.sheet)
        faults += _banned(proposed, proposed.sheet)
    if faults:
        raise ResultError(faults)


def seated_elsewhere(driver: Driver, table: int) -> Message:
    return Message(
        "result.seated_elsewhere",
        "{driver} sits at table {table}. Move them first, or leave them out of this race.",
        driver=driver.name,
        table=table,
    )


def crashed_out(driver: Driver) -> Message:
    return Message(
        "result.crashed",
        "{driver} crashed out of this race. Mark the car as retired, or take back the accident roll.",
        driver=driver.name,
    )


def _car(result: Result) -> Car:
    columns = rows.columns(Result)
    car = Car._make(getattr(result, name if name in columns else f"{name}_id") for name in Car._fields)
    return car._replace(status=Status(result.status))


def _raced_elsewhere(proposed: ProposedResult) -> Iterator[Fault]:
    race = proposed.race
    for driver, table in race.round.results.exclude(race=race).values_list("driver", "race__table"):
        if result := proposed.results.get(driver):
            said = Message(
                "result.raced_elsewhere",
                "{driver} raced at table {table} in this round.",
                driver=result.driver.name,
                table=table,
            )
            yield Fault(driver, "driver", said)


def _seated_elsewhere(proposed: ProposedResult, sheet: Sheet) -> Iterator[Fault]:
    """Until the round is seated, or while this table is empty, the result itself says who sat at it."""
    if not proposed.seats or not sheet.table(proposed.race.table).drivers:
        return
    for table in sheet.tables:
        if table.race != proposed.race and not table.has_result:
            for car in table.starters:
                if car.driver.pk in proposed.results:
                    yield Fault(car.driver.pk, "driver", seated_elsewhere(car.driver, table.table))


def _crash_faults(proposed: ProposedResult) -> Iterator[Fault]:
    for driver in (each.driver for each in proposed.accidents if each.session == Session.RACE):
        new, old = (
            each.status if each else None for each in (proposed.results.get(driver.pk), proposed.stored.get(driver.pk))
        )
        as_it_was = proposed.race.has_result and new == old
        left_out = new is None and proposed.sheet is not None  # a file may list the finishers alone
        if not as_it_was and (left_out or new in (Status.FINISHED, *NON_STARTERS)):
            yield Fault(driver.pk, "status", crashed_out(driver))


def _banned(proposed: ProposedResult, sheet: Sheet) -> Iterator[Fault]:
    started = {driver for driver, result in proposed.stored.items() if result.status not in NON_STARTERS}
    for driver, result in proposed.results.items():
        if result.status in NON_STARTERS or driver in started:
            continue
        absentee = result.stands_in_for
        if driver in sheet.bans:
            yield Fault(driver, "driver", may_not_start(result.driver, sheet.ban_reason(driver)))
        elif absentee and absentee.pk in sheet.bans and sheet.bans[absentee.pk].car_withdrawn:
            yield Fault(driver, "stands_in_for", car_is_out(absentee, sheet.ban_reason(absentee.pk)))
