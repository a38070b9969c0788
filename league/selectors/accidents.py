"""What accidents still ask of the organiser and the players."""

from typing import NamedTuple

from django.db.models import QuerySet

from league.models import Accident, Driver, Race, Season
from league.selectors.facts import careers_over
from league.selectors.grids import CRASHED
from league.selectors.seasons import same_game, seasons_in_order
from rules.championship.accidents import Harm, RaceEffect, calls_for_roll, race_effect
from rules.championship.terms import Cause, Session, Status

ROLLING_CAUSES = [cause for cause in Cause if calls_for_roll(cause)]


class DueRoll(NamedTuple):
    driver: Driver
    session: Session


def rolls_due(race: Race) -> list[DueRoll]:
    """A cause in an imported file is only text, and a simulation makes its own rolls."""
    if not race.round.season.rules.accidents or race.source not in ("", Race.Source.TYPED):
        return []
    seats = race.seats.select_related("driver").order_by("out_order", "pk")
    retired = race.results.filter(status=Status.RETIRED).select_related("driver").order_by("out_order", "pk")
    out = retired.filter(cause__in=ROLLING_CAUSES) if race.has_result else seats.filter(cause__in=ROLLING_CAUSES)
    due = [DueRoll(car.driver, Session.RACE) for car in out]
    if not race.has_result:
        due += [DueRoll(seat.driver, Session.QUALIFYING) for seat in seats if seat.qualifying.get("void") == CRASHED]
    made = set(race.accidents.values_list("driver", "session"))
    return [each for each in due if (each.driver.pk, each.session) not in made]


def race_effect_of(accident: Accident) -> RaceEffect:
    if accident.session == Session.QUALIFYING:
        return RaceEffect.CONTINUES
    return race_effect(Harm(accident.harm), first_lap=accident.first_lap)


def race_effects(race: Race) -> set[RaceEffect]:
    return {race_effect_of(each) for each in race.accidents.all()} if race.round.season.rules.accidents else set()


def awaits_restart(race: Race) -> bool:
    """Until the new grid has left out every car that had a serious accident on lap 1."""
    if race.has_result or not race.round.season.rules.accidents:
        return False
    since = race.accidents.exclude(driver__in=race.seats.exclude(out_order=None).values("driver"))
    return any(race_effect_of(each) is RaceEffect.RESTARTED for each in since)


def without_successor(season: Season) -> QuerySet[Driver]:
    """Drivers whose careers ended in this season or the one before, and whose players have named nobody yet."""
    seasons = same_game(seasons_in_order(season.league), season.game)
    recent = {each.pk for each in seasons[: seasons.index(season) + 1][-2:]}
    ended = [driver for driver, ban in careers_over(season).items() if ban.season in recent]
    return Driver.objects.filter(pk__in=ended, successor=None).order_by("key")
