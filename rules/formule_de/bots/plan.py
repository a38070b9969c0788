"""A bot's plan for the lap that it is on: which table to drive by, what to hold back, and what risks cost."""

from rules.formule_de.bots.lattice import MOST_BRAKES, MOST_TIRES
from rules.formule_de.bots.notes import HORIZON, Notes
from rules.formule_de.bots.solver import MOVE
from rules.formule_de.bots.tables import PER_BRAKE, Sight, Table
from rules.formule_de.car import BODYWORK, BRAKES, ENGINE, SUSPENSION, TIRES, VITAL, Car
from rules.formule_de.course import Spot
from rules.formule_de.figures import TOP_GEAR
from rules.formule_de.handling import Compound, Fittings

PIT_STOP = 3 * MOVE // 2  # roughly what a stop loses
# Kept back from the solved line, which knows nothing of traffic, and what it costs to dip into each.
SPARE_BRAKES, SPARE_TIRES = 1, 1
DIP = 5 * MOVE // 4
_MOST_HELD = 34
# What losing a vital point costs, by the laps to go and the points held. The last point always costs the race.
_LOSS = [
    [0, 24 * MOVE] + [cost * laps // HORIZON for cost in (7 * MOVE, 2 * MOVE, MOVE, *[MOVE // 2] * _MOST_HELD)]
    for laps in range(HORIZON + 1)
]
_OTHERS_SET_OFF = 3  # in a hundred moves in a top gear, how many meet an engine check set off by one other car


def _wear_offsets(spare: int, most: int, stride: int) -> tuple[tuple[int, int], ...]:
    """By the points held: the offset into a table, and the cost of being short of the reserve."""
    return tuple((min(max(held - spare, 0), most) * stride, max(spare - held, 0) * DIP) for held in range(_MOST_HELD))


_BRAKES = [_wear_offsets(spare, MOST_BRAKES, PER_BRAKE) for spare in range(_MOST_HELD)]
_TIRES = [_wear_offsets(spare, MOST_TIRES, 1) for spare in range(_MOST_HELD)]


class Plan:
    """`cell`, `short` and the three prices are for the car's wear when `price` was last called."""

    def __init__(self, notes: Notes, car: Car, sight: Sight) -> None:
        board = notes.board
        self.notes, self.car, self.sight = notes, car, sight
        self.handling, self.lap = car.handling, car.lap
        self.laps_left = min(board.laps - car.lap + 1, HORIZON)
        self.loss = _LOSS[self.laps_left]
        self.rivals = len(board.cars) - len(board.retired) - len(board.finished) - 1
        self.tires = _TIRES[SPARE_TIRES if self.rivals else 0]
        self.stay_out()
        if 1 <= car.lap < board.laps and not self.on_home_stretch():
            in_lap = notes.race(car.fittings, car.lap - car.tires_fitted, 1, sight)
            if self._stop_pays(in_lap):
                self.table, self.in_lap = in_lap, True
                self.brakes = _BRAKES[max(SPARE_BRAKES, car.wear[BRAKES] * (self.laps_left - 1) // self.laps_left)]
                self.price()

    def stay_out(self) -> None:
        car = self.car
        self.table = self.notes.race(car.fittings, car.lap - car.tires_fitted, self.laps_left, self.sight)
        self.in_lap = False
        self.brakes = _BRAKES[SPARE_BRAKES if self.rivals else 0]
        self.price()

    def next_lap(self) -> Table | None:
        car = self.car
        if self.in_lap or self.laps_left == 1:
            return None
        return self.notes.race(car.fittings, car.lap - car.tires_fitted + 1, self.laps_left - 1, self.sight)

    def on_home_stretch(self) -> bool:
        """Done with the last corner of the lap."""
        spot = self.car.spot
        last_corner = self.notes.board.course.circuit.last_corner_progress
        return spot.space.progress > last_corner and (not spot.space.corner or not spot.owed)

    def price(self) -> None:
        car, board = self.car, self.notes.board
        self.wear = wear = car.wear[:]
        (brakes_at, brakes_short), (tires_at, tires_short) = self.brakes[wear[BRAKES]], self.tires[wear[TIRES]]
        self.cell, self.short = brakes_at + tires_at, brakes_short + tires_short
        self.contact = self.loss[wear[BODYWORK]] * board.odds.collision // 20
        self.debris = self.loss[wear[SUSPENSION]] * board.odds.suspension // 20
        others = _OTHERS_SET_OFF * self.rivals
        own = 5 * (21 - board.figures.engine_trigger)
        checks = 100 + others * board.figures.rsj407c_checks if car.fittings.rsj407c else own + others
        top_gear, safe = self.loss[wear[ENGINE]] * board.odds.engine * checks // (20 * 100), board.figures.engine_gear
        self.gear_prices = (0,) * safe + (top_gear,) * (TOP_GEAR + 1 - safe)

    def repairs(self) -> tuple[list[int], int]:
        """The points most worth having back, and their worth together."""
        car, wear = self.car, list(self.car.wear)
        chosen, worth = [], 0
        for _ in range(self.notes.board.figures.repairs - car.repairs_made):
            gain, best = (
                (DIP if wear[BRAKES] < SPARE_BRAKES else MOVE // 4) * (wear[BRAKES] < car.design[BRAKES]),
                BRAKES,
            )
            for part in VITAL:
                if wear[part] < car.design[part] and self.loss[wear[part] + 1] // 2 > gain:
                    gain, best = self.loss[wear[part] + 1] // 2, part
            if not gain:
                break
            wear[best] += 1
            chosen.append(best)
            worth += gain
        return chosen, worth

    def from_pit(self) -> tuple[int, Compound]:
        """The moves left after a stop on this lap, and the tires to leave on."""
        car = self.car
        if car.bay.space.progress > self.notes.board.course.circuit.last_corner_progress:  # before the line
            return self._fresh_set(car.bay, self.laps_left, age=-1)
        return self._fresh_set(car.bay, self.laps_left - (car.spot is not car.bay))

    def _fresh_set(self, start: Spot, laps: int, age: int = 0) -> tuple[int, Compound]:
        car, notes, sets = self.car, self.notes, []
        _, wing, engine = car.fittings
        tires, brakes = car.design[TIRES] - SPARE_TIRES, max(0, car.wear[BRAKES] - SPARE_BRAKES)
        for compound in notes.compounds():
            table = notes.race(Fittings(compound, wing, engine), age, laps, self.sight)
            sets.append((table.from_rest(start, 3, tires, brakes), compound))
        return min(sets)

    def _stop_pays(self, in_lap: Table) -> bool:
        car = self.car
        tires, brakes = max(0, car.wear[TIRES] - SPARE_TIRES), max(0, car.wear[BRAKES] - SPARE_BRAKES)
        after = self._fresh_set(self.notes.board.course.trial_start, self.laps_left - 1)[0]
        stopping = in_lap.from_rest(car.spot, car.gear, tires) + PIT_STOP + after - self.repairs()[1]
        return stopping < self.table.from_rest(car.spot, car.gear, tires, brakes)
