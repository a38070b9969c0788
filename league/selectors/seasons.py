"""The order of seasons and rounds."""

import datetime
import math
from collections.abc import Collection, Iterable
from copy import copy

from django.db.models import Min, Q

from league.memo import memoised
from league.models import League, Race, Round, Season
from league.stamps import league_stamp


def seasons_in_order(league: League) -> list[Season]:
    """Oldest first: by the organiser's order, else by the first race's date, else by creation."""
    shared = memoised(("seasons", league.pk), lambda: league_stamp(league), lambda: _read_in_order(league), len)
    seasons = list(map(copy, shared))
    for season in seasons:
        season.league = league
    return seasons


def _read_in_order(league: League) -> list[Season]:
    first_race = Min("rounds__date", filter=~Q(rounds__state=Round.State.CANCELLED))
    seasons = list(Season.objects.filter(league=league).annotate(first_race=first_race).order_by("pk"))
    latest = datetime.date.min
    dates = {}
    for season in seasons:
        # An undated season follows every season made before it, even one whose races are still to come.
        dates[season.pk] = season.first_race or max(latest, season.created_on)
        latest = max(latest, dates[season.pk])
    placed = sorted((each for each in seasons if each.position is not None), key=lambda each: each.position or 0)
    order: list[Season] = list(placed)
    for season in sorted((each for each in seasons if each.position is None), key=lambda each: dates[each.pk]):
        earlier = [index for index, each in enumerate(order) if dates[each.pk] <= dates[season.pk]]
        order.insert(earlier[-1] + 1 if earlier else 0, season)
    return order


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
    """Those with a result at any table, as they were run."""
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


def next_round_number(season: Season) -> int | None:
    """The next round to run: on the calendar, or else just past its end while the season has room."""
    if season.closed:
        return None
    if waiting := rounds_to_run(season):
        return waiting[0].number
    rounds = list(season.rounds.values_list("number", "state"))
    number = max((number for number, _ in rounds), default=0) + 1
    cancelled = sum(state == Round.State.CANCELLED for _, state in rounds)
    return number if number <= season.rules.last_round(cancelled) else None
