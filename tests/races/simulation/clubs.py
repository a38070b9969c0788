"""Leagues to simulate. Every round is on one track, so that it is solved only once."""

from itertools import count

from league.models import Result
from league.services import calendar
from races.simulation.rounds import play_round
from races.simulation.services import simulate_now
from rules.championship.terms import Game
from tests.support.club import FIELD, Club

CIRCUIT, BOARD = "Brazil", "Lagoa Serena"
SIX_CARS = dict(list(FIELD.items())[:3])


def racing_club(slug="club", game=Game.FORMULE_DE, field=None, **options):
    club = Club(slug, field or (FIELD if game is Game.FORMULE_DE else SIX_CARS), game=game, **options)
    for round_ in club.season.rounds.all():
        calendar.update_round(round_, circuit=CIRCUIT if game is Game.FORMULE_DE else BOARD, actor=None)
    return club


def results(club, **where):
    rows = Result.objects.filter(round__season=club.season, **where).order_by("round__number", "driver__name")
    return list(rows.values_list("round__number", "race__table", "driver__name", "status", "place", "grid", "laps"))


def grid(club, number):
    return [result.driver.name for result in club.round(number).results.exclude(grid=None).order_by("grid")]


def simulate_until(club, number, wanted):
    """Records the round with the first seed whose outcome is as wanted."""
    seed = next(seed for seed in count() if wanted(play_round(club.season, number, seed)[1].outcome) or seed > 300)
    assert seed <= 300
    simulate_now(club.season, number, seed=seed)
