"""Putting a played weekend on the record, through the services that a typed result goes through."""

from collections.abc import Collection
from itertools import count

from league.models import Driver, Race, Season
from league.names import MAX_NAME
from league.selectors.sheets import SheetDriver, sheet_of
from league.services.accidents import record_accident
from league.services.changes import Actor, change
from league.services.entries import name_successor
from league.services.proposals import fill_in
from league.services.results import record_result, report_ending
from league.services.roster import find
from league.services.spends import note_spend
from races.models import SimulatedRace
from races.simulation.weekends import PlayedRace, Weekend, settled_grid
from rules.championship.accidents import Harm
from rules.engine.weekend import Classified

_HEIRS = ("Jr", "III", "IV", "V")


def record(
    race: Race,
    weekend: Weekend,
    played: PlayedRace,
    seed: int,
    *,
    actor: Actor,
    source: Race.Source = Race.Source.SIMULATED,
    people: Collection[int] = (),
) -> SimulatedRace:
    """Enters the result with its spends, accidents and replay. The cars in `people` name their own successors."""
    outcome, cars, setup, season = played.outcome, weekend.cars, weekend.setup, race.round.season
    with change(season, actor) as log:
        own_slots = setup.grid is not None and setup.grid == settled_grid(cars)
        told = [_told(cars[each.car], each, own_slots=own_slots) for each in outcome.cars]
        record_result(race, fill_in(race, sheet_of(race)[0], told), actor=actor, source=source)
        for each in outcome.cars:
            _spend(race, cars[each.car], each, actor, source)
        for roll in outcome.accidents:
            driver, rolls = cars[roll.car].driver, (roll.first_roll, roll.second_roll)
            accident = record_accident(
                race,
                driver,
                roll.session,
                rolls,
                actor=actor,
                first_lap=roll.first_lap,
                source=source,
                rules=setup.accidents,
            )
            if accident.harm == Harm.CAREER_OVER and season.rules.accidents and roll.car not in people:
                name_successor(season, driver, _heir_of(driver, season), actor=actor)
        report_ending(race, actor=actor, stopped=outcome.stopped, restarts=outcome.restarts)
        log.delete_all(SimulatedRace.objects.filter(race=race))  # of a result since cleared
        return log.create(
            SimulatedRace(race=race, track=weekend.track.name, seed=seed, saved=played.saved, cars=weekend.car_ids)
        )


def _told(car: SheetDriver, classified: Classified, *, own_slots: bool) -> dict[str, object]:
    """What the engine says of a car's race. A grid that was raced as the sheet has it keeps its own slots."""
    told = {name: getattr(classified, name) for name in ("status", "place", "laps", "out_order", "cause")}
    return told | {"driver": car.driver, "team": car.team, "grid": car.grid if own_slots else classified.grid}


def _spend(race: Race, car: SheetDriver, classified: Classified, actor: Actor, source: Race.Source) -> None:
    for _ in range(classified.driver_points_spent):
        note_spend(race, car.driver, None, actor=actor, source=source)
    for _ in range(classified.team_points_spent - car.team_points_given):
        note_spend(race, car.driver, car.team, actor=actor, source=source)


def _heir_of(driver: Driver, season: Season) -> str:
    """The first free name in the family line, which the organiser can change like any other."""
    while driver.replaces is not None:
        driver = driver.replaces
    suffixes = (_HEIRS[turn] if turn < len(_HEIRS) else str(turn + 2) for turn in count())
    names = (f"{driver.name[: MAX_NAME - len(suffix) - 1].rstrip()} {suffix}" for suffix in suffixes)
    return next(name for name in names if find(Driver, season.league, name) is None)
