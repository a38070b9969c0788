"""The standings, with names."""

from collections.abc import Mapping
from dataclasses import dataclass

from league.models import Driver, Round, Season, Team
from league.names import alphabetical
from league.selectors.facts import Roster, SeasonRecord, derived, roster, season_record
from rules.championship.standings import Standing, Standings, standings
from rules.errors import MalformedError
from rules.messages import Message


@dataclass(frozen=True, slots=True)
class DriverStanding:
    driver: Driver
    team: Team | None
    standing: Standing


@dataclass(frozen=True, slots=True)
class TeamStanding:
    team: Team
    standing: Standing


@dataclass(frozen=True)
class Tables:
    record: SeasonRecord
    roster: Roster
    rounds: list[Round]  # those counted, as they were run
    drivers: list[DriverStanding]
    teams: list[TeamStanding]


def tables(season: Season, after: int | None = None) -> Tables:
    """The drivers' and teams' tables once round `after` is past, or as they stand."""
    record = season_record(season)
    return tables_of(record, roster(season.league), after)


def check_after(season: Season, after: int | None) -> None:
    if after and not season.rounds.filter(number=after).exists():
        raise MalformedError(
            Message("season.no_such_round", "{season} has no round {round}.", season=season.name, round=after), "after"
        )


def standings_in(record: SeasonRecord, after: int | None = None) -> Standings:
    """The standings by id, shared between readers."""
    return derived([record], ("standings", after), lambda: standings(record.facts, after))


def tables_of(record: SeasonRecord, names: Roster, after: int | None = None) -> Tables:
    """Those who share a rank are listed by name."""
    table = standings_in(record, after)
    entered = {entry.driver: entry.team for entry in record.facts.entries}
    drivers = [
        DriverStanding(names.drivers[line.id], names.teams.get(shown_team(line, entered, after) or 0), line)
        for line in table.drivers
    ]
    teams = [TeamStanding(names.teams[line.id], line) for line in table.teams]
    return Tables(
        record,
        names,
        [record.rounds[each.number] for each in record.facts.through(after) if each.played],
        sorted(drivers, key=lambda line: (line.standing.order, alphabetical(line.driver.name))),
        sorted(teams, key=lambda line: (line.standing.order, alphabetical(line.team.name))),
    )


def shown_team(line: Standing, entered: Mapping[int, int | None], after: int | None = None) -> int | None:
    """Today's team in today's table, and in an earlier one the team last raced for."""
    raced_for = next((cell.scores[0].car.team for cell in reversed(line.rounds.values())), None)
    today = entered.get(line.id)
    return (today or raced_for) if after is None else (raced_for or today)
