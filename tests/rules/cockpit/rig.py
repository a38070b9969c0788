"""A small test board, and races that can be put into any state."""

from rules.championship.terms import Game, Skill
from rules.cockpit.car import State
from rules.cockpit.race import CockpitRace
from rules.engine.race import Decision
from rules.engine.sample import seeded_race
from rules.engine.weekend import Entrant, Setup
from rules.games import engine_for

OVAL = """\
    . . . . . . . . . . . . . . . . . . . . . . . . . . . .
   . . . 1 . . . . . . . . . . o . . . . . . 6 . . . . . . .
  . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
 . 2 .                                                   . 5 .
q q q                                                     . . .
 . . .                                                   . . .
  . . . . . . e . c . a . | . . . . . . . . . . . . . . . . .
   . . . . . f . d . b . | . . . . 3 . . o . . . . . 4 . . .
    . . . . . . . . . . . | . . . . . . . . . . . . . . . .
             p p p p p p ! p p
"""
EAST, SOUTH_EAST, SOUTH_WEST, WEST, NORTH_WEST, NORTH_EAST = range(6)
SUN, RAIN = 1, 10


def setup(cars=1, game=Game.COCKPIT_F1, track=OVAL, skills=None, **rest):
    skills = skills or [Skill.CLUB] * cars
    entrants = tuple(Entrant("ABCDEFGH"[car], f"Team {car // 2}", skill) for car, skill in enumerate(skills))
    return Setup(game, track, entrants, **rest)


def play(race, *steps):
    for step in steps:
        race.play(step)
    return race


def on_the_grid(cars=1, game=Game.COCKPIT_F1, tyres="slick", card=SUN, point=2, overrides=None):
    """Waiting for the pole-sitter's start dice."""
    race = CockpitRace(setup(cars, game, grid=tuple(range(cars)), overrides=overrides or {}))
    return play(race, 1, 11, *[tyres] * cars, card, point) if game is Game.COCKPIT_F1 else race


def under_way(*places, game=Game.COCKPIT_F1, crossings=2, **grid):
    """One car at each (column, row, gear[, heading]), on lap 2, waiting for car 0's move."""
    race = play(on_the_grid(len(places), game, **grid), 6, 6)
    race.track.occupied.clear()
    race.track.weather.due_at = 10**6
    for car, (column, row, gear, *heading) in zip(race.cars, places, strict=True):
        car.square, car.gear, car.heading = square(race, column, row), gear, heading[0] if heading else EAST
        car.state, car.crossings, car.laps = State.RACING, crossings, max(0, crossings - 1)
        car.departure = None
        car.progress = car.furthest = crossings * race.board.length - race.board.to_go[car.square]
        race.track.occupied[car.square] = car
    assert race.pending == Decision(0, "move")
    return race


def square(race, column, row):
    return race.board.hexes.index((column, row))


def where(race, car=0):
    return race.board.hexes[race.cars[car].square]


def pins(race, car=0):
    return tuple(race.cars[car].panel.pins)


def raced(race_setup, seed):
    return seeded_race(engine_for(race_setup.game), race_setup, seed)
