"""A bot's plan for the lap that it is on: which tables to drive by, what to hold back, and what risks cost."""

from rules.formule_de.board import Board
from rules.formule_de.bots.solver import MOST_BRAKES, MOST_TIRES, MOVE
from rules.formule_de.bots.tables import PER_BRAKE, Sight, Table, table_for
from rules.formule_de.car import BODYWORK, BRAKES, ENGINE, SUSPENSION, TIRES, VITAL, Car
from rules.formule_de.handling import Compound, Fittings, Handling

HORIZON = 3  # laps
PIT_STOP = 3 * MOVE // 2  # roughly what a stop loses
# What losing a vital point costs with a whole race to go, by the points held.
LOSS = (0, 24 * MOVE, 7 * MOVE, 2 * MOVE, MOVE, MOVE // 2)
# Kept back from the solved line, which knows nothing of traffic, and what it costs to dip into each.
SPARE_BRAKES, SPARE_TIRES = 1, 1
DIP = 5 * MOVE // 4
_MOST_HELD = 34


def _wear_offsets(spare: int, most: int, stride: int) -> tuple[tuple[int, int], ...]:
    """By the points held: the offset into a table, and the cost of being short of the reserve."""
    return tuple((min(max(held - spare, 0), most) * stride, max(spare - held, 0) * DIP) for held in range(_MOST_HELD))


_BRAKES = [_wear_offsets(spare, MOST_BRAKES, PER_BRAKE) for spare in range(_MOST_HELD)]
_TIRES = [_wear_offsets(spare, MOST_TIRES, 1) for spare in range(_MOST_HELD)]


def laps_on(board: Board, fittings: Fittings, age: int, count: int) -> tuple[Handling, ...]:
    return tuple(board.handling(fittings, age + lap) for lap in range(min(count, HORIZON)))


def compounds(board: Board) -> tuple[Compound, ...]:
    """The types worth a thought in this weather."""
    return (Compound.RAIN,) if board.weather.wet else (Compound.HARD, Compound.SOFT)


class Plan:
    __slots__ = (
        "beyond", "board", "brakes", "car", "handling", "here", "in_lap", "lap", "laps_left", "restarts", "sight",
        "tires",
    )  # fmt: skip

    def __init__(self, board: Board, car: Car, sight: Sight, *, may_stop: bool) -> None:
        self.board, self.car, self.sight = board, car, sight
        self.handling, self.lap, self.restarts = car.handling, car.lap, board.restarts
        self.laps_left = board.laps - car.lap + 1
        laps = laps_on(board, car.fittings, car.lap - car.tires_fitted, self.laps_left)
        self.here = self._table(laps)
        self.in_lap = may_stop and 1 <= car.lap < board.laps and self._stop_pays(laps)
        if self.in_lap:
            laps = laps[:1]
            self.here = self._table(laps)
        self.beyond = self._table(laps[1:]) if laps[1:] else None
        alone = sum(other.running for other in board.cars) == 1
        later_laps = car.wear[BRAKES] * (self.laps_left - 1) // self.laps_left if self.in_lap else 0
        self.brakes = _BRAKES[0 if alone else max(SPARE_BRAKES, later_laps)]
        self.tires = _TIRES[0 if alone else SPARE_TIRES]

    def _table(self, laps: tuple[Handling, ...]) -> Table:
        return table_for(self.board.course, laps, self.sight)

    def loss(self, part: int, held: int | None = None) -> int:
        """The last point always costs the race. The others matter less as the flag nears."""
        held = self.car.wear[part] if held is None else held
        cost = LOSS[min(held, len(LOSS) - 1)]
        return cost if held == 1 else cost * min(self.laps_left, HORIZON) // HORIZON

    def repairs(self) -> tuple[list[int], int]:
        """The points most worth having back, and their worth together."""
        car, wear = self.car, list(self.car.wear)
        chosen, worth = [], 0
        for _ in range(self.board.figures.repairs - car.repairs_made):
            gains = {part: self.loss(part, wear[part] + 1) // 2 for part in VITAL if wear[part] < car.design[part]}
            if wear[BRAKES] < car.design[BRAKES]:
                gains[BRAKES] = DIP if wear[BRAKES] < SPARE_BRAKES else MOVE // 4
            if not gains:
                break
            part = max(gains, key=gains.__getitem__)
            wear[part] += 1
            chosen.append(part)
            worth += gains[part]
        return chosen, worth

    def fresh_set(self, count: int, age: int = 0) -> tuple[Compound, Table]:
        """The best tires to leave the pit on, for `count` more crossings of the line."""
        board, car = self.board, self.car
        tables = {
            compound: self._table(laps_on(board, car.fittings._replace(compound=compound), age, count))
            for compound in compounds(board)
        }
        best = min(tables, key=lambda compound: tables[compound].from_rest(car.bay, 3, car.design[TIRES] - SPARE_TIRES))
        return best, tables[best]

    def from_pit(self) -> tuple[Compound, int]:
        """The moves left after a stop on this lap, on the scale of `here`."""
        car, count = self.car, min(self.laps_left, HORIZON)
        before_line = car.bay.space.progress > self.board.course.circuit.lap_progress // 2
        past_line = car.spot is car.bay and not before_line
        compound, table = self.fresh_set(count, -1) if before_line else self.fresh_set(count - (not past_line))
        brakes = max(0, car.wear[BRAKES] - SPARE_BRAKES)
        return compound, table.from_rest(car.bay, 3, car.design[TIRES] - SPARE_TIRES, brakes)

    def _stop_pays(self, laps: tuple[Handling, ...]) -> bool:
        car, line = self.car, self.board.course.trial_start
        tires, fresh = max(0, car.wear[TIRES] - SPARE_TIRES), car.design[TIRES] - SPARE_TIRES
        in_lap = self._table(laps[:1]).from_rest(car.spot, car.gear, tires)
        rest = self.fresh_set(len(laps) - 1)[1].from_rest(line, 4, fresh)
        return in_lap + PIT_STOP + rest - self.repairs()[1] < self.here.from_rest(car.spot, car.gear, tires)

    def risks(self) -> tuple[int, int, int]:
        """The price of one collision roll, one piece of debris, and one engine check."""
        figures, wet = self.board.figures, self.board.weather.wet
        return (
            self.loss(BODYWORK) * (figures.collision_rain if wet else figures.collision_dry) // 20,
            self.loss(SUSPENSION) * (figures.suspension_rain if wet else figures.suspension_dry) // 20,
            self.loss(ENGINE) * (figures.engine_rain if wet else figures.engine_dry) // 20,
        )
