"""A league's roll of champions, its records and its memorial."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from league.models import Accident, Driver, League, Player, Round, Season, Team
from league.names import alphabetical
from league.selectors.careers import Career, Careers, CareerSeason
from rules.championship.accidents import Harm
from rules.championship.careers import longest_streak, one_twos
from rules.championship.points import Points
from rules.messages import Message, Parameter

HOLDERS = 3


class SeasonChampions(NamedTuple):
    season: Season
    drivers: list[CareerSeason]
    teams: list[CareerSeason]


class RecordHolder(NamedTuple):
    who: Driver | Team | Player
    team: Team | None
    figure: Points
    when: Parameter = ""


@dataclass(frozen=True, slots=True)
class LeagueRecord:
    title: Message
    holders: list[RecordHolder]
    also: int  # more who are level with the last of them


class EndedCareer(NamedTuple):
    accident: Accident
    round: Round
    career: Career


@dataclass(frozen=True)
class RecordBook:
    champions: list[SeasonChampions]
    drivers: list[LeagueRecord]
    teams: list[LeagueRecord]
    memorial: list[EndedCareer]

    @property
    def sections(self) -> list[tuple[Message, list[LeagueRecord]]]:
        return [
            (Message("record.of_drivers", "Drivers’ records"), self.drivers),
            (Message("record.of_teams", "Teams’ records"), self.teams),
        ]


def record_book(league: League) -> RecordBook:
    careers = Careers(league)
    return RecordBook(
        roll_of_champions(careers), driver_records(careers), team_records(careers), ended_careers(careers)
    )


def roll_of_champions(careers: Careers) -> list[SeasonChampions]:
    """The champions of each closed season, newest first."""
    roll = {pk: SeasonChampions(table.record.season, [], []) for pk, table in careers.seasons.items()}
    for year in _seasons_of([*careers.drivers.values(), *careers.teams.values()]):
        if year.champion:
            titles = roll[year.season.pk]
            (titles.teams if isinstance(year.who, Team) else titles.drivers).append(year)
    return [titles for titles in reversed(roll.values()) if titles.drivers or titles.teams]


def driver_records(careers: Careers) -> list[LeagueRecord]:
    drivers = list(careers.drivers.values())
    charges = [
        RecordHolder(
            each.who,
            each.team,
            outing.score.car.grid or 0,
            Message("record.when", "{season}, round {round}", season=each.season.name, round=outing.round),
        )
        for each in _seasons_of(drivers)
        for outing in each.outings
        if outing.score.won and outing.score.car.grid != 1
    ]
    return _held(
        *_records(drivers),
        _most(
            Message("record.wins_in_a_row", "Wins in a row"),
            drivers,
            lambda each: longest_streak(each.outings, lambda o: o.score.won),
        ),
        _most(
            Message("record.points_finishes_in_a_row", "Points finishes in a row"),
            drivers,
            lambda e: longest_streak(e.outings, lambda o: o.score.points > 0),
        ),
        _record(Message("record.lowest_grid_slot_to_win_from", "Lowest grid slot to win from"), charges),
        _most(Message("record.starts", "Starts"), drivers, lambda each: each.totals.starts),
        _most(Message("record.retirements", "Retirements"), drivers, lambda each: each.totals.retirements),
    )


def team_records(careers: Careers) -> list[LeagueRecord]:
    teams = list(careers.teams.values())
    return _held(
        *_records(teams),
        _most(Message("record.one_two_finishes", "One-two finishes"), teams, lambda each: one_twos(each.outings)),
    )


def ended_careers(careers: Careers) -> list[EndedCareer]:
    """Every career that an accident ended, oldest first."""
    accidents = Accident.objects.filter(driver__league=careers.league, harm=Harm.CAREER_OVER).select_related("race")
    by_race = {(each.race.round_id, each.driver_id): each for each in accidents}
    return [
        EndedCareer(accident, round_, careers.drivers[driver])
        for table in careers.seasons.values()
        if table.record.facts.rules.accidents
        for round_ in table.record.rounds.values()
        if round_.state != Round.State.CANCELLED
        for (round_id, driver), accident in by_race.items()
        if round_id == round_.pk
    ]


def _seasons_of(careers: Iterable[Career]) -> list[CareerSeason]:
    return [year for career in careers for year in career.seasons]


def _records(careers: list[Career]) -> list[LeagueRecord]:
    """Those kept for drivers and teams alike."""
    seasons = _seasons_of(careers)
    return [
        _most(Message("record.titles", "Titles"), careers, lambda each: each.titles),
        _most(Message("record.wins", "Wins"), careers, lambda each: each.totals.wins),
        _most(Message("record.podiums", "Podiums"), careers, lambda each: each.totals.podiums),
        _most(Message("record.poles", "Poles"), careers, lambda each: each.totals.poles),
        _most(Message("record.points", "Points"), careers, lambda each: each.points),
        _record(
            Message("record.wins_in_a_season", "Wins in a season"),
            [RecordHolder(e.who, e.team, e.totals.wins, e.season.name) for e in seasons],
        ),
        _record(
            Message("record.points_in_a_season", "Points in a season"),
            [RecordHolder(e.who, e.team, e.points, e.season.name) for e in seasons],
        ),
    ]


def _most(title: Message, careers: Iterable[Career], figure: Callable[[Career], Points]) -> LeagueRecord:
    return _record(title, [RecordHolder(each.who, each.team, figure(each)) for each in careers])


def _record(title: Message, holders: Iterable[RecordHolder]) -> LeagueRecord:
    best = sorted(
        (each for each in holders if each.figure > 0), key=lambda each: (-each.figure, alphabetical(each.who.name))
    )
    return LeagueRecord(title, best[:HOLDERS], sum(each.figure == best[HOLDERS - 1].figure for each in best[HOLDERS:]))


def _held(*records: LeagueRecord) -> list[LeagueRecord]:
    return [record for record in records if record.holders]
