"""A season that is ready to race: a calendar of bundled circuits and, if wanted, a fictional field."""

from itertools import count, cycle, islice

from league.models import Driver, Season, Team
from league.selectors.facts import careers_over
from league.services.calendar import add_round
from league.services.changes import Actor, change
from league.services.entries import enter
from league.services.roster import add_driver, add_team, find
from rules.championship.limits import check_season_length
from rules.championship.terms import Game, Skill
from rules.games import engine_for

SAMPLE_FIELD = {
    "Scuderia Pomodoro": (("Rocco Raviolo", Skill.ACE), ("Bella Burrata", Skill.CLUB)),
    "Écurie Escargot": (("Colette Croissant", Skill.ACE), ("Gaston Gâteau", Skill.ROOKIE)),
    "Bumblebee Racing": (("Penny Piston", Skill.ACE), ("Barnaby Buzzworth", Skill.CLUB)),
    "Team Teapot": (("Earl Greyhound", Skill.CLUB), ("Dot Darjeeling", Skill.CLUB)),
    "Möhre Motorsport": (("Otto Oversteer", Skill.CLUB), ("Hanna Hairpin", Skill.ROOKIE)),
}


def lay_out_calendar(season: Season, rounds: int | None = None, *, actor: Actor) -> None:
    """A full season unless told how many `rounds`. The circuits come round again if there are too few."""
    rounds = season.rules.max_races if rounds is None else rounds
    check_season_length(rounds, 0, season.rules)
    with change(season, actor, "Laid out the calendar"):
        for circuit in islice(cycle(engine_for(Game(season.game)).tracks()), rounds):
            add_round(season, actor=actor, circuit=circuit)


def enter_sample_field(season: Season, *, actor: Actor) -> None:
    """As many cars as the game's box holds."""
    cars = [(team, *driver) for team, pair in SAMPLE_FIELD.items() for driver in pair[: season.rules.cars_per_team]]
    league = season.league
    with change(season, actor, "Entered a sample field"):
        gone = careers_over(season)
        for team_name, name, skill in cars[: engine_for(Game(season.game)).max_cars]:
            team = find(Team, league, team_name) or add_team(league, team_name, actor=actor)
            for generation in count(1):
                heir = name if generation == 1 else f"{name} {generation}"
                driver = find(Driver, league, heir) or add_driver(league, heir, skill=skill, actor=actor)
                if driver.pk not in gone:
                    break
            enter(season, driver, team, actor=actor)
