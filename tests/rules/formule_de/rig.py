"""A race in which a test puts the cars where it likes, and scripts every die and decision."""

from rules.championship.terms import Game
from rules.engine.race import Roll
from rules.engine.sample import sample_field
from rules.engine.weekend import Setup
from rules.formule_de.car import PARTS
from rules.formule_de.circuit import LEFT
from rules.formule_de.handling import Compound, Fittings
from rules.formule_de.race import FormuleRace

# Rows count from the line. First is rows 30-33, Second 74-79, Third 83-85; the lap is 116. The pit lane is 107 to 8.
TRACK = """
name: Test track
rain: 1-5
variable: 6-10
corner First: 1 stop, 4 spaces, right
straight 40
corner Second: 2 stops, 6 spaces, right
straight 3
corner Third: 1 stop, 3 spaces, right
straight 60
"""
LAP = 116
SUN, VARIABLE, RAIN = 20, 8, 1
SAFE = 20  # a roll that passes any check
PLAIN = Fittings().step
DESIGN = (6, 4, 2, 3, 3, 2)


def setup(cars=1, points=0, options=(), **changes):
    usual = {"track": TRACK, "entrants": sample_field(cars, points=points), "grid": tuple(range(cars))}
    return Setup(Game.FORMULE_DE, options=frozenset(options), **usual | changes)


class Rig:
    def __init__(self, cars=1, weather=SUN, **changes):
        self.race = FormuleRace(setup(cars, **changes))
        self.board = self.race.board
        self.cars = self.board.cars
        if self.race.setup.grid:
            self.play(weather, *[PLAIN, DESIGN] * cars)

    def space(self, row, lane=LEFT):
        space = next(it for it in self.board.course.circuit.spaces if it.lane == lane and it.progress in (500, 1000))
        for _ in range(row % LAP):
            space = space.ahead
        return space

    def to(self, row, spaces, lane=LEFT):
        return self.space(row, lane).id, spaces

    def put(self, row, lane=LEFT, gear=1, car=0, lap=1, owed=None, compound="hard", wing=False, rsj=False, **wear):
        car = self.cars[car]
        self.board.remove(car)
        car.gear, car.lap, car.fittings = gear, lap, Fittings(Compound(compound), wing, rsj)
        for part, points in wear.items():
            car.wear[PARTS.index(part)] = points
        self.board.place(car, self.board.course.spot(self.space(row, lane), owed))
        self.board.refit(car)
        return car

    def wall(self, row, cars=(1, 2, 3)):
        for lane, car in enumerate(cars):
            self.put(row, lane, car=car)

    def play(self, *steps):
        for step in steps:
            self.race.play(step)

    def turn(self, *steps, car=0):
        """Plays one car's turn by itself, out of order."""
        self.race._script = self.race.driving.turn(self.cars[car])
        self.race.pending = next(self.race._script)
        self.play(*steps)

    @property
    def done(self):
        return self.race.pending is None

    @property
    def rolling(self):
        return isinstance(self.race.pending, Roll)

    def free_lengths(self):
        move = self.race.driving.move
        return move.shortest, move.longest

    def ends(self, spaces):
        """Each (row, lane) on offer for a move of that length."""
        places = {self.space(row, lane).id: (row, lane) for row in range(LAP) for lane in range(3)}
        return {places.get(step[0]) for step in self.race.choices() if step[1] == spaces}

    def has_debris(self, row, lane=LEFT):
        return bool(self.board.traffic.debris & self.space(row, lane).bit)


def wear(car, *parts):
    points = tuple(car.wear[PARTS.index(part)] for part in parts)
    return points if len(points) > 1 else points[0]
