"""Solved laps, kept in a cache of bounded size."""

import zlib
from array import array
from collections.abc import Hashable
from enum import IntEnum, auto
from functools import lru_cache
from threading import RLock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from rules.formule_de.bots.course_index import MOST_BRAKES, MOST_TIRES
from rules.formule_de.bots.solver import MOVE, SolvedLap, Solver, TimeTrialPrices, Values
from rules.formule_de.course import Course, Spot
from rules.formule_de.figures import TOP_GEAR, Figures
from rules.formule_de.handling import Handling

CACHE_BYTES = 112 * 2**20
FREE_SHIFTS = [tuple(range(max(1, gear - 1), min(TOP_GEAR, gear + 1) + 1)) for gear in range(TOP_GEAR + 1)]
PER_BRAKE = MOST_TIRES + 1
PER_GEAR = PER_BRAKE * (MOST_BRAKES + 1)
PER_ROW = PER_GEAR * TOP_GEAR
_NO_VALUE = 2**16
_SPACES_A_MOVE = 8
_POINT_WORTH = MOVE // 5


class Lookahead(IntEnum):
    """How far ahead a table looks."""

    NEXT_MOVE = auto()  # one move, then a guess from the distance to go and the wear in hand
    ONE_MOVE_AHEAD = auto()  # this move and the next, then that guess
    FLAG = auto()


class PackedTable(NamedTuple):
    """A lap compressed to a third of its size. Unpacking it is ten times as quick as solving it again."""

    shape: tuple[int, ...]  # of its landings
    declaring: bytes
    landing: bytes

    @property
    def size(self) -> int:
        return len(self.declaring) + len(self.landing)

    def unpacked(self) -> "LapTable":
        declaring, landing = (np.frombuffer(zlib.decompress(it), np.uint16) for it in (self.declaring, self.landing))
        by_wear = declaring.reshape(-1, *self.shape[2:], TOP_GEAR)
        return LapTable(SolvedLap(by_wear.transpose(0, 3, 1, 2), landing.reshape(self.shape)), self)


class LapTable:
    """A lap as flat arrays, which are quick to index. In a time trial a gear has one cell; otherwise `PER_GEAR`."""

    __slots__ = ("_packed", "_shape", "declaring", "landing", "per_gear", "size")

    def __init__(self, lap: SolvedLap, packed: PackedTable | None = None) -> None:
        self._shape, self._packed = lap.landing.shape, packed
        self.per_gear: int = lap.landing[0, 0].size
        self.declaring = array("H", lap.declaring.transpose(0, 2, 3, 1).tobytes())  # by row, then wear, then gear
        # By gear and wear, then slot.
        self.landing = [array("H", cell.tobytes()) for cell in lap.landing.reshape(len(lap.landing), -1).T]
        self.size = lap.declaring.nbytes + lap.landing.nbytes + (packed.size if packed else 0)

    def packed(self) -> PackedTable:
        return self._packed or PackedTable(
            self._shape, zlib.compress(self.declaring, 1), zlib.compress(self.landings().tobytes(), 1)
        )

    def landings(self) -> Values:
        return np.array(self.landing, np.uint16).T.reshape(self._shape)

    def from_rest(self, spot: Spot, gear: int, tires: int = 0, brakes: int = 0) -> int:
        return self.from_cell(spot, gear, min(brakes, MOST_BRAKES) * PER_BRAKE + min(tires, MOST_TIRES))

    def from_cell(self, spot: Spot, gear: int, cell: int) -> int:
        at, least = (spot.row * self.per_gear + cell) * TOP_GEAR - 1, _NO_VALUE
        for shift in FREE_SHIFTS[gear]:
            if (value := self.declaring[at + shift]) < least:
                least = value
        return least

    def declare(self, spot: Spot, gear: int, cell: int) -> int:
        return self.declaring[(spot.row * self.per_gear + cell) * TOP_GEAR + gear - 1]


_Key = tuple[str, Figures, tuple[Handling, ...], Lookahead | TimeTrialPrices]
_cache: LRUCache[_Key, LapTable | PackedTable] = LRUCache(CACHE_BYTES, lambda table: table.size)
_lock = RLock()


@lru_cache(maxsize=1)
def tables_of(course: Course) -> dict[Hashable, LapTable]:
    """What the bots have looked up on a course, kept from race to race."""
    return {}


def table_for(
    course: Course, laps: tuple[Handling, ...], lookahead: Lookahead | TimeTrialPrices = Lookahead.FLAG
) -> LapTable:
    """The first of `laps`, which hold the car's handling up to each crossing of the line from here to the flag."""
    key = course.track, course.figures, laps, lookahead
    with _lock:
        if not isinstance(table := _cache.get(key), LapTable):
            table = _cache[key] = table.unpacked() if table else LapTable(_solve(course, laps, lookahead))
            tables_of.cache_clear()  # it may hold a table that the cache has just dropped
    return table


def pack_tables(course: Course) -> None:
    """Compresses a course's tables, so that the cache has room for those of many races that take turns."""
    with _lock:
        for key in [key for key in _cache if key[:2] == (course.track, course.figures)]:
            if isinstance(table := _cache[key], LapTable):
                _cache[key] = table.packed()
                tables_of.cache_clear()


def _solve(course: Course, laps: tuple[Handling, ...], lookahead: Lookahead | TimeTrialPrices) -> SolvedLap:
    after = table_for(course, laps[1:], lookahead).landings() if laps[1:] else None
    solver = Solver(course, laps[0], len(laps), lookahead if isinstance(lookahead, TimeTrialPrices) else None)
    if lookahead is Lookahead.FLAG or isinstance(lookahead, TimeTrialPrices):
        return solver.solve(after)
    next_move = solver.solve(after, _guess(course, solver, len(laps)))
    if lookahead is Lookahead.NEXT_MOVE:
        return next_move
    return SolvedLap(solver.solve(None, next_move.landing).declaring, next_move.landing)


def _guess(course: Course, solver: Solver, laps_left: int) -> Values:
    circuit = course.circuit
    to_go = np.array([laps_left * circuit.lap_progress - spot.space.progress for spot in course.resting])
    moves = to_go * circuit.profile.lap * MOVE // (circuit.lap_progress * _SPACES_A_MOVE)
    gear, brakes, tires = np.indices(solver.cell)
    lacking = (MOST_BRAKES - brakes + MOST_TIRES - tires + TOP_GEAR - 1 - gear) * _POINT_WORTH
    after = _guess(course, solver, laps_left - 1) if laps_left > 1 else None
    return solver.landings((moves[:, None, None, None] + lacking).astype(np.uint16), after)
