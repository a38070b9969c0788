"""A season's rounds, with who won those that have been run."""

from collections.abc import Sequence
from dataclasses import dataclass

from league.models import Driver, Round, Team
from league.selectors.facts import Roster, SeasonRecord
from league.selectors.seasons import rounds_to_add, soonest_first
from rules.championship.scoring import score_round


@dataclass(frozen=True, slots=True)
class Winner:
    driver: Driver
    team: Team | None


@dataclass(frozen=True, slots=True)
class Fixture:
    """A round on the calendar, and how far it has got."""

    round: Round
    winners: list[Winner]  # one for each table
    tables_run: list[int]
    tables_to_run: list[int]

    @property
    def played(self) -> bool:
        return bool(self.tables_run)

    @property
    def under_way(self) -> bool:
        """Whether it has a result at one table and waits for another."""
        return bool(self.tables_run and self.tables_to_run)


def fixture(record: SeasonRecord, names: Roster, number: int) -> Fixture:
    facts = record.facts.round(number)
    assert facts is not None
    cars = [score.car for score in score_round(record.facts, facts) if score.won]
    winners = [Winner(names.drivers[car.driver], names.teams.get(car.team or 0)) for car in cars]
    run, to_run = ([race.table for race in facts.races if bool(race.cars) is done] for done in (True, False))
    return Fixture(record.rounds[number], winners, run, to_run)


def upcoming(record: SeasonRecord, names: Roster) -> Fixture | None:
    """The round to run or finish next: a postponed one only when no other is left. It costs no query."""
    waiting = (record.rounds[each.number] for each in record.facts.rounds if not (each.complete or each.cancelled))
    first = next(iter(soonest_first(waiting)), None)
    return fixture(record, names, first.number) if first and not record.season.closed else None


def running_season(records: Sequence[SeasonRecord]) -> SeasonRecord | None:
    """Of one game's seasons, the last raced in; or, once that is over, the first after it that is not."""
    raced = [index for index, each in enumerate(records) if any(round_.played for round_ in each.facts.rounds)]
    since = records[raced[-1] if raced else 0 :]
    return next((each for each in since if not is_over(each)), since[-1] if since else None)


def is_over(record: SeasonRecord) -> bool:
    rounds = record.facts.rounds
    waiting = any(not (each.complete or each.cancelled) for each in rounds)
    return record.season.closed or not (waiting or rounds_to_add(record.season, rounds))
