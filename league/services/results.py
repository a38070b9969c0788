"""The one way in for a result, whether typed, imported or simulated."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

from league.errors import ConflictError
from league.models import Driver, Race, Result, Round, Team
from league.names import tidy
from league.selectors.results import result_version
from league.services import rows
from league.services.calendar import resume_round
from league.services.changes import Actor, ChangeLog, change
from league.services.checks import banned_faults, car_faults, check_open
from league.services.entries import enter_newcomers
from rules.championship.facts import Car
from rules.championship.limits import Fault, ResultError
from rules.championship.terms import Cause, Status
from rules.errors import IllegalError
from rules.messages import Message, Plural

NO_RESULT = ""  # the version of a race that has none


@dataclass(frozen=True, slots=True)
class Finish:
    """How one car's race ended. `place` is the one on the track, before any penalty."""

    driver: Driver
    team: Team | None
    status: Status = Status.FINISHED
    place: int | None = None
    grid: int | None = None
    laps: int | None = None
    out_order: int | None = None
    cause: Cause | None = None
    reason: str = ""
    places_dropped: int = 0
    disqualified: bool = False
    penalty_reason: str = ""
    stands_in_for: Driver | None = None
    own_team: Team | None = None  # of a stand-in; taken from the entry if not given

    @classmethod
    def of(cls, result: Result) -> "Finish":
        values = {field.name: getattr(result, field.name) for field in fields(cls)}
        return replace(cls(**values), status=Status(result.status), cause=Cause(result.cause) if result.cause else None)


def finishes_of(race: Race) -> list[Finish]:
    results = race.results.select_related("driver", "team", "stands_in_for", "own_team")
    return [Finish.of(result) for result in results.order_by("pk")]


def record_result(
    race: Race,
    finishes: Sequence[Finish],
    *,
    actor: Actor,
    source: Race.Source = Race.Source.TYPED,
    version: str | None = None,
    stopped: bool | None = None,
    restarts: int | None = None,
) -> bool:
    """Makes this the race's result, and says whether that changed anything.

    With a `version` (see `result_version`), it refuses if the result is no longer the one that was seen.
    A simulated result never replaces another. A `ResultError` lists every fault, by driver.
    """
    season = race.round.season
    with change(season, actor) as log:
        check_open(race)
        _check_version(race, NO_RESULT if source == Race.Source.SIMULATED else version)
        if not finishes:
            raise IllegalError(Message("result.empty", "A result needs at least one car."))
        if season.closed and not race.has_result and source != Race.Source.IMPORTED:
            raise IllegalError(
                Message("result.season_closed", "{season} is closed. Reopen it to add a result.", season=season.name)
            )
        log.summary = log.summary or _summary(race, source)
        enter_newcomers(log, season, [(f.driver, f.team, f.stands_in_for is not None) for f in finishes])
        stored = {result.driver_id: result for result in race.results.all()}
        results = [_result(race, finish, stored.get(finish.driver.pk)) for finish in finishes]
        _check_cars(race, results, stored, source)
        ending = {"stopped": stopped, "restarts": restarts}
        written = len(log.rows)
        if race.round.state == Round.State.POSTPONED:
            resume_round(log, race.round)
        if _write(log, results, stored):
            log.update(race, source=source)
        log.update(race, **{name: value for name, value in ending.items() if value is not None})
        return len(log.rows) > written


def clear_result(race: Race, *, actor: Actor, version: str | None = None) -> None:
    """The race is as if not yet run. Its spends and rolls stay, to be taken back one by one."""
    summary = Message("history.result_cleared", "Cleared the result of {race}", race=race.message)
    with change(race.round.season, actor, summary) as log:
        _check_version(race, version)
        log.delete_all(race.results.all())
        log.update(race, source="", stopped=False, restarts=0)


