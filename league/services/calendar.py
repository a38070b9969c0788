"""A season's rounds and their tables."""

import datetime
from typing import TypedDict, Unpack

from django.db.models import Max

from league.models import Race, Round, Season
from league.names import tidy
from league.selectors.facts import table_record
from league.selectors.seasons import last_played, slot
from league.services.changes import Actor, ChangeLog, change
from league.services.checks import check_season
from rules.championship.limits import check_season_length
from rules.errors import IllegalError


class RoundDetails(TypedDict, total=False):
    name: str
    circuit: str
    date: datetime.date | None
    time: datetime.time | None


def add_round(
    season: Season, number: int | None = None, *, actor: Actor, planned: bool = True, **details: Unpack[RoundDetails]
) -> Round:
    """At the end of the calendar, unless given a number."""
    with change(season, actor, "") as log:
        if number is None:
            number = (season.rounds.aggregate(last=Max("number"))["last"] or 0) + 1
        check_season_length(number, season.rounds.filter(state=Round.State.CANCELLED).count(), season.rules)
        if season.rounds.filter(number=number).exists():
            raise IllegalError(f"Round {number} is already on the calendar.", "number")
        log.summary = log.summary or f"Added round {number}"
        round_ = log.create(Round(season=season, number=number, planned=planned, **_tidied(details)))
        log.create(Race(round=round_))
    return round_


def update_round(round_: Round, *, actor: Actor, **details: Unpack[RoundDetails]) -> None:
    with change(round_.season, actor, f"Changed the details of round {round_.number}") as log:
        log.update(round_, **_tidied(details))


def set_round_state(round_: Round, state: Round.State, *, actor: Actor) -> None:
    """A cancelled round keeps its facts, which count again if it is put back. A postponed one waits its turn."""
    verb = {Round.State.SCHEDULED: "Put back", Round.State.POSTPONED: "Postponed", Round.State.CANCELLED: "Cancelled"}
    with change(round_.season, actor, f"{verb[state]} round {round_.number}") as log:
        if state == Round.State.POSTPONED and round_.results.exists():
            raise IllegalError(f"{round_} has been run. Clear its result to postpone it.", "state")
        round_.refresh_from_db(fields=["state"])
        if (round_.state, state) == (Round.State.POSTPONED, Round.State.SCHEDULED):
            resume_round(log, round_)
        log.update(round_, state=state)
        check_season(round_.season)


def resume_round(log: ChangeLog, round_: Round) -> None:
    """A postponed round counts from when it is really run, for pits, balances and injuries."""
    last = last_played(round_.season)
    log.update(round_, state=Round.State.SCHEDULED)
    if last is not None and slot(last) > round_.number:
        turn = (round_.season.rounds.aggregate(turn=Max("run_turn"))["turn"] or 0) + 1
        log.update(round_, run_after=slot(last), run_turn=turn)


def remove_round(round_: Round, *, actor: Actor) -> None:
    with change(round_.season, actor, f"Removed round {round_.number}") as log:
        if round_.results.exists():
            raise IllegalError(f"{round_} has a result. Cancel it, or clear the result first.")
        _hand_back(log, round_)
        log.delete(round_)
        check_season(round_.season)


def table_of(round_: Round, table: int = 1, *, actor: Actor) -> Race:
    """That table's race, added if need be."""
    if race := round_.races.filter(table=table).first():
        return race
    with change(round_.season, actor, f"Added table {table} to round {round_.number}") as log:
        return log.create(Race(round=round_, table=table))


def remove_table(race: Race, *, actor: Actor) -> None:
    with change(race.round.season, actor, f"Removed table {race.table} of round {race.round.number}") as log:
        if race.table == 1:
            raise IllegalError("A round keeps its first table.")
        log.delete(race)


def _hand_back(log: ChangeLog, round_: Round) -> None:
    """What counts from the end of this round now counts from the end of the one before, and not from the start."""
    record = table_record(round_.season)
    earlier = record.facts.before(round_.number)
    previous = record.rounds[earlier[-1].number] if earlier else None
    for adjustment in round_.adjustments.all():
        log.update(adjustment, round=previous)
    for vote in round_.votes.all():
        log.update(vote, after_round=previous)


def _tidied(details: RoundDetails) -> dict[str, object]:
    return {name: tidy(value) if isinstance(value, str) else value for name, value in details.items()}
