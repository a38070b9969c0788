"""A season's rounds and their tables."""

import datetime
from typing import TypedDict, Unpack

from django.db.models import Max

from league.models import Accident, Race, Round, Season
from league.names import tidy
from league.selectors.facts import season_record
from league.selectors.seasons import calendar_of, last_played, slot
from league.services.aftermath import take_back_accidents
from league.services.changes import Actor, ChangeLog, change
from league.services.checks import check_season
from rules.championship.calendar import check_new_round
from rules.errors import IllegalError
from rules.messages import Message


class RoundDetails(TypedDict, total=False):
    name: str
    circuit: str
    date: datetime.date | None
    time: datetime.time | None
    venue: str
    host: str
    note: str


def add_round(
    season: Season, number: int | None = None, *, actor: Actor, planned: bool = True, **details: Unpack[RoundDetails]
) -> Round:
    """Adds a round at the end of the calendar, unless given a number."""
    with change(season, actor) as log:
        calendar = calendar_of(season)
        end = max((each.number for each in calendar), default=0)
        number = end + 1 if number is None else number
        if any(each.number == number for each in calendar):
            raise IllegalError(
                Message("round.taken", "Round {round} is already on the calendar.", round=number), "number"
            )
        check_new_round(calendar, number, season.rules)
        log.summary = log.summary or Message("round.added", "Added round {round}", round=number)
        # A calendar is no longer whole once it has been emptied, or a result has come from beyond its end.
        if season.calendar_complete and (not calendar or (number > end and not planned)):
            log.update(season, calendar_complete=False)
        round_ = log.create(Round(season=season, number=number, planned=planned, **_tidied(details)))
        log.create(Race(round=round_))
    return round_


def set_calendar_complete(season: Season, complete: bool, *, actor: Actor) -> None:
    """Says whether the calendar holds the whole season, so that the title can be settled when its rounds run out."""
    if complete:
        summary = Message("calendar.completed", "Declared the calendar of {season} complete", season=season.name)
    else:
        summary = Message("calendar.left_open", "Left the calendar of {season} open to more rounds", season=season.name)
    with change(season, actor, summary) as log:
        if complete and not season.rounds.exists():
            raise IllegalError(Message("calendar.empty", "The calendar has no round yet."), "calendar_complete")
        log.update(season, calendar_complete=complete)


def update_round(round_: Round, *, actor: Actor, **details: Unpack[RoundDetails]) -> None:
    with change(
        round_.season, actor, Message("round.changed", "Changed the details of round {round}", round=round_.number)
    ) as log:
        log.update(round_, **_tidied(details))


def set_round_state(round_: Round, state: Round.State, *, actor: Actor) -> None:
    """Postpones, cancels or puts back a round. A cancelled one keeps its facts, which count again if put back."""
    summaries = {
        Round.State.SCHEDULED: Message("round.put_back", "Put back round {round}", round=round_.number),
        Round.State.POSTPONED: Message("round.postponed", "Postponed round {round}", round=round_.number),
        Round.State.CANCELLED: Message("round.cancelled", "Cancelled round {round}", round=round_.number),
    }
    with change(round_.season, actor, summaries[state]) as log:
        if state == Round.State.POSTPONED and round_.results.exists():
            raise IllegalError(
                Message(
                    "round.run_so_not_postponed",
                    "Round {round} has been run. Clear its result to postpone it.",
                    round=round_.number,
                ),
                "state",
            )
        round_.refresh_from_db(fields=["state"])
        if (round_.state, state) == (Round.State.POSTPONED, Round.State.SCHEDULED):
            resume_round(log, round_)
        log.update(round_, state=state)
        check_season(round_.season)


def resume_round(log: ChangeLog, round_: Round) -> None:
    """Schedules a postponed round, which counts from when it is really run for pits, balances and injuries."""
    last = last_played(round_.season)
    log.update(round_, state=Round.State.SCHEDULED)
    if last is not None and slot(last) > round_.number:
        turn = (round_.season.rounds.aggregate(turn=Max("run_turn"))["turn"] or 0) + 1
        log.update(round_, run_after=slot(last), run_turn=turn)


def remove_round(round_: Round, *, actor: Actor) -> None:
    with change(round_.season, actor, Message("round.removed", "Removed round {round}", round=round_.number)) as log:
        if round_.results.exists():
            raise IllegalError(
                Message(
                    "round.run_so_not_removed",
                    "Round {round} has a result. Cancel it, or clear the result first.",
                    round=round_.number,
                )
            )
        _hand_back(log, round_)
        take_back_accidents(log, Accident.objects.filter(race__round=round_))
        log.delete(round_)
        check_season(round_.season)


def table_of(round_: Round, table: int = 1, *, actor: Actor) -> Race:
    """That table's race, added if need be."""
    if race := round_.races.filter(table=table).first():
        return race
    summary = Message("table.added", "Added table {table} to round {round}", table=table, round=round_.number)
    with change(round_.season, actor, summary) as log:
        return log.create(Race(round=round_, table=table))


def remove_table(race: Race, *, actor: Actor) -> None:
    summary = Message(
        "table.removed", "Removed table {table} of round {round}", table=race.table, round=race.round.number
    )
    with change(race.round.season, actor, summary) as log:
        if race.table == 1:
            raise IllegalError(Message("table.first_stays", "A round keeps its first table."))
        take_back_accidents(log, race.accidents.all())
        log.delete(race)


def _hand_back(log: ChangeLog, round_: Round) -> None:
    """What counts from the end of this round now counts from the end of the one before, and not from the start."""
    record = season_record(round_.season)
    earlier = record.facts.before(round_.number)
    previous = record.rounds[earlier[-1].number] if earlier else None
    for adjustment in round_.adjustments.all():
        log.update(adjustment, round=previous)
    for vote in round_.votes.all():
        log.update(vote, after_round=previous)


def _tidied(details: RoundDetails) -> dict[str, object]:
    tidied = {name: tidy(value) if isinstance(value, str) else value for name, value in details.items()}
    if "note" in details:
        tidied["note"] = "\n".join(map(tidy, details["note"].strip().splitlines()))
    return tidied
