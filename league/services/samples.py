"""A fictional field, for trying Pitwall out."""

from itertools import count

from league.models import Driver, Season, Team
from league.selectors.facts import careers_over
from league.services.changes import Actor, change
from league.services.entries import enter
from league.services.roster import add_driver, add_team, find
from rules.championship.terms import Game, Skill
from rules.games import engine_for
from rules.messages import Message

SAMPLE_FIELD = {
    "Scuderia Pomodoro": (("Rocco Raviolo", Skill.ACE), ("Bella Burrata", Skill.CLUB)),
    "Écurie Escargot": (("Colette Croissant", Skill.ACE), ("Gaston Gâteau", Skill.ROOKIE)),
    "Bumblebee Racing": (("Penny Piston", Skill.ACE), ("Barnaby Buzzworth", Skill.CLUB)),
    "Team Teapot": (("Earl Greyhound", Skill.CLUB), ("Dot Darjeeling", Skill.CLUB)),
    "Möhre Motorsport": (("Otto Oversteer", Skill.CLUB), ("Hanna Hairpin", Skill.ROOKIE)),
}


def enter_sample_field(season: Season, *, actor: Actor) -> None:
    """Enters as many cars as the game's box holds."""
    cars = [(team, *driver) for team, pair in SAMPLE_FIELD.items() for driver in pair[: season.rules.cars_per_team]]
    league = season.league
    with change(season, actor, Message("field.sample_entered", "Entered a sample field")):
        gone = careers_over(season)
        for team_name, name, skill in cars[: engine_for(Game(season.game)).max_cars]:
            team = find(Team, league, team_name) or add_team(league, team_name, actor=actor)
            for generation in count(1):
                heir = name if generation == 1 else f"{name} {generation}"
                driver = find(Driver, league, heir) or add_driver(league, heir, skill=skill, actor=actor)
                if driver.pk not in gone:
                    break
            enter(season, driver, team, actor=actor)
