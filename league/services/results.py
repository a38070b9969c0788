"""The one way in for a result, whether typed, imported or simulated."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace

from league.errors import ConflictError
from league.models import Accident, Driver, Race, Result, Round, Seat, Spend, Team
from league.models.races import MACHINES
from league.names import tidy
from league.selectors.results import result_version
from league.selectors.sheets import Sheet, sheet_of
from league.services import rows
from league.services.aftermath import take_back_accidents, take_back_rolls_ruled_out
from league.services.calendar import resume_round
from league.services.changes import Actor, ChangeLog, change
from league.services.checks import check_open
from league.services.entries import enter_newcomers
from league.services.result_checks import ProposedResult, check_result
from league.services.seats import fix_line_up, move_driver
from league.services.spends import take_back_spends
from rules.championship.accidents import RaceEffect
from rules.championship.terms import NON_STARTERS, Cause, Status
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
    is_bare: bool = False,
) -> bool:
    """Makes this the race's result, and says whether that changed anything.

    With a `version` (see `result_version`), it refuses if the result is no longer the one that was seen.
    A machine's result never replaces another. A `ResultError` lists every fault, by driver.
    `is_bare` says that the open change has just added the round, which spares looking for what hangs on it.
    """
    season = race.round.season
    with change(season, actor) as log:
        if not is_bare:
            check_open(race)
        check_version(race, NO_RESULT if source in MACHINES else version)
        if not finishes:
            raise IllegalError(Message("result.empty", "A result needs at least one car."))
        if season.closed and not race.has_result and source != Race.Source.IMPORTED:
            raise IllegalError(
                Message("result.season_closed", "{season} is closed. Reopen it to add a result.", season=season.name)
            )
        log.summary = log.summary or _summary(race, source)
        # Read before anything is written, while the state that other readers have derived still holds.
        sheet = None if source == Race.Source.IMPORTED else sheet_of(race)[0]
        enter_newcomers(log, season, [(f.driver, f.team, f.stands_in_for is not None) for f in finishes])
        stored = {} if is_bare else {result.driver_id: result for result in race.results.all()}
        cars = _results(race, finishes, stored)
        results = {result.driver_id: result for result in cars}
        seats, accidents = ({}, []) if is_bare else _seats_and_accidents(race, results)
        proposed = ProposedResult(race, results, stored, seats, accidents, sheet)
        check_result(proposed, cars)
        if sheet and proposed.seats and len(sheet.tables) > 1:
            fix_line_up(race.round, actor=actor, sheet=sheet)  # or one who is left out would turn up at another table
        written = len(log.rows)
        if race.round.state == Round.State.POSTPONED:
            resume_round(log, race.round)
        if _write(log, cars, stored):
            log.update(race, source=source)
            if not is_bare:
                _follow_result(log, proposed, source)
        return len(log.rows) > written


def check_first_result(race: Race, finishes: Sequence[Finish], sheet: Sheet) -> None:
    """Raises the `ResultError` that these cars would meet at a table with no result. It writes nothing."""
    cars = _results(race, finishes, {})
    results = {result.driver_id: result for result in cars}
    check_result(ProposedResult(race, results, {}, *_seats_and_accidents(race, results), sheet), cars)


def report_ending(race: Race, *, actor: Actor, stopped: bool | None = None, restarts: int | None = None) -> None:
    """Notes that a race was stopped or restarted. Only what its accident rolls do not already show is kept."""
    summary = Message("history.ending", "Corrected how {race} ended", race=race.message)
    with change(race.round.season, actor, summary) as log:
        if stopped is not None:
            log.update(race, reported_stopped=stopped and not race.drivers_who_caused(RaceEffect.STOPPED))
        if restarts is not None:
            log.update(race, reported_restarts=restarts if restarts > race.restarts_by_accident else 0)


def clear_result(race: Race, *, actor: Actor, version: str | None = None) -> None:
    """Makes the race one that has not finished. What people spent and rolled in it stays, and what bots did goes."""
    summary = Message("history.result_cleared", "Cleared the result of {race}", race=race.message)
    with change(race.round.season, actor, summary) as log:
        check_version(race, version)
        log.delete_all(race.results.all())
        log.update(race, source="", reported_stopped=False, reported_restarts=0)
        take_back_machine_facts(log, race)


def take_back_machine_facts(log: ChangeLog, race: Race) -> None:
    """Deletes the spends and accident rolls that a machine made in this race."""
    take_back_spends(log, race.spends.filter(source__in=MACHINES))
    take_back_accidents(log, race.accidents.filter(source__in=MACHINES))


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


def check_version(race: Race, version: str | None) -> None:
    if version is not None and version != result_version(race):
        raise ConflictError(
            Message(
                "result.overtaken",
                "The result of {race} has been saved or changed since you last saw it.",
                race=race.message,
            )
        )


def _results(race: Race, finishes: Sequence[Finish], stored: Mapping[int, Result]) -> list[Result]:
    stand_ins = [finish.driver for finish in finishes if finish.stands_in_for]
    entries = race.round.season.entries.filter(driver__in=stand_ins) if stand_ins else ()
    own_teams = {each.driver_id: each.team_id for each in entries}
    own_teams |= {driver: each.own_team_id for driver, each in stored.items() if each.stands_in_for_id}
    results = []
    for finish in finishes:
        driver = finish.driver.pk
        values = {field.name: value for field in fields(finish) if (value := getattr(finish, field.name)) is not None}
        values |= {
            "cause": finish.cause or "",
            "reason": tidy(finish.reason),
            "penalty_reason": tidy(finish.penalty_reason),
        }
        result = Result(pk=stored[driver].pk if driver in stored else None, race=race, round=race.round, **values)
        if finish.stands_in_for is None and finish.own_team:
            result.own_team = None
        elif finish.stands_in_for and finish.own_team is None:
            result.own_team_id = own_teams[driver]
        results.append(result)
    return results


def _seats_and_accidents(race: Race, results: Mapping[int, Result]) -> tuple[dict[int, Seat], list[Accident]]:
    seats = {seat.driver_id: seat for seat in race.round.seats.all()}
    in_round = Accident.objects.filter(race__round=race.round).select_related("driver")
    return seats, [each for each in in_round if each.race_id == race.pk or each.driver_id in results]


def _follow_result(log: ChangeLog, proposed: ProposedResult, source: Race.Source) -> None:
    """Brings the round's other facts into line with a result that has just been written."""
    race, results = proposed.race, proposed.results
    spends = list(Spend.objects.filter(race__round=race.round))
    others: list[Seat | Accident | Spend] = [*proposed.seats.values(), *proposed.accidents, *spends]
    for driver in sorted({each.driver_id for each in others if each.race_id != race.pk} & results.keys()):
        move_driver(log, driver, race)
    starters = {driver for driver, result in results.items() if result.status not in NON_STARTERS}
    theirs = [each for each in spends if each.race_id == race.pk or each.driver_id in results]
    log.delete_all(Spend.objects.filter(pk__in=[each.pk for each in theirs if each.driver_id not in starters]))
    for spend in (each for each in theirs if each.team_id and each.driver_id in starters):
        # A Team Point comes from the team whose car it was.
        log.update(spend, team_id=results[spend.driver_id].team_id or spend.team_id)
    if source == Race.Source.TYPED:
        before = {driver: result.cause for driver, result in proposed.stored.items()}
        causes = {driver: Cause(r.cause) for driver, r in results.items() if r.cause and r.cause != before.get(driver)}
        take_back_rolls_ruled_out(log, race, causes)
        for seat in race.seats.filter(driver__in=list(causes)).exclude(out_order=None):
            log.update(seat, cause=causes[seat.driver_id])


def _write(log: ChangeLog, results: Sequence[Result], stored: dict[int, Result]) -> bool:
    """Changed rows go out before they come back in, so two cars can swap places under the unique constraints."""
    same = {r.driver_id for r in results if r.pk and rows.snapshot(r) == rows.snapshot(stored[r.driver_id])}
    stale = [result.pk for driver, result in stored.items() if driver not in same]
    for batch in rows.batches(stale):
        log.delete_all(Result.objects.filter(pk__in=batch))
    fresh = log.create_all([result for result in results if result.driver_id not in same])
    return bool(stale or fresh)
