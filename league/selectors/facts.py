"""The record, read into the facts that the rules work on. The number of queries never depends on its size."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from django.db.models import Model, QuerySet

from league import models
from league.models import Driver, Round, Season, Team
from league.prepared import Rows, prepared_models, prepared_rows
from league.selectors.seasons import running_order, seasons_in_order
from rules.championship import facts
from rules.championship.accidents import Harm
from rules.championship.facts import Car, RaceFacts, RoundFacts, SeasonFacts
from rules.championship.league_state import LeagueState, StartBan
from rules.championship.points import exact
from rules.championship.terms import OptionalRule, PointKind, Role, Session, Status

_STATUSES = {status.value: status for status in Status}


@dataclass(frozen=True)
class Roster:
    """A league's drivers and teams by id."""

    drivers: dict[int, Driver]
    teams: dict[int, Team]

    def driver_name(self, driver: int | None) -> str | None:
        return None if driver is None else self.drivers[driver].name

    def team_name(self, team: int | None) -> str | None:
        return None if team is None else self.teams[team].name


@dataclass(frozen=True)
class SeasonRecord:
    """A season's facts, with its rounds by number in the order they are run."""

    season: Season
    facts: SeasonFacts
    rounds: dict[int, Round]


def roster(league: models.League) -> Roster:
    """Read it after the facts, so that it holds everyone they mention."""
    drivers, teams = _drivers(league.pk), _teams(league.pk)
    _belong(drivers, "league", league)
    _belong(teams, "league", league)
    return Roster({driver.pk: driver for driver in drivers}, {team.pk: team for team in teams})


def season_record(season: Season) -> SeasonRecord:
    return season_records([season])[0]


def table_record(season: Season) -> SeasonRecord:
    """Enough for the standings and results, in half the queries: no spends, accidents, votes or openings."""
    return _records([season])[0][0]


def season_records(seasons: Sequence[Season]) -> list[SeasonRecord]:
    records, races = _records(seasons)
    ids = [season.pk for season in seasons]
    _add_spends_and_accidents(ids, races)
    _add_votes_and_openings({record.season.pk: record.facts for record in records})
    return records


def history_to(season: Season) -> list[SeasonRecord]:
    """Every season of the league up to this one, which comes last. A spend long ago can still shape a balance."""
    seasons = seasons_in_order(season.league)
    return season_records([*seasons[: seasons.index(season)], season])


def league_state(season: Season, before: int | None = None) -> LeagueState:
    """Balances, injuries and conflicts ahead of round `before`, or as the season stands."""
    return LeagueState([record.facts for record in history_to(season)], before)


@prepared_models(Driver)
def _drivers(league: int) -> QuerySet[Driver]:
    return Driver.objects.filter(league=league)


@prepared_models(Team)
def _teams(league: int) -> QuerySet[Team]:
    return Team.objects.filter(league=league)


@prepared_models(Round)
def _rounds(*seasons: int) -> QuerySet[Round]:
    return Round.objects.filter(season__in=seasons)


@prepared_rows
def _cars(*rounds: int) -> Rows:
    columns = ("pk", "round_id", "table", *(f"results__{name}" for name in Car._fields))
    races = models.Race.objects.filter(round__in=rounds).order_by("round_id", "table")  # as the index has them
    return races.values_list(*columns)


@prepared_rows
def _entries(*seasons: int) -> Rows:
    entries = models.Entry.objects.filter(season__in=seasons).order_by("pk")
    return entries.values_list("season", "driver", "team", "role", "ranked", "driver__replaces")


@prepared_rows
def _adjustments(*seasons: int) -> Rows:
    adjustments = models.Adjustment.objects.filter(season__in=seasons).order_by("pk")
    return adjustments.values_list("season", "points", "driver", "team", "round__number", "reason")


def careers_over(season: Season, before: int | None = None) -> dict[int, StartBan]:
    """By driver. Most leagues have lost nobody, and are spared the replay."""
    lost = models.Accident.objects.filter(driver__league=season.league_id, harm=Harm.CAREER_OVER)
    return league_state(season, before).careers_over if lost.exists() else {}


