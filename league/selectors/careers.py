"""Drivers, teams and players across a league's seasons."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from heapq import merge
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from league.models import Driver, League, Player, Result, Round, Season, Team
from league.names import alphabetical
from league.selectors.facts import SeasonRecord, derived, roster, season_records
from league.selectors.seasons import seasons_in_order
from league.selectors.tables import Tables, tables_of
from rules.championship.careers import CarInRace, Totals, outings, totals
from rules.championship.points import Points, exact
from rules.championship.scoring import Score
from rules.championship.standings import Standing, champions
from rules.championship.terms import Cause, Game, Status
from rules.messages import Message, Parameter

_NOT_RECORDED = Message("career.cause_not_recorded", "Not recorded")


@dataclass(frozen=True)
class CareerSeason:
    """A driver's or a team's season. A guest's has no standing."""

    season: Season
    who: Driver | Team
    team: Team | None
    standing: Standing | None
    champion: bool
    outings: list[CarInRace]
    title_is_shared: bool = False

    @cached_property
    def totals(self) -> Totals:
        return totals(self.outings)

    @property
    def points(self) -> Points:
        """All that was scored, with nothing dropped or averaged."""
        return self.standing.gross if self.standing else 0


@dataclass(frozen=True)
class Career:
    who: Driver | Team | Player
    seasons: list[CareerSeason] = field(default_factory=list)  # oldest first

    @cached_property
    def outings(self) -> list[CarInRace]:
        """Every race in the order it was run, though a player may have had several drivers in a season."""
        by_season = ([year.outings for year in years] for _, years in groupby(self.seasons, attrgetter("season")))
        return [outing for runs in by_season for outing in merge(*runs, key=attrgetter("turn"))]

    @cached_property
    def totals(self) -> Totals:
        return totals(self.outings)

    @property
    def points(self) -> Points:
        return exact(sum(year.points for year in self.seasons))

    @property
    def titles(self) -> int:
        return sum(year.champion for year in self.seasons)

    @property
    def team(self) -> Team | None:
        """The latest team."""
        return self.who if isinstance(self.who, Team) else self.seasons[-1].team if self.seasons else None


class Appearance(NamedTuple):
    round: Round
    driver: Driver
    score: Score


def season_tables(league: League) -> list[Tables]:
    """Every season's tables, oldest first."""
    records, names = season_records(seasons_in_order(league)), roster(league)
    return [tables_of(record, names) for record in records]


class Careers:
    """Every career in a league, by id. A race is its driver's, and its points go to whoever was credited."""

    def __init__(self, league: League) -> None:
        self.league = league
        self.seasons = {table.record.season.pk: table for table in season_tables(league)}
        self.roster = next((table.roster for table in self.seasons.values()), None) or roster(league)
        self.drivers = {pk: Career(driver) for pk, driver in self.roster.drivers.items()}
        self.teams = {pk: Career(team) for pk, team in self.roster.teams.items()}
        for table in self.seasons.values():
            self._add(table)

    @cached_property
    def players(self) -> dict[int, Career]:
        players = {player.pk: Career(player) for player in self.league.players.all()}
        for pk, driver in self.roster.drivers.items():
            if driver.player_id in players:
                players[driver.player_id].seasons.extend(self.drivers[pk].seasons)
        order = list(self.seasons)
        for career in players.values():
            career.seasons.sort(key=lambda year: (order.index(year.season.pk), year.who.pk))
        return players

    def latest(self, career: Career, count: int) -> list[Appearance]:
        """The latest results, newest first."""
        return [
            Appearance(
                self.seasons[each.season].record.rounds[each.round],
                self.roster.drivers[each.score.car.driver],
                each.score,
            )
            for each in career.outings[: -count - 1 : -1]
        ]

    def drivers_for(self, team: Career) -> list[Driver]:
        """Everyone who has raced for it or been entered by it, the latest first."""
        entered = [pk for pk, each in self.drivers.items() if each.team == team.who]
        raced = [each.score.car.driver for each in reversed(team.outings)]
        return [self.roster.drivers[pk] for pk in dict.fromkeys([*raced, *entered])]

    def retirements(self, career: Career) -> list[tuple[Parameter, int]]:
        """The count of retirements by cause, the commonest first. An imported result has only its reason."""
        retired = {(o.season, o.round, o.score.car.driver) for o in career.outings if o.score.status is Status.RETIRED}
        results = Result.objects.filter(driver__in={driver for _, _, driver in retired}, status=Status.RETIRED)
        rows = results.values_list("round__season", "round__number", "driver", "cause", "reason")
        # One game's words for the whole career, so that a cause is never counted on two lines.
        games = {self.seasons[season].record.season.game for season, _, _ in retired}
        game = games.pop() if len(games) == 1 else Game.FORMULE_DE
        causes: Counter[Parameter] = Counter(
            Cause(cause).message_in(game) if cause else reason.capitalize() or _NOT_RECORDED
            for season, number, driver, cause, reason in rows
            if (season, number, driver) in retired
        )
        return sorted(causes.items(), key=lambda each: (-each[1], str(each[0])))

    def team_mate(self, career: Career) -> Career | None:
        """The latest team-mate: of the last race shared with one, or else of the last season's entries."""
        mine = {(each.race, each.score.car.team) for each in career.outings if each.score.car.team}
        for year in reversed(career.seasons):
            table = self.seasons[year.season.pk]
            raced = [o.score.car.driver for o in _outings_in(table.record) if (o.race, o.score.car.team) in mine]
            entered = [line.driver.pk for line in table.drivers if line.team and line.team == year.team]
            for pk in [*reversed(raced), *entered]:
                if pk != career.who.pk:
                    return self.drivers[pk]
        return None

    def _add(self, table: Tables) -> None:
        season = table.record.season
        by_driver: dict[int, list[CarInRace]] = defaultdict(list)
        by_team: dict[int | None, list[CarInRace]] = defaultdict(list)
        for outing in _outings_in(table.record):
            by_driver[outing.score.car.driver].append(outing)
            by_team[outing.score.team].append(outing)
        crowned = _crowned(season, [line.standing for line in table.drivers])
        for line in table.drivers:
            pk = line.driver.pk
            year = CareerSeason(
                season, line.driver, line.team, line.standing, pk in crowned, by_driver.pop(pk, []), len(crowned) > 1
            )
            self.drivers[pk].seasons.append(year)
        for pk, run in by_driver.items():
            team = self.roster.teams.get(run[-1].score.car.team or 0)
            self.drivers[pk].seasons.append(CareerSeason(season, self.roster.drivers[pk], team, None, False, run))
        crowned = _crowned(season, [each.standing for each in table.teams])
        for each in table.teams:
            pk = each.team.pk
            year = CareerSeason(
                season, each.team, each.team, each.standing, pk in crowned, by_team[pk], len(crowned) > 1
            )
            self.teams[pk].seasons.append(year)


def by_success(careers: Iterable[Career]) -> list[Career]:
    return sorted(
        careers, key=lambda each: (-each.titles, -each.totals.wins, -each.points, alphabetical(each.who.name))
    )


def _outings_in(record: SeasonRecord) -> list[CarInRace]:
    return derived([record], "outings", lambda: outings(record.facts))


def _crowned(season: Season, table: Sequence[Standing]) -> set[int]:
    return {line.id for line in champions(table)} if season.closed else set()
