"""The order of seasons and rounds."""

import datetime
import math
from collections.abc import Collection, Iterable, Sequence
from copy import copy

from django.db.models import Min, Q

from league.memo import memoised
from league.models import League, Race, Round, Season
from league.stamps import league_stamp
from rules.championship.calendar import numbers_to_come
from rules.championship.facts import RoundFacts


def seasons_in_order(league: League) -> list[Season]:
    """The league's seasons, oldest first: as the organiser ordered them, or else by `_filing_dates`."""
    shared = memoised(("seasons", league.pk), lambda: league_stamp(league), lambda: _read_in_order(league), len)
    seasons = list(map(copy, shared))
    for season in seasons:
        season.league = league
    return seasons


def _read_in_order(league: League) -> list[Season]:
    first_race = Min("rounds__date", filter=~Q(rounds__state=Round.State.CANCELLED))
    seasons = list(Season.objects.filter(league=league).annotate(first_race=first_race).order_by("pk"))
    dates = _filing_dates([(season, season.first_race) for season in seasons])
    placed = sorted((each for each in seasons if each.position is not None), key=lambda each: each.position or 0)
    order: list[Season] = list(placed)
    for season in sorted((each for each in seasons if each.position is None), key=lambda each: dates[each.pk]):
        earlier = [index for index, each in enumerate(order) if dates[each.pk] <= dates[season.pk]]
        order.insert(earlier[-1] + 1 if earlier else 0, season)
    return order


def _filing_dates(seasons: list[tuple[Season, datetime.date | None]]) -> dict[int, datetime.date]:
    """The date that each season is filed under, given each with its first race's date, in the order they were made."""
    dates: dict[int, datetime.date] = {}
    undated: list[int] = []
    latest_race = datetime.date.min
    for season, first_race in seasons:
        if first_race is None:
            # It follows every season made before it, even one whose races are still to come.
            dates[season.pk] = max([season.created_on, *dates.values()])
            undated.append(season.pk)
            continue
        latest_race = max(latest_race, first_race)
        dates[season.pk] = latest_race if season.opened_as_next else first_race
        if season.opened_as_next:
            # An undated season before it can have been no later, whenever it was typed in.
            dates |= {pk: min(dates[pk], latest_race) for pk in undated}
    return dates


def same_game(seasons: Iterable[Season], game: str) -> list[Season]:
    """The seasons that are "years" to one another."""
    return [each for each in seasons if each.game == game]


def following_season(season: Season) -> Season | None:
    """The league's next season in the same game."""
    years = same_game(seasons_in_order(season.league), season.game)
    return next(iter(years[years.index(season) + 1 :]), None)


def running_order(rounds: Iterable[Round], played: Collection[int]) -> list[Round]:
    """Rounds as they are run. `played` holds the ids of those with a result."""
    rounds = list(rounds)
    reached = max((slot(each) for each in rounds if each.pk in played), default=0)

    def turn(round_: Round) -> tuple[int, float, int]:
        if round_.state == Round.State.POSTPONED and round_.number < reached:
            return reached, math.inf, round_.number
        return slot(round_), round_.run_turn, round_.number

    return sorted(rounds, key=turn)


def slot(round_: Round) -> int:
    return round_.run_after or round_.number


def played_rounds(season: Season) -> list[Round]:
    """The rounds with a result at any table, as they were run."""
    races = Race.objects.filter(round__season=season).exclude(source="")
    rounds = list(season.rounds.filter(pk__in=races.values("round")).exclude(state=Round.State.CANCELLED))
    return running_order(rounds, {each.pk for each in rounds})


def last_played(season: Season) -> Round | None:
    return next(reversed(played_rounds(season)), None)


def rounds_to_run(season: Season) -> list[Round]:
    """The calendar's rounds that lack a result at some table, next first. Postponed ones come last."""
    waiting = season.rounds.filter(races__source="").exclude(state=Round.State.CANCELLED).distinct()
    return next_first(waiting)


def next_first(waiting: Iterable[Round]) -> list[Round]:
    return sorted(waiting, key=lambda each: (each.state == Round.State.POSTPONED, each.number))


def soonest_first(waiting: Iterable[Round]) -> list[Round]:
    """As the club will meet: a round moved past another gives way to it. One with no date keeps its place."""
    rounds = next_first(waiting)
    dated = {each: each.date for each in rounds if each.date and each.state == Round.State.SCHEDULED}
    by_date = iter(sorted(dated, key=dated.__getitem__))
    return [next(by_date) if each in dated else each for each in rounds]


def calendar_of(season: Season) -> list[RoundFacts]:
    """The season's rounds without their races: all that its length depends on."""
    rounds = season.rounds.values_list("number", "state")
    return [RoundFacts(number, cancelled=state == Round.State.CANCELLED) for number, state in rounds]


def rounds_to_add(season: Season, calendar: Sequence[RoundFacts]) -> list[int]:
    """The numbers of the rounds that are still to come, though not on the calendar: none once that is complete."""
    complete = season.closed or (season.calendar_complete and calendar)
    return [] if complete else numbers_to_come(calendar, season.rules)


def next_round_number(season: Season) -> int | None:
    """The next round to run: on the calendar, or else the one to add to it. None once the season is over."""
    if season.closed:
        return None
    if waiting := soonest_first(rounds_to_run(season)):
        return waiting[0].number
    return next(iter(rounds_to_add(season, calendar_of(season))), None)