def penalise(
    race: Race, driver: Driver, *, actor: Actor, places: int = 0, disqualified: bool = False, reason: str = ""
) -> None:
    """Sets the driver's penalty in this race. With no places and no disqualification, it lifts it."""
    with change(race.round.season, actor, _penalty_summary(race, driver, places, disqualified)) as log:
        check_open(race)
        finishes = {finish.driver.pk: finish for finish in finishes_of(race)}
        if driver.pk not in finishes:
            raise IllegalError(
                Message("penalty.no_result", "{driver} has no result in this race.", driver=driver.name), "driver"
            )
        if (places or disqualified) and not tidy(reason):
            raise IllegalError(Message("penalty.no_reason", "Give the reason for the penalty."), "reason")
        reason = reason if places or disqualified else ""
        penalty = replace(finishes[driver.pk], places_dropped=places, disqualified=disqualified, penalty_reason=reason)
        finishes[driver.pk] = penalty
        source = race.source
        record_result(race, list(finishes.values()), actor=actor)
        log.update(race, source=source)  # a penalty does not change where the result came from


def _summary(race: Race, source: Race.Source) -> Message:
    if source == Race.Source.IMPORTED:
        return Message("history.result_imported", "Imported {race}", race=race.message)
    if source == Race.Source.SIMULATED:
        return Message("history.result_simulated", "Simulated {race}", race=race.message)
    if race.has_result:
        return Message("history.result_corrected", "Corrected the result of {race}", race=race.message)
    return Message("history.result_entered", "Entered the result of {race}", race=race.message)


def _penalty_summary(race: Race, driver: Driver, places: int, disqualified: bool) -> Message:
    who, where = driver.name, race.message
    if disqualified:
        return Message("history.disqualified", "Disqualified {driver} in {race}", driver=who, race=where)
    if places:
        return Plural(
            "history.dropped",
            "Dropped {driver} {count} place in {race}",
            "Dropped {driver} {count} places in {race}",
            count=places,
            driver=who,
            race=where,
        )
    return Message("history.penalty_lifted", "Lifted the penalty of {driver} in {race}", driver=who, race=where)


def _check_version(race: Race, version: str | None) -> None:
    if version is not None and version != result_version(race):
        raise ConflictError(
            Message(
                "result.overtaken",
                "The result of {race} has been saved or changed since you last saw it.",
                race=race.message,
            )
        )


def _result(race: Race, finish: Finish, stored: Result | None) -> Result:
    values = {field.name: getattr(finish, field.name) for field in fields(finish)}
    values |= {
        "cause": finish.cause or "",
        "reason": tidy(finish.reason),
        "penalty_reason": tidy(finish.penalty_reason),
    }
    result = Result(pk=stored.pk if stored else None, race=race, round=race.round, **values)
    if finish.stands_in_for is None:
        result.own_team = None
    elif finish.own_team is None:
        was_standing_in = stored is not None and stored.stands_in_for_id is not None
        entry = race.round.season.entries.get(driver=finish.driver)
        result.own_team_id = stored.own_team_id if stored and was_standing_in else entry.team_id
    return result


def _car(result: Result) -> Car:
    columns = rows.columns(Result)
    return Car._make(getattr(result, name if name in columns else f"{name}_id") for name in Car._fields)


def _check_cars(race: Race, results: Sequence[Result], stored: dict[int, Result], source: Race.Source) -> None:
    cars = [_car(result)._replace(status=Status(result.status)) for result in results]
    faults = car_faults(cars, race.round.season)
    elsewhere = dict(race.round.results.exclude(race=race).values_list("driver", "race__table"))
    faults += [
        Fault(
            each.driver_id,
            "driver",
            Message(
                "result.raced_elsewhere",
                "{driver} raced at table {table} in this round.",
                driver=each.driver.name,
                table=elsewhere[each.driver_id],
            ),
        )
        for each in results
        if each.driver_id in elsewhere
    ]
    if source != Race.Source.IMPORTED:
        # A file, or a result that is only being corrected, tells what happened: that stands, as a conflict.
        started = {driver for driver, result in stored.items() if _car(result).started}
        faults += banned_faults(race, [car for car in cars if car.started and car.driver not in started])
    if faults:
        raise ResultError(faults)


def _write(log: ChangeLog, results: Sequence[Result], stored: dict[int, Result]) -> bool:
    """Changed rows go out before they come back in, so two cars can swap places under the unique constraints."""
    same = {r.driver_id for r in results if r.pk and rows.snapshot(r) == rows.snapshot(stored[r.driver_id])}
    stale = [result.pk for driver, result in stored.items() if driver not in same]
    for batch in rows.batches(stale):
        log.delete_all(Result.objects.filter(pk__in=batch))
    fresh = log.create_all([result for result in results if result.driver_id not in same])
    return bool(stale or fresh)
