"""A bot on its time trial. Alone, and with no wear to count, it meets the same few situations again and again."""

from functools import lru_cache

from rules.engine.race import Step
from rules.formule_de.bots.course_index import index_for
from rules.formule_de.bots.tables import FREE_SHIFTS, LapTable
from rules.formule_de.course import Spot
from rules.formule_de.move import Move

Gears = list[tuple[int, int]]  # each after its cost, the best first


class Qualifier:
    def __init__(self, table: LapTable) -> None:
        self._table = table
        self._gears: dict[int, Gears] = {}
        self._moves: dict[int, Step] = {}

    def gears(self, spot: Spot, gear: int) -> Gears:
        if (gears := self._gears.get(key := spot.row << 3 | gear)) is None:
            gears = self._gears[key] = self._ranked(spot, gear)
        return gears

    def _ranked(self, spot: Spot, gear: int) -> Gears:
        return sorted((self._table.declare(spot, to, 0), to) for to in FREE_SHIFTS[gear])

    def move(self, move: Move) -> Step:
        key = ((move.start.row << 3 | move.car.gear) << 6 | move.shortest) << 6 | move.longest
        if (step := self._moves.get(key)) is None:
            step = self._moves[key] = self._best(move)
        return step

    def _best(self, move: Move) -> Step:
        index, values = index_for(move.board.course), self._table.landing[move.car.gear - 1]
        options = index.options_for(move.start, move.shortest, move.longest, values)
        if not options.routes:
            return move.choices()[-1]
        landing = index.landings[min(sorted(options.routes), key=values.__getitem__)]
        return landing.space.id, next(spaces for spaces in options.lengths if landing in move.start.clear[spaces])


qualifier_for = lru_cache(maxsize=12)(Qualifier)  # every choice of fittings, wet and dry, on one circuit
