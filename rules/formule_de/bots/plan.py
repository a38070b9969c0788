"""A bot's plan for the lap that it is on: which table to drive by, what to hold back, and what risks cost."""

from functools import cache

from rules.formule_de.board import FormuleBoard
from rules.formule_de.bots.course_index import MOST_BRAKES, MOST_TIRES
from rules.formule_de.bots.solved_tables import HORIZON, SolvedTables
from rules.formule_de.bots.solver import MOVE
from rules.formule_de.bots.tables import PER_BRAKE, PER_GEAR, LapTable, Lookahead
from rules.formule_de.car import BRAKES, TIRES, VITAL, Car
from rules.formule_de.course import Spot
from rules.formule_de.figures import TOP_GEAR
from rules.formule_de.handling import Compound

PIT_STOP = 3 * MOVE // 2  # roughly what a stop loses
# Kept back from the solved line, which knows nothing of traffic, and what it costs to dip into each.
SPARE_BRAKES, SPARE_TIRES = 1, 1
DIP = 5 * MOVE // 4
_GEAR_AT_THE_LINE = 4
_MOST_HELD = 100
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


@cache
def _gear_prices(safe: int, top_gear: int) -> tuple[int, ...]:
    return (0,) * safe + (top_gear,) * (TOP_GEAR + 1 - safe)


def _situation(board: FormuleBoard, car: Car) -> tuple[object, ...]:
    """All that a plan rests on and that can change during a race, the car's wear and place apart."""
    gone = len(board.retired) + len(board.finished)
    return car.lap, board.laps, gone, car.fittings, car.tires_fitted, board.weather.wet, car.repairs_made


def _may_aim_for_pits(board: FormuleBoard, car: Car) -> bool:
    """Whether a stop is still far enough off to plan for. After the last corner it is weighed move by move."""
    space = car.spot.space
    if space.progress > board.course.circuit.last_corner_progress and not (space.corner and car.spot.owed):
        return False
    return 1 <= car.lap < board.laps


class Plan:
    """The table that a car drives by, and what its risks cost."""

    def __init__(self, tables: SolvedTables, car: Car, lookahead: Lookahead) -> None:
        board, figures = tables.board, tables.board.figures
        self.tables, self.car, self.lookahead, self.landings = tables, car, lookahead, tables.index.landings
        self._board, self._situation, self._wear = board, _situation(board, car), car.wear.copy()
        self.laps_left = laps_left = min(board.laps - car.lap + 1, HORIZON)
        self.loss = _LOSS[laps_left]
        self.rivals = len(board.cars) - len(board.retired) - len(board.finished) - 1
        others, own = _OTHERS_SET_OFF * self.rivals, 5 * (21 - figures.engine_trigger)
        self._engine_checks = 100 + others * figures.rsj407c_checks if car.fittings.rsj407c else own + others
        self.tires = _TIRES[SPARE_TIRES if self.rivals else 0]
        self.table = tables.race(car.fittings, car.lap - car.tires_fitted, laps_left, lookahead)
        self.in_lap = False
        self.brakes = _BRAKES[SPARE_BRAKES if self.rivals else 0]
        if _may_aim_for_pits(board, car):
            in_lap = tables.race(car.fittings, car.lap - car.tires_fitted, 1, lookahead)
            if self._stop_pays(in_lap):
                self.table, self.in_lap = in_lap, True
                self.brakes = _BRAKES[max(SPARE_BRAKES, car.wear[BRAKES] * (laps_left - 1) // laps_left)]
        self._price()

    def holds(self) -> bool:
        """Whether a plan made now would be this one."""
        car, board = self.car, self._board
        if car.wear != self._wear or _situation(board, car) != self._situation:
            return False
        return not self.in_lap or _may_aim_for_pits(board, car)

    def next_lap(self) -> LapTable | None:
        car = self.car
        if self.in_lap or self.laps_left == 1:
            return None
        return self.tables.race(car.fittings, car.lap - car.tires_fitted + 1, self.laps_left - 1, self.lookahead)

    def _price(self) -> None:
        board, loss = self.tables.board, self.loss
        tires, brakes, _, bodywork, engine, suspension = self.car.wear
        (brakes_at, brakes_short), (tires_at, tires_short) = self.brakes[brakes], self.tires[tires]
        self.cell, self.short = brakes_at + tires_at, brakes_short + tires_short
        self.in_row = self.cell * TOP_GEAR - 1  # with a gear added, the place of its value in a row of `declaring`
        self.landing_values = self.table.landing[self.cell :: PER_GEAR]  # by gear
        self.contact = loss[bodywork] * board.odds.collision // 20
        self.debris = loss[suspension] * board.odds.suspension // 20
        top_gear = loss[engine] * board.odds.engine * self._engine_checks // (20 * 100)
        self.gear_prices = _gear_prices(board.figures.engine_gear, top_gear)

    def repairs(self) -> tuple[list[int], int]:
        """The points most worth having back, and their worth together."""
        car, wear = self.car, list(self.car.wear)
        chosen, worth = [], 0
        for _ in range(self.tables.board.figures.repairs - car.repairs_made):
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
        if car.bay.space.progress > self.tables.board.course.circuit.last_corner_progress:  # before the line
            return self._fresh_set(car.bay, self.laps_left, age=-1)
        return self._fresh_set(car.bay, self.laps_left - (car.spot is not car.bay))

    def _fresh_set(self, start: Spot, laps: int, age: int = 0) -> tuple[int, Compound]:
        car = self.car
        tires, brakes = car.design[TIRES] - SPARE_TIRES, max(0, car.wear[BRAKES] - SPARE_BRAKES)
        return self.tables.fresh_set(start, car.fittings, age, laps, self.lookahead, tires, brakes)

    def _stop_pays(self, in_lap: LapTable) -> bool:
        """Whether a whole lap on the wear in hand is better ended in the pits."""
        car, start = self.car, self.tables.board.course.trial_start
        tires_at, brakes_at = _TIRES[SPARE_TIRES][car.wear[TIRES]][0], _BRAKES[SPARE_BRAKES][car.wear[BRAKES]][0]
        after = self._fresh_set(start, self.laps_left - 1)[0]
        stopping = in_lap.from_cell(start, _GEAR_AT_THE_LINE, tires_at) + PIT_STOP + after
        staying_out = self.table.from_cell(start, _GEAR_AT_THE_LINE, brakes_at + tires_at)
        return stopping < staying_out or stopping - self.repairs()[1] < staying_out  # repairs are slow to weigh