def _records(seasons: Sequence[Season]) -> tuple[list[SeasonRecord], dict[int, RaceFacts]]:
    rounds = _rounds(*(season.pk for season in seasons))
    round_facts = {each.pk: RoundFacts(each.number, cancelled=each.state == Round.State.CANCELLED) for each in rounds}
    races = _races(round_facts)
    played = {pk for pk, each in round_facts.items() if each.played}
    records = {}
    for season in seasons:
        calendar = running_order((each for each in rounds if each.season_id == season.pk), played)
        _belong(calendar, "season", season)
        season_facts = SeasonFacts(season.rules, [round_facts[each.pk] for each in calendar], id=season.pk)
        records[season.pk] = SeasonRecord(season, season_facts, {each.number: each for each in calendar})
    _add_entries_and_adjustments({pk: record.facts for pk, record in records.items()})
    return list(records.values()), races


def _belong(rows: Sequence[Model], name: str, owner: Model) -> None:
    """Spares each row the query for an owner that is at hand. Assigning it would check much that is known."""
    for row in rows:
        row._state.fields_cache[name] = owner


def _races(rounds: dict[int, RoundFacts]) -> dict[int, RaceFacts]:
    races = {}
    counted = [pk for pk, each in rounds.items() if not each.cancelled]
    for (pk, round_id, table), rows in groupby(_cars(*counted), itemgetter(0, 1, 2)):
        # The rest of a row is a car: its driver, team, status and so on. A race with no result has one, of nulls.
        cars = [Car._make((row[3], row[4], _STATUSES[row[5]], *row[6:])) for row in rows if row[3]]
        races[pk] = RaceFacts(table, cars)
        rounds[round_id].races.append(races[pk])
    return races


def _add_entries_and_adjustments(seasons: dict[int, SeasonFacts]) -> None:
    entries: dict[int, list[facts.Entry]] = {pk: [] for pk in seasons}
    adjustments: dict[int, list[facts.Adjustment]] = {pk: [] for pk in seasons}
    for season, driver, team, role, ranked, replaces in _entries(*seasons):
        entries[season].append(facts.Entry(driver, team, Role(role), ranked, replaces))
    for season, points, *rest in _adjustments(*seasons):
        adjustments[season].append(facts.Adjustment._make((exact(points), *rest)))
    for pk, each in seasons.items():
        each.entries, each.adjustments = entries[pk], adjustments[pk]


def _add_spends_and_accidents(seasons: list[int], races: dict[int, RaceFacts]) -> None:
    spends = models.Spend.objects.filter(race__round__season__in=seasons).order_by("pk")
    for race, kind, driver, team in spends.values_list("race", "kind", "driver", "team"):
        if race in races:
            races[race].spends.append(facts.Spend(PointKind(kind), driver, team))
    accidents = models.Accident.objects.filter(race__round__season__in=seasons).order_by("pk")
    for race, driver, session, harm in accidents.values_list("race", "driver", "session", "harm"):
        if race in races:
            races[race].accidents.append(facts.Accident(driver, Session(session), Harm(harm)))


def _add_votes_and_openings(seasons: dict[int, SeasonFacts]) -> None:
    votes = list(models.Vote.objects.filter(season__in=list(seasons)).select_related("after_round").order_by("pk"))
    openings = list(models.Opening.objects.filter(season__in=list(seasons)))
    for pk, season in seasons.items():
        season.votes = [_vote(each) for each in votes if each.season_id == pk]
        ours = [each for each in openings if each.season_id == pk]
        season.driver_openings = {each.driver_id: _opening(each) for each in ours if each.driver_id}
        season.team_openings = {each.team_id: _opening(each) for each in ours if each.team_id}


def _vote(vote: models.Vote) -> facts.Vote:
    after = vote.after_round.number if vote.after_round else None
    return facts.Vote(OptionalRule(vote.rule), vote.driver_id, vote.ayes, vote.electorate, after)


def _opening(row: models.Opening) -> facts.Opening:
    return facts.Opening(
        exact(row.two_years_ago), exact(row.last_year), row.spent, exact(row.owed), row.last_rank, row.injured
    )
