"""Finding a simulated race, and playing it again."""

from dataclasses import replace

from django.db.models import QuerySet

from league.models import Season
from league.models.races import MACHINES
from races.models import Recording, SimulatedRace
from rules.engine.race import SavedRace
from rules.engine.replay import Replay
from rules.engine.saved import loads, restore
from rules.engine.weekend import Outcome
from rules.games import engine_for


def simulated_races(season: Season) -> QuerySet[SimulatedRace]:
    """The simulated and online races whose result still stands, in calendar order."""
    races = SimulatedRace.objects.filter(race__round__season=season, race__source__in=MACHINES)
    return (
        races.select_related("race__round__season__league")
        .defer("saved")
        .order_by("race__round__number", "race__table")
    )


def saved_race(recording: Recording, season: Season) -> SavedRace:
    """The saved race, with the names that its drivers go by today."""
    saved = loads(recording.saved)
    names = dict(season.league.drivers.filter(pk__in=[car[0] for car in recording.cars]).values_list("pk", "name"))
    cars = zip(saved.setup.entrants, recording.cars, strict=True)
    entrants = tuple(replace(entrant, name=names.get(driver, entrant.name)) for entrant, (driver, _) in cars)
    return replace(saved, setup=replace(saved.setup, entrants=entrants))


def replay_of(saved: SavedRace) -> tuple[Replay, Outcome]:
    """The replay and the outcome, or a `RuleError` for a race saved under rules that this release does not play."""
    engine = engine_for(saved.setup.game)
    outcome = restore(saved, engine).outcome()
    return engine.replay(saved), outcome
