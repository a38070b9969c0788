"""A league's roll of champions, its records and its memorial."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from league.models import Accident, Driver, Player, Round, Season, Team
from league.selectors.careers import Campaign, Career, Careers
from rules.championship.accidents import Harm
from rules.championship.careers import longest_streak, one_twos
from rules.championship.points import Points

HOLDERS = 3


class Titles(NamedTuple):
    season: Season
    drivers: list[Campaign]
    teams: list[Campaign]


class Holder(NamedTuple):
    who: Driver | Team | Player
    team: Team | None
    figure: Points
    when: str = ""


@dataclass(frozen=True, slots=True)
class Record:
    title: str
    holders: list[Holder]
    also: int  # more who are level with the last of them


class Farewell(NamedTuple):
    accident: Accident
    round: Round
    career: Career


def roll_of_champions(careers: Careers) -> list[Titles]:
    """Newest first."""
    roll = {pk: Titles(table.record.season, [], []) for pk, table in careers.seasons.items()}
    for campaign in _campaigns([*careers.drivers.values(), *careers.teams.values()]):
        if campaign.champion:
            titles = roll[campaign.season.pk]
            (titles.teams if isinstance(campaign.who, Team) else titles.drivers).append(campaign)
    return [titles for titles in reversed(roll.values()) if titles.drivers or titles.teams]


def driver_records(careers: Careers) -> list[Record]:
    drivers = list(careers.drivers.values())
    charges = [
        Holder(each.who, each.team, outing.score.car.grid or 0, f"{each.season.name}, round {outing.round}")
        for each in _campaigns(drivers)
        for outing in each.outings
        if outing.score.won and outing.score.car.grid != 1
    ]
    return _held(
        *_records(drivers),
        _most("Wins in a row", drivers, lambda each: longest_streak(each.outings, lambda o: o.score.won)),
        _most("Points finishes in a row", drivers, lambda e: longest_streak(e.outings, lambda o: o.score.points > 0)),
        _record("Lowest grid slot to win from", charges),
        _most("Starts", drivers, lambda each: each.totals.starts),
        _most("Retirements", drivers, lambda each: each.totals.retirements),
    )


def team_records(careers: Careers) -> list[Record]:
    teams = list(careers.teams.values())
    return _held(*_records(teams), _most("One-two finishes", teams, lambda each: one_twos(each.outings)))


def farewells(careers: Careers) -> list[Farewell]:
    """Every career that an accident ended, oldest first."""
    accidents = Accident.objects.filter(driver__league=careers.league, harm=Harm.CAREER_OVER).select_related("race")
    by_race = {(each.race.round_id, each.driver_id): each for each in accidents}
    return [
        Farewell(accident, round_, careers.drivers[driver])
        for table in careers.seasons.values()
        if table.record.facts.rules.accidents
        for round_ in table.record.rounds.values()
        if round_.state != Round.State.CANCELLED
        for (round_id, driver), accident in by_race.items()
        if round_id == round_.pk
    ]


def _campaigns(careers: Iterable[Career]) -> list[Campaign]:
    return [campaign for career in careers for campaign in career.campaigns]


def _records(careers: list[Career]) -> list[Record]:
    """Those kept for drivers and teams alike."""
    seasons = _campaigns(careers)
    return [
        _most("Titles", careers, lambda each: each.titles),
        _most("Wins", careers, lambda each: each.totals.wins),
        _most("Podiums", careers, lambda each: each.totals.podiums),
        _most("Poles", careers, lambda each: each.totals.poles),
        _most("Points", careers, lambda each: each.points),
        _record("Wins in a season", [Holder(e.who, e.team, e.totals.wins, e.season.name) for e in seasons]),
        _record("Points in a season", [Holder(e.who, e.team, e.points, e.season.name) for e in seasons]),
    ]


def _most(title: str, careers: Iterable[Career], figure: Callable[[Career], Points]) -> Record:
    return _record(title, [Holder(each.who, each.team, figure(each)) for each in careers])


def _record(title: str, holders: Iterable[Holder]) -> Record:
    best = sorted((each for each in holders if each.figure > 0), key=lambda each: (-each.figure, each.who.key))
    return Record(title, best[:HOLDERS], sum(each.figure == best[HOLDERS - 1].figure for each in best[HOLDERS:]))


def _held(*records: Record) -> list[Record]:
    return [record for record in records if record.holders]
