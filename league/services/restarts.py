"""The new grid after a serious accident on lap 1."""

from collections.abc import Iterator, Mapping, Sequence

from league.errors import ConflictError
from league.models import Race, Seat
from league.selectors.accidents import lacks_new_grid
from league.services.aftermath import take_back_rolls_ruled_out
from league.services.changes import Actor, ChangeLog, change
from league.services.checks import check_open, not_in_race
from league.services.line_ups import set_line_up
from league.services.result_checks import crashed_out
from league.services.results import Finish, check_version, clear_result, finishes_of
from league.services.seats import check_to_run, fix_line_up
from rules.championship.limits import Fault, ResultError, shared_grid_slot
from rules.championship.terms import NON_STARTERS, Session, Status
from rules.errors import IllegalError
from rules.messages import Message


def restart(race: Race, cars: Sequence[Finish], *, actor: Actor, version: str | None = None) -> None:
    """Keeps the new grid. A car's place is its order on the track, and one that has retired stays out.

    A result that was saved too soon is taken back, since the race goes on. Its `version` must be the one given.
    """
    summary = Message("history.restarted", "Restarted {race}", race=race.message)
    with change(race.round.season, actor, summary) as log:
        check_open(race)
        check_version(race, version)
        if not lacks_new_grid(race):
            raise ConflictError(Message("restart.not_due", "No restart is due, or its new grid is already set."))
        saved = finishes_of(race)
        clear_result(race, actor=actor)
        check_to_run(race)
        _seat_those_who_raced(log, race, saved)
        starters = {car.driver.pk: car for car in cars if car.status not in NON_STARTERS}
        _leave_out_the_rest(race, starters, actor)
        seats = {seat.driver_id: seat for seat in race.seats.all()}
        if faults := list(_faults(race, list(starters.values()), seats)):
            raise ResultError(faults)
        if not any(car.place for car in starters.values()):
            raise IllegalError(Message("restart.nobody_left", "No car is left to restart."))
        _keep_grid(log, list(starters.values()), seats)
        take_back_rolls_ruled_out(log, race, {driver: car.cause for driver, car in starters.items()})


def _seat_those_who_raced(log: ChangeLog, race: Race, saved: Sequence[Finish]) -> None:
    """A saved result may hold cars that the line-up lacks, or give them other teams."""
    fix_line_up(race.round, actor=log.actor)
    seats = {seat.driver_id: seat for seat in race.round.seats.all()}
    for car in saved:
        values = {"race": race, "team": car.team, "stands_in_for": car.stands_in_for}
        if seat := seats.get(car.driver.pk):
            log.update(seat, **values)
        else:
            log.create(Seat(round=race.round, driver=car.driver, **values))


def _leave_out_the_rest(race: Race, starters: Mapping[int, Finish], actor: Actor) -> None:
    absent = race.seats.exclude(driver__in=list(starters)).exclude(driver__in=race.accidents.values("driver"))
    if answers := {seat.driver: False for seat in absent.select_related("driver")}:
        set_line_up(race.round, answers, actor=actor)


def _faults(race: Race, cars: Sequence[Finish], seats: Mapping[int, Seat]) -> Iterator[Fault]:
    crashed = {each.driver_id: each.driver for each in race.accidents.filter(session=Session.RACE)}
    places = [car.place for car in cars]
    for driver in crashed.keys() - {car.driver.pk for car in cars}:
        yield Fault(driver, "status", crashed_out(crashed[driver]))
    for car in cars:
        driver, name = car.driver.pk, car.driver.name
        if driver not in seats:
            yield Fault(driver, "driver", not_in_race(car.driver))
        elif car.place and (driver in crashed or seats[driver].out_order or car.status is not Status.FINISHED):
            yield Fault(
                driver, "place", Message("restart.car_is_out", "{driver} is out, and does not restart.", driver=name)
            )
        elif car.place and places.count(car.place) > 1:
            yield Fault(driver, "place", shared_grid_slot(car.place))
        elif not car.place and car.status is Status.FINISHED:
            yield Fault(
                driver, "place", Message("restart.no_slot", "{driver} is still running, but has no slot.", driver=name)
            )


def _keep_grid(log: ChangeLog, cars: Sequence[Finish], seats: Mapping[int, Seat]) -> None:
    earlier = max(seat.out_before_restart or len(seat.restart_slots) for seat in seats.values())
    out = [car for car in cars if not car.place]
    out.sort(key=lambda car: (seats[car.driver.pk].out_order is None, car.out_order or len(cars)))
    turns = {car.driver: turn for turn, car in enumerate(out, 1)}
    for car in cars:
        seat = seats[car.driver.pk]
        # A car that joined after an earlier restart had no slot in it.
        slots = seat.restart_slots if seat.out_order else [*seat.restart_slots, *[None] * earlier][:earlier]
        if car.place:
            log.update(seat, restart_slots=[*slots, car.place])
        else:
            log.update(seat, restart_slots=slots, out_order=turns[car.driver], cause=car.cause or "")
