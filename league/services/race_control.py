"""An accident together with what it does to the race: the grid closes up, or the race stops, or it restarts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from league.models import Accident, Driver, Race, Seat
from league.selectors.accidents import race_effects
from league.services import accidents
from league.services.changes import Actor, change
from league.services.checks import not_in_race
from league.services.grids import follow_line_up
from league.services.results import Finish, record_result
from league.services.seats import check_to_run, fix_line_up
from rules.championship.accidents import RaceEffect
from rules.championship.limits import Fault, ResultError, shared_grid_slot
from rules.championship.terms import NON_STARTERS, Session, Status
from rules.errors import IllegalError
from rules.messages import Message


def roll_accident(
    race: Race,
    driver: Driver,
    session: Session,
    rolls: tuple[int, int | None] | None,
    *,
    actor: Actor,
    first_lap: bool = False,
    replace: bool = False,
    fate: Accident.Fate | None = None,
) -> Accident:
    """As `record_accident`. A replaced roll that still ends the career keeps its fate, unless given another."""
    with _with_consequences(race, actor, None):
        chosen = race.accidents.filter(driver=driver, session=session).values_list("fate", flat=True).first()
        fate = Accident.Fate(fate or chosen or Accident.Fate.RETIRED)
        return accidents.record_accident(
            race, driver, session, rolls, actor=actor, first_lap=first_lap, fate=fate, replace=replace
        )


def set_first_lap(accident: Accident, first_lap: bool, *, actor: Actor) -> None:
    race = accident.race
    driver = accident.driver.name
    summary = Message(
        "history.after_lap_one", "{driver}'s accident in {race} was after lap 1", driver=driver, race=race.message
    )
    if first_lap:
        summary = Message(
            "history.on_lap_one", "{driver}'s accident in {race} was on lap 1", driver=driver, race=race.message
        )
    with _with_consequences(race, actor, summary), change(race.round.season, actor) as log:
        log.update(accident, first_lap=first_lap and accident.session == Session.RACE)


def take_back_accident(accident: Accident, *, actor: Actor) -> None:
    with _with_consequences(accident.race, actor, None):
        accidents.remove_accident(accident, actor=actor)


def restart(race: Race, cars: Sequence[Finish], *, actor: Actor) -> None:
    """Keeps the new grid. A car's place is its order on the track, and one that has retired stays out."""
    with change(race.round.season, actor, Message("history.restarted", "Restarted {race}", race=race.message)) as log:
        check_to_run(race)
        fix_line_up(race.round, actor=actor)
        seats = {seat.driver_id: seat for seat in race.seats.all()}
        starters = [car for car in cars if car.status not in NON_STARTERS]
        if faults := list(_restart_faults(race, starters, seats)):
            raise ResultError(faults)
        if not any(car.place for car in starters):
            raise IllegalError(Message("restart.nobody_left", "No car is left to restart."))
        out = sorted((car for car in starters if not car.place), key=lambda car: car.out_order or len(cars))
        turns = {car.driver: turn for turn, car in enumerate(out, 1)}
        for car in starters:
            cause = car.cause if car.cause and not car.place else ""
            log.update(seats[car.driver.pk], restart_grid=car.place, out_order=turns.get(car.driver), cause=cause)
        log.update(race, restarts=race.restarts + 1)


def save_result(
    race: Race,
    finishes: Sequence[Finish],
    *,
    actor: Actor,
    version: str,
    stopped: bool | None = None,
    restarts: int | None = None,
) -> bool:
    """A typed result. Unless told, it is marked as stopped or restarted where its accidents say so."""
    with change(race.round.season, actor) as log:
        changed = record_result(race, finishes, actor=actor, version=version)
        found = race_effects(race)
        log.update(
            race,
            stopped=(race.stopped or RaceEffect.STOPPED in found) if stopped is None else stopped,
            restarts=max(race.restarts, int(RaceEffect.RESTARTED in found)) if restarts is None else restarts,
        )
    return changed


@contextmanager
def _with_consequences(race: Race, actor: Actor, summary: Message | None) -> Iterator[None]:
    with change(race.round.season, actor, summary) as log:
        before = race_effects(race)
        yield
        race.refresh_from_db(fields=["source", "restarts"])
        follow_line_up(log, race)
        found = race_effects(race)
        changed = found ^ before if race.has_result else set()
        if RaceEffect.STOPPED in changed:
            log.update(race, stopped=RaceEffect.STOPPED in found)
        if RaceEffect.RESTARTED in changed:
            log.update(race, restarts=max(race.restarts, 1) if RaceEffect.RESTARTED in found else 0)


def _restart_faults(race: Race, cars: Sequence[Finish], seats: dict[int, Seat]) -> Iterator[Fault]:
    crashed = set(race.accidents.filter(session=Session.RACE).values_list("driver", flat=True))
    places = [car.place for car in cars]
    for car in cars:
        pk = car.driver.pk
        if pk not in seats:
            yield Fault(pk, "driver", not_in_race(car.driver))
        elif car.place and (pk in crashed or car.status is not Status.FINISHED):
            yield Fault(
                pk,
                "place",
                Message("restart.car_is_out", "{driver} is out, and does not restart.", driver=car.driver.name),
            )
        elif car.place and places.count(car.place) > 1:
            yield Fault(pk, "place", shared_grid_slot(car.place))
        elif not car.place and car.status is Status.FINISHED:
            yield Fault(
                pk,
                "place",
                Message("restart.no_slot", "{driver} is still running, but has no slot.", driver=car.driver.name),
            )
