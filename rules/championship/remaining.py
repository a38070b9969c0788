"""What is left of a season: its rounds still to run, and who is already known to miss them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.championship.facts import RoundFacts, SeasonFacts
from rules.championship.league_state import BanReason, LeagueState, StartBan
from rules.championship.seating import table_sizes


@dataclass(frozen=True, slots=True)
class RoundLeft:
    """A round with no result yet, at some or all of its tables."""

    number: int
    tables: int = 1  # still to race
    out: frozenset[int] = frozenset()  # drivers who may not start, or have raced at another table
    withdrawn: frozenset[int] = frozenset()  # those of them for whom nobody can stand in


def rounds_left(seasons: Sequence[SeasonFacts], numbers: Sequence[int]) -> list[RoundLeft]:
    """Rounds `numbers` of the last of a league's seasons, in the order in which they will be run."""
    season = seasons[-1]
    usual_tables = _usual_tables(season)
    states: dict[int, LeagueState] = {}
    served: set[tuple[int, StartBan]] = set()
    left = []
    for number in numbers:
        # Replaying the league is slow, and a round in which nothing has happened changes nobody's ban.
        moment = sum(_has_news(each) for each in season.before(number))
        if moment not in states:
            states[moment] = LeagueState(seasons, number)
        round_ = season.round(number) or RoundFacts(number)
        bans = {driver: ban for driver, ban in states[moment].bans(round_).items() if (driver, ban) not in served}
        served |= {(driver, ban) for driver, ban in bans.items() if ban.reason is BanReason.INJURED}
        left.append(_round_left(season, round_, bans, usual_tables))
    return left


def _has_news(round_: RoundFacts) -> bool:
    return any(race.cars or race.accidents for race in round_.races)


def _usual_tables(season: SeasonFacts) -> int:
    """The number of tables to expect: as many as any round has had, or as would seat everyone who is entered."""
    entered = len(table_sizes(len(season.entries), season.rules.table_size))
    return max([entered, *(len(each.races) for each in season.rounds)])


def _round_left(season: SeasonFacts, round_: RoundFacts, bans: Mapping[int, StartBan], usual_tables: int) -> RoundLeft:
    cars = [car for race in round_.races for car in race.cars]
    accounted_for = {car.driver if car.stands_in_for is None else car.stands_in_for for car in cars}
    withdrawn = {driver for driver, ban in bans.items() if ban.car_withdrawn}
    return RoundLeft(
        round_.number,
        sum(not race.cars for race in round_.races) if cars else usual_tables,
        frozenset({*bans, *accounted_for, *(car.driver for car in cars)}),
        frozenset(withdrawn | accounted_for),
    )
