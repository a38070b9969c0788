"""From times and dice to a starting grid. Each service keeps the slots as soon as all are settled."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from random import Random

from league.errors import ConflictError
from league.models import Driver, Race, Seat
from league.selectors.grids import CRASHED, VOID, Timed, grid_of, work_out_grid
from league.services.aftermath import take_back_accidents
from league.services.changes import Actor, ChangeLog, change
from league.services.checks import not_in_race
from league.services.dice import SERVER_DICE, note_roll, throw
from league.services.seats import check_to_run, fix_line_up
from rules.championship.accidents import check_die
from rules.championship.house_rules import GridMethod
from rules.championship.limits import shared_grid_slot
from rules.championship.terms import Game, Session
from rules.cockpit.qualifying import better
from rules.errors import IllegalError
from rules.messages import Message, SettingName

MAX_SCORE = 999
MAX_SLOT = 999


def record_times(race: Race, times: Mapping[Driver, Timed], *, actor: Actor) -> None:
    """Sets these drivers' time trials, and leaves the others'. A bad one's field is `time_<driver id>`.

    A lap that turns out to have been no accident loses its accident roll.
    """
    summary = Message("history.qualifying_entered", "Entered qualifying for {race}", race=race.message)
    with _working_on_grid(race, actor, summary) as log:
        season = race.round.season
        if season.rules.grid is not GridMethod.TIME_TRIAL:
            raise IllegalError(
                Message(
                    "grid.no_time_trials",
                    "This season has no time trials: {setting} is “{method}”.",
                    setting=SettingName("grid"),
                    method=season.rules.grid.message,
                )
            )
        _forget_slots(log, race)
        for driver, timed in times.items():
            field = f"time_{driver.pk}"
            log.update(_seat(race, driver, field), qualifying=_stored(timed, Game(season.game), field))
        no_accident = [driver for driver, timed in times.items() if timed != CRASHED]
        take_back_accidents(log, race.accidents.filter(session=Session.QUALIFYING, driver__in=no_accident))


def type_grid_rolls(race: Race, rolls: Mapping[Driver, int], *, actor: Actor) -> None:
    """Takes one die each, in the order thrown, for some who must roll. A bad one's field is `roll_<driver id>`."""
    summary = Message("history.grid_rolls_typed", "Typed grid rolls for {race}", race=race.message)
    with _working_on_grid(race, actor, summary) as log:
        grid = grid_of(race)
        waiting = [line.car.driver for line in grid.waiting]
        for driver, value in rolls.items():
            if driver not in waiting:
                raise ConflictError(
                    Message("grid.no_roll_due", "{driver} has no grid roll to make.", driver=driver.name),
                    f"roll_{driver.pk}",
                )
            check_die(value, f"roll_{driver.pk}", grid.sides)
            note_roll(log, race, driver, value, typed=True)


def roll_grid(race: Race, *, actor: Actor, dice: Random = SERVER_DICE, source: Race.Source = Race.Source.TYPED) -> None:
    """Settles the grid by the season's method, with every die that it still needs."""
    summary = Message("history.grid_settled", "Settled the grid of {race}", race=race.message)
    with _working_on_grid(race, actor, summary) as log:
        while (grid := grid_of(race)).waiting:
            # In a draw for slots, each driver rolls until placed before the next one starts.
            for line in grid.waiting[:1] if grid.draws_slots else grid.waiting:
                note_roll(log, race, line.car.driver, throw(dice, grid.sides), typed=False, source=source)


def set_grid(race: Race, slots: Mapping[Driver, int], *, actor: Actor) -> None:
    """A grid settled at the table. Anyone left out starts behind. A bad slot's field is `slot_<driver id>`."""
    summary = Message("history.grid_set", "Set the grid of {race}", race=race.message)
    with _working_on_grid(race, actor, summary) as log:
        check_slots(slots)
        _forget_slots(log, race)
        for driver, slot in slots.items():
            seat = _seat(race, driver, f"slot_{driver.pk}")
            log.update(seat, qualifying=seat.qualifying | {"slot": slot})


def clear_grid(race: Race, *, actor: Actor) -> None:
    """Takes back the times, the dice and the slots. Accident rolls stay."""
    summary = Message("history.grid_cleared", "Cleared the grid of {race}", race=race.message)
    with change(race.round.season, actor, summary) as log:
        check_to_run(race)
        log.delete_all(race.rolls.exclude(driver=None))
        for seat in race.seats.all():
            log.update(seat, grid=None, qualifying={})


def check_slots(slots: Mapping[Driver, int]) -> None:
    taken: set[int] = set()
    for driver, slot in slots.items():
        if not 1 <= slot <= MAX_SLOT:
            raise IllegalError(
                Message("grid.slot_out_of_range", "A grid slot is 1 to {most}, not {slot}.", most=MAX_SLOT, slot=slot),
                f"slot_{driver.pk}",
            )
        if slot in taken:
            raise IllegalError(shared_grid_slot(slot), f"slot_{driver.pk}")
        taken.add(slot)


def follow_line_up(log: ChangeLog, race: Race) -> None:
    """After a car has joined or left: works out again a grid that had been begun."""
    begun = race.seats.exclude(grid=None, qualifying={}).exists() or race.rolls.exclude(driver=None).exists()
    if begun and not race.has_result:
        fix_line_up(race.round, actor=log.actor)
        _keep_slots(log, race)


@contextmanager
def _working_on_grid(race: Race, actor: Actor, summary: Message) -> Iterator[ChangeLog]:
    with change(race.round.season, actor, summary) as log:
        check_to_run(race)
        fix_line_up(race.round, actor=actor)
        yield log
        _keep_slots(log, race)


def _keep_slots(log: ChangeLog, race: Race) -> None:
    slots = work_out_grid(race).slots
    moved = [seat for seat in race.seats.all() if seat.grid != slots.get(seat.driver_id)]
    # All give up their slots first, so that two can swap under the unique constraint.
    for seat in moved:
        log.update(seat, grid=None)
    for seat in moved:
        log.update(seat, grid=slots.get(seat.driver_id))


def _forget_slots(log: ChangeLog, race: Race) -> None:
    for seat in race.seats.filter(qualifying__has_key="slot"):
        log.update(seat, qualifying={key: value for key, value in seat.qualifying.items() if key != "slot"})


def _seat(race: Race, driver: Driver, field: str) -> Seat:
    seat = race.seats.filter(driver=driver).first()
    if seat is None:
        raise IllegalError(not_in_race(driver), field)
    return seat


def _stored(timed: Timed, game: Game, field: str) -> dict[str, object]:
    if timed is None:
        return {}
    if timed in (VOID, CRASHED):
        return {"void": timed}
    if isinstance(timed, int) and game is Game.FORMULE_DE:
        if not 1 <= timed <= MAX_SCORE:
            raise IllegalError(
                Message(
                    "grid.score_out_of_range",
                    "A time trial's score is 1 to {most}, not {score}.",
                    most=MAX_SCORE,
                    score=timed,
                ),
                field,
            )
        return {"score": timed}
    if game is Game.FORMULE_DE:
        raise IllegalError(Message("grid.takes_score", "Qualifying in Formule Dé takes a score."), field)
    if isinstance(timed, int | str):
        raise IllegalError(Message("grid.takes_counts", "Qualifying in Cockpit takes the recorder's counts."), field)
    try:
        better(timed)
    except IllegalError as error:
        raise IllegalError(error.message, field) from None
    return {"laps": [asdict(lap) for lap in timed]}
