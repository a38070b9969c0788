"""Seasons read from the database into the facts that the rules work on, in a fixed number of queries."""

from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from league import models
from league.models import Round, Season
from league.selectors.seasons import running_order
from rules.championship import facts
from rules.championship.accidents import Harm
from rules.championship.facts import Car, RaceFacts, RoundFacts, SeasonFacts
from rules.championship.points import exact
from rules.championship.terms import Game, OptionalRule, PointKind, Role, Session, Status, VoteKind

_STATUSES = {status.value: status for status in Status}


class LoadedSeason(NamedTuple):
    facts: SeasonFacts
    calendar: list[Round]  # in the order they are run
    size: int  # how many results, entries and rounds


def load_seasons(seasons: list[Season], *, scores_only: bool) -> dict[int, LoadedSeason]:
    """The seasons' facts and calendars, by id. `scores_only` leaves out spends, accidents, votes and openings."""
    ids = [season.pk for season in seasons]
    rounds = list(Round.objects.filter(season__in=ids))
    round_facts = {each.pk: RoundFacts(each.number, cancelled=each.state == Round.State.CANCELLED) for each in rounds}
    races = _races(round_facts)
    played = {pk for pk, each in round_facts.items() if each.played}
    calendars = {pk: running_order((each for each in rounds if each.season_id == pk), played) for pk in ids}
    by_id = {
        season.pk: SeasonFacts(
            season.rules, [round_facts[each.pk] for each in calendars[season.pk]], id=season.pk, game=Game(season.game)
        )
        for season in seasons
    }
    _add_entries_and_adjustments(by_id)
    if not scores_only:
        _add_spends_and_accidents(ids, races)
        _add_votes_and_openings(by_id)
    return {pk: LoadedSeason(each, calendars[pk], _size(each)) for pk, each in by_id.items()}


def _size(season: SeasonFacts) -> int:
    results = sum(len(race.cars) for round_ in season.rounds for race in round_.races)
    return results + len(season.entries) + len(season.rounds)


def _races(rounds: dict[int, RoundFacts]) -> dict[int, RaceFacts]:
    counted = models.Race.objects.filter(round__in=[pk for pk, each in rounds.items() if not each.cancelled])
    columns = ("pk", "round_id", "table", *(f"results__{name}" for name in Car._fields))
    rows = counted.order_by("round_id", "table", "results__driver_id").values_list(*columns)
    races = {}
    for (pk, round_id, table), results in groupby(rows, itemgetter(0, 1, 2)):
        # The rest of a row is a car: its driver, team, status and so on. A race with no result has one, of nulls.
        cars = [Car._make((row[3], row[4], _STATUSES[row[5]], *row[6:])) for row in results if row[3]]
        races[pk] = RaceFacts(table, cars)
        rounds[round_id].races.append(races[pk])
    return races


def _add_entries_and_adjustments(seasons: dict[int, SeasonFacts]) -> None:
    entries: dict[int, list[facts.Entry]] = {pk: [] for pk in seasons}
    entered = models.Entry.objects.filter(season__in=list(seasons)).order_by("pk")
    for season, driver, team, role, ranked, replaces, leaves, joins in entered.values_list(
        "season", "driver", "team", "role", "ranked", "driver__replaces", "leaves_after", "joins_after"
    ):
        entries[season].append(facts.Entry(driver, team, Role(role), ranked, replaces, leaves, joins))
    adjustments: dict[int, list[facts.Adjustment]] = {pk: [] for pk in seasons}
    adjusted = models.Adjustment.objects.filter(season__in=list(seasons)).order_by("pk")
    for season, points, *rest in adjusted.values_list("season", "points", "driver", "team", "round__number", "reason"):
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
    return facts.Vote(OptionalRule(vote.rule), vote.driver_id, vote.ayes, vote.electorate, after, VoteKind(vote.kind))


def _opening(row: models.Opening) -> facts.Opening:
    return facts.Opening(
        exact(row.two_years_ago), exact(row.last_year), row.spent, exact(row.owed), row.last_rank, row.injured
    )
