"""What was entered because of an accident goes when the accident does: a new grid, and a successor."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db.models import QuerySet

from league.models import Accident, Driver, Race
from league.selectors.loose_ends import restarts_without_cause
from league.services.changes import ChangeLog
from league.services.entries import enter_in_later_seasons
from rules.championship.accidents import Harm, RaceEffect, rules_out_roll
from rules.championship.terms import Cause, Session
from rules.errors import IllegalError
from rules.messages import Message


@contextmanager
def following_accidents(log: ChangeLog, race: Race) -> Iterator[None]:
    """Surrounds every write to a race's accident rolls, and afterwards takes back what they no longer call for."""
    before = list(Accident.objects.filter(race=race))
    yield
    race = Race.objects.prefetch_related("accidents").get(pk=race.pk)
    effects = {(each.driver_id, each.race_effect) for each in race.accidents.all()}
    for was in before:
        if was.harm == Harm.CAREER_OVER and not was.driver.accidents.filter(harm=Harm.CAREER_OVER).exists():
            _dismiss_successor(log, was.driver)
            if seat := was.driver.entries.filter(season=race.round.season).first():
                enter_in_later_seasons(log, race.round.season, seat, was.driver)
        if was.race_effect is not RaceEffect.CONTINUES and (was.driver_id, was.race_effect) not in effects:
            log.update(race, reported_stopped=False, reported_restarts=0)
            if was.race_effect is RaceEffect.RESTARTED:
                _forget_lap_one(log, race, [was.driver_id])
    for number in reversed(restarts_without_cause(race)):
        _drop_restart(log, race, number)


def take_back_accidents(log: ChangeLog, accidents: QuerySet[Accident]) -> None:
    """Deletes the rolls, with all that followed from them."""
    for race in list(Race.objects.filter(pk__in=accidents.values("race"))):
        with following_accidents(log, race):
            log.delete_all(accidents.filter(race=race))


def take_back_rolls_ruled_out(log: ChangeLog, race: Race, causes: Mapping[int, Cause | None]) -> None:
    """Deletes the race rolls of drivers who turn out to have retired for a cause that calls for none."""
    drivers = [driver for driver, cause in causes.items() if rules_out_roll(cause)]
    take_back_accidents(log, race.accidents.filter(session=Session.RACE, driver__in=drivers))


def _dismiss_successor(log: ChangeLog, driver: Driver) -> None:
    """Gives the seat back to a driver whose career turns out not to be over."""
    successor = Driver.objects.filter(replaces=driver).first()
    if successor is None:
        return
    taken_part = (successor.results, successor.spends, successor.accidents, successor.adjustments)
    if any(each.exists() for each in taken_part):
        raise IllegalError(
            Message(
                "accident.successor_has_raced",
                "{successor} has succeeded {driver} and raced since, so that career stays over. "
                "First take {successor} out of those races, or merge the two names.",
                driver=driver.name,
                successor=successor.name,
            )
        )
    for entry in successor.entries.exclude(season__in=driver.entries.values("season")):
        log.update(entry, driver=driver)
    log.delete(successor)


def _drop_restart(log: ChangeLog, race: Race, number: int) -> None:
    """Cars that were out before this restart stay out only if a later one left them out too."""
    seats = list(race.seats.all())
    is_last = all((seat.out_before_restart or len(seat.restart_slots)) <= number for seat in seats)
    back_in = [seat for seat in seats if is_last and seat.out_before_restart == number]
    for seat in back_in:
        log.update(seat, out_order=None, cause="")
    _forget_lap_one(log, race, [seat.driver_id for seat in back_in])
    for seat in seats:
        log.update(seat, restart_slots=seat.restart_slots[: number - 1] + seat.restart_slots[number:])


def _forget_lap_one(log: ChangeLog, race: Race, drivers: list[int]) -> None:
    """Nought laps may have come with an old record, a file or a program, for the same reason that is now gone."""
    for result in race.results.filter(driver__in=drivers, laps=0):
        log.update(result, laps=None)
