"""Solved laps, kept in a cache of bounded size."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto
from threading import RLock

import numpy as np
from cachetools import LRUCache

from rules.formule_de.bots.solver import MOST_BRAKES, MOST_TIRES, MOVE, Lap, Solver, Trial
from rules.formule_de.course import Course, Spot
from rules.formule_de.figures import TOP_GEAR
from rules.formule_de.handling import Handling

CACHE_BYTES = 128 * 2**20
PER_BRAKE = MOST_TIRES + 1
PER_GEAR = PER_BRAKE * (MOST_BRAKES + 1)
PER_ROW = PER_GEAR * (TOP_GEAR + 1)
_SPACES_A_MOVE = 8
_WEAR_WORTH = MOVE // 5


class Sight(Enum):
    """How far ahead a table looks."""

    NEXT_MOVE = auto()  # one move, then a guess from the distance to go and the wear in hand
    ONE_MOVE_AHEAD = auto()  # this move and the next, then the guess
    FLAG = auto()


@dataclass(frozen=True, slots=True)
class Table:
    """A lap, with flat views that are quick to index."""

    lap: Lap
    declaring: memoryview
    arriving: memoryview

    def from_rest(self, spot: Spot, gear: int, tires: int = 0, brakes: int = 0) -> int:
        _, _, most_brakes, most_tires = self.lap.arriving.shape
        return int(self.lap.arriving[spot.row, gear, min(brakes, most_brakes - 1), min(tires, most_tires - 1)])


_cache: LRUCache[Hashable, Table] = LRUCache(CACHE_BYTES, getsizeof=lambda table: 2 * table.arriving.nbytes)
_lock = RLock()


def table_for(course: Course, laps: tuple[Handling, ...], sight: Sight | Trial = Sight.FLAG) -> Table:
    """The first of `laps`, which hold the car's handling up to each crossing of the line from here to the flag."""
    key = course.track, course.figures, laps, sight
    with _lock:
        if (table := _cache.get(key)) is None:
            lap = _solve(course, laps, sight)
            table = _cache[key] = Table(lap, lap.declaring.ravel().data, lap.arriving.ravel().data)
    return table


def _solve(course: Course, laps: tuple[Handling, ...], sight: Sight | Trial) -> Lap:
    def next_lap(sight: Sight | Trial) -> Lap | None:
        return table_for(course, laps[1:], sight).lap if laps[1:] else None

    solver, left = Solver(course, laps[0], sight if isinstance(sight, Trial) else None), len(laps)
    if sight is Sight.NEXT_MOVE:
        return solver.lap(left, _guess(course, solver, left - 1) if left > 1 else None, _guess(course, solver, left))
    if sight is Sight.ONE_MOVE_AHEAD:
        next_move = table_for(course, laps, Sight.NEXT_MOVE).lap
        return Lap(solver.lap(left, next_lap(Sight.NEXT_MOVE), next_move).declaring, next_move.arriving)
    return solver.lap(left, next_lap(sight))


def _guess(course: Course, solver: Solver, laps_left: int) -> Lap:
    circuit = course.circuit
    to_go = np.array([laps_left * circuit.lap_progress - spot.space.progress for spot in course.resting])
    moves = to_go * circuit.profile.lap * MOVE // (circuit.lap_progress * _SPACES_A_MOVE)
    _, gear, brakes, tires = np.indices(solver.shape, sparse=True)
    lacking = (MOST_BRAKES - brakes + MOST_TIRES - tires + TOP_GEAR - gear) * _WEAR_WORTH
    values = (moves[:, None, None, None] + lacking).astype(np.uint16)
    return Lap(values, values)
