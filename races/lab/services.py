"""Starting an experiment."""

from dataclasses import asdict

from django.contrib.auth.models import User

from league.models import Season
from league.selectors.sheets import race_sheet
from races.jobs import enqueue
from races.models import Job
from races.tracks.selectors import find_track
from rules.championship.house_rules import GridMethod
from rules.championship.terms import Game, OptionalRule
from rules.errors import IllegalError
from rules.messages import Message

FEWEST_RACES, USUAL_RACES, MOST_RACES = 20, 300, 2000


def start_experiment(season: Season, circuit: str, rule: OptionalRule, races: int, *, actor: User | None) -> Job:
    """The job carries the circuit and the season's rules as they are now, so a later edit cannot change its answer."""
    if season.game != Game.FORMULE_DE:
        raise IllegalError(
            Message("lab.no_optional_rules", "{game} has no optional rules to try.", game=Game(season.game).message)
        )
    if not FEWEST_RACES <= races <= MOST_RACES:
        raise IllegalError(
            Message(
                "lab.races_out_of_range",
                "An experiment has {fewest} to {most} races.",
                fewest=FEWEST_RACES,
                most=MOST_RACES,
            ),
            "races",
        )
    if (track := find_track(season, circuit)) is None:
        raise IllegalError(
            Message("lab.no_such_circuit", "There is no circuit called {circuit}.", circuit=circuit), "circuit"
        )
    accidents = season.rules.accident_rules
    question = {
        "season": season.pk,
        "circuit": track.name,
        "track": track.text,
        "rule": rule.value,
        "races": races,
        "in_force": sorted(set(race_sheet(season).rules_in_force) - {rule}),
        "qualifying": season.rules.grid is GridMethod.TIME_TRIAL,
        "accidents": accidents and asdict(accidents),
        "overrides": season.overrides,
    }
    key = f"{season.pk}/{season.league.revision}/{track.slug}/{rule}/{races}"
    return enqueue("lab", season.league, question, user=actor, key=key)
