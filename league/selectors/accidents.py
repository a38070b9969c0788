"""What accidents still ask of the organiser and the players."""

from operator import itemgetter
from typing import NamedTuple

from django.db.models import QuerySet

from league.models import Driver, Race, Season, Seat
from league.selectors.facts import careers_over
from league.selectors.grids import CRASHED
from league.selectors.seasons import same_game, seasons_in_order
from rules.championship.accidents import RaceEffect, calls_for_roll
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


def lacks_new_grid(race: Race) -> bool:
    """Whether a serious accident on lap 1 still has no new grid that leaves its car out.

    A result that was typed before that roll may be only the order when the race stopped, so it can be given one too.
    """
    if race.source not in ("", Race.Source.TYPED) or not race.round.season.rules.accidents:
        return False
    crashed = race.drivers_who_caused(RaceEffect.RESTARTED)
    return len(crashed) > race.seats.filter(driver__in=crashed).exclude(out_order=None).count()


def awaits_restart(race: Race) -> bool:
    return not race.has_result and lacks_new_grid(race)


def restarted_seats(race: Race) -> dict[int, Seat]:
    """By driver, the seats that a restart has given a new slot or left out."""
    crashed = race.drivers_who_caused(RaceEffect.RESTARTED)
    seats = race.seats.exclude(restart_slots=[], out_order=None).select_related("driver") if crashed else []
    return {seat.driver_id: seat for seat in seats}


def is_out_before_restart(race: Race, driver: Driver) -> bool:
    seat = restarted_seats(race).get(driver.pk)
    return seat is not None and seat.out_order is not None


def new_grid(race: Race) -> list[tuple[int, Driver]]:
    """The slots of the latest restart, from the front."""
    running = [seat for seat in restarted_seats(race).values() if not seat.out_order]
    return sorted(((seat.restart_slots[-1], seat.driver) for seat in running), key=itemgetter(0))


def without_successor(season: Season) -> QuerySet[Driver]:
    """Drivers whose careers ended in this season or the one before, and whose players have named nobody yet."""
    seasons = same_game(seasons_in_order(season.league), season.game)
    recent = {each.pk for each in seasons[: seasons.index(season) + 1][-2:]}
    ended = [driver for driver, ban in careers_over(season).items() if ban.season in recent]
    return Driver.objects.filter(pk__in=ended, successor=None).order_by("key")
