"""A season's rounds, with who won those that have been run."""

from dataclasses import dataclass

from league.models import Driver, Round, Team
from league.selectors.facts import Roster, SeasonRecord
from rules.championship.scoring import score_round


@dataclass(frozen=True, slots=True)
class Winner:
    driver: Driver
    team: Team | None


@dataclass(frozen=True, slots=True)
class Fixture:
    round: Round
    played: bool
    winners: list[Winner]  # one for each table


def fixture(record: SeasonRecord, names: Roster, number: int) -> Fixture:
    facts = record.facts.round(number)
    assert facts is not None
    cars = [score.car for score in score_round(record.facts, facts) if score.won]
    winners = [Winner(names.drivers[car.driver], names.teams.get(car.team or 0)) for car in cars]
    return Fixture(record.rounds[number], facts.played, winners)


def upcoming(record: SeasonRecord) -> Round | None:
    """The next round that is going ahead, found without a query."""
    waiting = (record.rounds[each.number] for each in record.facts.rounds if not each.complete)
    scheduled = (round_ for round_ in waiting if round_.state == Round.State.SCHEDULED)
    return None if record.season.closed else next(scheduled, None)
