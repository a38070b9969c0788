"""A made-up field and a seeded race, for measuring an engine without a league."""

from collections.abc import Sequence
from random import Random

from rules.championship.terms import Skill
from rules.engine.game import Engine
from rules.engine.race import Race, run
from rules.engine.weekend import Entrant, Setup


def sample_field(cars: int, skills: Sequence[Skill] = (Skill.ACE,), points: int = 0) -> tuple[Entrant, ...]:
    """Teams of two. The skills go round, and every car is offered `points` Driver and Team Points."""
    return tuple(
        Entrant(f"Car {car + 1}", f"Team {car // 2 + 1}", skills[car % len(skills)], car // 2 + 1, points, points)
        for car in range(cars)
    )


def seeded_race(engine: Engine, setup: Setup, seed: int) -> Race:
    """Played to its end by bots."""
    race = engine.new_race(setup)
    run(race, engine.bots(race, seed), Random(seed))
    return race
