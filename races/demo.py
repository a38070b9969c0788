"""Two fictional leagues to look round.

Bots raced every round. The saved races and their outcomes come with the package, because
solving the circuits afresh would keep a newcomer waiting. `python -m tests.races.record_demo` makes them anew.
"""

import datetime
import json
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from django.db import transaction
from django.utils import timezone

from league.models import Driver, League, Season
from league.services import calendar, leagues, roster, seasons, votes
from league.services.changes import change
from league.services.samples import enter_sample_field
from races.simulation.rounds import PlayedTables, simulate_round
from races.simulation.weekends import PlayedRace
from rules.championship.terms import Cause, Game, OptionalRule, Session, Skill, Status
from rules.engine.saved import dumps, loads
from rules.engine.weekend import AccidentRoll, Classified, Outcome
from rules.games import engine_for
from rules.messages import Message

FORMULE_DE_LEAGUE, COCKPIT_LEAGUE = "demo", "demo-cockpit"
RECORDINGS = files("races") / "demo_races"

Racing = Callable[[Season, int], tuple[int, PlayedTables]]  # the seed of a round, and its race
_BETWEEN_ROUNDS = datetime.timedelta(weeks=2)
_YEAR = datetime.timedelta(weeks=52)
_PLAYERS = ("Aunt Axle", "Baron Bollard", "Captain Camber", "Doctor Downforce", "Professor Paddock")


def create_demo() -> None:
    """Adds whichever of the demo leagues is not there yet."""
    build_demo(_recorded)


@transaction.atomic
def build_demo(racing: Racing) -> None:
    for slug, name, build in (
        (FORMULE_DE_LEAGUE, "Kitchen Table Grand Prix", _formule_de),
        (COCKPIT_LEAGUE, "Hexagon Cup", _cockpit),
    ):
        if not League.objects.filter(slug=slug).exists():
            build(leagues.create_league(slug, name, actor=None), racing)


def _formule_de(league: League, racing: Racing) -> None:
    first = seasons.create_season(league, "season-1", "Season 1", actor=None)
    _enter_field(first)
    _run(first, racing, rounds=5, played=5, years_ago=2)

    second = seasons.next_season(league, "season-2", "Season 2", actor=None)
    _run(second, racing, rounds=5, played=5, years_ago=1)

    third = seasons.next_season(league, "season-3", "Season 3", actor=None)
    for rule, ayes in zip(OptionalRule, (6, 4, 3, 9), strict=True):
        votes.record_show_of_hands(third, rule, ayes, actor=None)
    _run(third, racing, rounds=10, played=5, first_circuit=5)


def _cockpit(league: League, racing: Racing) -> None:
    season = seasons.create_season(league, "season-1", "Season 1", actor=None, game=Game.COCKPIT_F1)
    _enter_field(season)
    _run(season, racing, rounds=6, played=4)


def _enter_field(season: Season) -> None:
    """A player runs each team."""
    with change(season, None, Message("history.demo_field", "Entered the field")):
        enter_sample_field(season, actor=None)
        for team, name in zip(season.league.teams.order_by("pk"), _PLAYERS, strict=False):
            player = roster.add_player(season.league, name, actor=None)
            for driver in Driver.objects.filter(entries__team=team).order_by("pk"):
                roster.update_driver(driver, player=player, skill=Skill(driver.skill), actor=None)


def _run(season: Season, racing: Racing, rounds: int, played: int, years_ago: int = 0, first_circuit: int = 0) -> None:
    """Dated so that the last round played was a week before today, in its year."""
    circuits = list(engine_for(Game(season.game)).tracks())
    last_played = timezone.localdate() - _BETWEEN_ROUNDS / 2 - years_ago * _YEAR
    with change(season, None, Message("history.demo_calendar", "Laid out the calendar")):
        for index in range(rounds):
            date = last_played + (index + 1 - played) * _BETWEEN_ROUNDS
            circuit = circuits[(first_circuit + index) % len(circuits)]
            calendar.add_round(season, actor=None, circuit=circuit, date=date, time=datetime.time(19, 30))
        calendar.set_calendar_complete(season, True, actor=None)
    for number in range(1, played + 1):
        simulate_round(season, number, *racing(season, number), actor=None)
    if played == rounds:
        seasons.close_season(season, actor=None)


def recording_name(season: Season, number: int) -> str:
    return f"{season.league.slug}.{season.slug}.{number}.json"


def _recorded(season: Season, number: int) -> tuple[int, PlayedTables]:
    recording = json.loads((RECORDINGS / recording_name(season, number)).read_text(encoding="utf-8"))
    saved = loads(json.dumps(recording["saved"]))
    return recording["seed"], {1: PlayedRace(saved.setup, _outcome(recording["outcome"]), dumps(saved))}


def _outcome(fields: dict[str, Any]) -> Outcome:
    cars = tuple(
        Classified(**car | {"status": Status(car["status"]), "cause": car["cause"] and Cause(car["cause"])})
        for car in fields["cars"]
    )
    accidents = tuple(AccidentRoll(**roll | {"session": Session(roll["session"])}) for roll in fields["accidents"])
    return Outcome(cars, accidents, fields["moves"], fields["restarts"], fields["stopped"])
