"""The best line from every position, found by search: the moves left, by square, heading and gear."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.cockpit.board import HexBoard
from rules.cockpit.movement import NEUTRAL, Controls, Move, Run, gears, headings, runs_on
from rules.cockpit.qualifying import ACCIDENT_MOVES
from rules.cockpit.table import HIGH_SPEED, TOP_GEAR, FigureTable

GEARS = TOP_GEAR + 1
NEVER = 1e6
SOLVERS_KEPT = 4  # a calendar of three boards, and one more
_MISSED_PIT = 30.0
_QUICKER_GEAR = (0, 0, 0, 0, 0, 1e-5, 1e-3)  # among equal lines, the one that wins the qualifying tie-breaks

Values = NDArray[np.float64]  # by position


def position(square: int, heading: int, gear: int) -> int:
    return (square * 6 + heading) * GEARS + gear


@dataclass(frozen=True, slots=True)
class Prices:
    """What things cost, in moves, beyond the move in which they happen."""

    skid: float
    gravel: tuple[float, float]  # at low speed and at high
    brakes: float
    pit_area: float = 0.0  # for passing through it, where cars stand


# The fractions only order laps of equal length, as the tie-breaks do.
_QUALIFYING = Prices(ACCIDENT_MOVES + 0.1, (ACCIDENT_MOVES + 0.2, ACCIDENT_MOVES + 0.2), 1.03)
_F3 = Prices(1, (2, 2), NEVER)
_F1 = Prices(1, (3, 6), 2.5, pit_area=0.4)


class Option(NamedTuple):
    cost: float  # the moves left if it is taken on an empty track
    move: Move
    run: Run
    landing: int


class Outcomes:
    """Where each move ends and what it costs. A move is indexed as a position: its square, new heading and new gear."""

    def __init__(self, board: HexBoard, table: FigureTable, prices: Prices, brakes: int) -> None:
        self.runs: list[Run] = []
        landings, costs = [], []
        for rays in runs_on(board):
            for heading, ray in enumerate(rays):
                for gear, squares in enumerate(table.squares):
                    run = ray[max(0, squares - brakes)]
                    cost = 1 - _QUICKER_GEAR[gear] + brakes * (prices.brakes if gear > 1 else NEVER)
                    self.runs.append(run)
                    costs.append(cost + prices.pit_area * (not board.pits.isdisjoint(run.path)))
                    landings.append(position(run.end, heading, NEUTRAL if run.leaves_track or run.skids else gear))
        high = np.arange(len(costs)) % GEARS >= HIGH_SPEED
        gravel = np.array([run.leaves_track for run in self.runs]) * np.where(high, prices.gravel[1], prices.gravel[0])
        self.accident = gravel + np.array([run.skids for run in self.runs]) * prices.skid
        self.cost = np.array(costs)
        self.landing = np.array(landings)
        self.crossed = np.array([run.crossed for run in self.runs])

    def priced(self, values: Values, beyond_line: Values | None) -> Values:
        """The moves left after choosing each move. With nothing `beyond_line`, crossing it ends the lap."""
        beyond = 0 if beyond_line is None else self.accident + beyond_line[self.landing]
        after = np.where(self.crossed > 0, beyond, self.accident + values[self.landing])
        return np.asarray(self.cost + np.where(self.crossed < 0, NEVER, after))


class RacingLine:
    """The best way to one goal under one speed limit."""

    def __init__(self, solver: "Solver", top: int, values: Values, moves: tuple[Values, Values], racing: bool) -> None:
        self.values = values
        self._solver, self._top, self._moves, self._racing = solver, top, moves, racing
        self._options: dict[int, list[Option]] = {}

    def options(self, at: int) -> list[Option]:
        """The moves open at a position, best first. Those with brakes are listed even if the car has none left."""
        return self._options.get(at) or self._options.setdefault(at, self._rank(at))

    def _rank(self, at: int) -> list[Option]:
        solver = self._solver
        square, heading, gear = at // GEARS // 6, at // GEARS % 6, at % GEARS
        options = []
        for move in solver.moves(heading, gear, self._top, self._racing and square in solver.slow_zone):
            index, brakes = position(square, move[1], move[0]), move[2]
            outcomes = (solver.racing if self._racing else solver.flying)[brakes]
            if (cost := self._moves[brakes].item(index)) < NEVER or not brakes:
                options.append(Option(cost, move, outcomes.runs[index], outcomes.landing.item(index)))
        return sorted(options, key=lambda option: option.cost)


class Solver:
    """A board's lines, each worked out when a bot first needs it."""

    def __init__(self, board: HexBoard, table: FigureTable) -> None:
        self.board, self.table = board, table
        self.slow_zone = board.pits if table.f1 else frozenset()
        self.moves = lru_cache(maxsize=None)(self._moves)
        self.last_lap = lru_cache(maxsize=None)(self._last_lap)
        self.lap = lru_cache(maxsize=None)(self._lap)
        self.lap_time = lru_cache(maxsize=None)(self._lap_time)
        self.to_pits = lru_cache(maxsize=None)(self._to_pits)
        self.flying_lap = lru_cache(maxsize=None)(self._flying_lap)

    @cached_property
    def racing(self) -> list[Outcomes]:
        return [Outcomes(self.board, self.table, _F1 if self.table.f1 else _F3, brakes) for brakes in (0, 1)]

    @cached_property
    def flying(self) -> list[Outcomes]:
        return [Outcomes(self.board, self.table, _QUALIFYING, brakes) for brakes in (0, 1)]

    def _lap_time(self, top: int) -> float:
        at = position(self.board.grid[0], self.board.forwards(self.board.grid[0]), NEUTRAL)
        return float(self.lap(top).values[at] - self.last_lap(top).values[at])

    def _moves(self, heading: int, gear: int, top: int, slowing: bool) -> list[Move]:
        return Controls(self.table, gear, heading, top, may_raise=not slowing).moves()

    def _last_lap(self, top: int) -> RacingLine:
        return self._race_line(top, None)

    def _lap(self, top: int) -> RacingLine:
        """Looks a whole lap past the line, so as to cross it well placed."""
        return self._race_line(top, self.last_lap(top).values)

    def _to_pits(self, top: int) -> RacingLine:
        """As `lap`, with a stop at PM in the pit area before the line."""
        boxes = [square for square in self.board.pits if self.board.to_go[square] < self.board.length // 2]
        stops = [position(square, heading, NEUTRAL) for square in boxes for heading in range(6)]
        return self._race_line(top, self.last_lap(top).values + _MISSED_PIT, stops)

    def _race_line(self, top: int, beyond_line: Values | None, stops: list[int] | None = None) -> RacingLine:
        """The line itself never brakes: that is kept for traffic and mistakes."""
        plain, braked = self.racing

        def price(values: Values) -> Values:
            moves = plain.priced(values, beyond_line)
            if stops:
                moves[stops] = 1 + self.lap(top).values[stops]
            return moves

        values = self._relax(price, top, self.slow_zone)
        return RacingLine(self, top, values, (price(values), braked.priced(values, beyond_line)), racing=True)

    def _flying_lap(self, brakes_left: int) -> RacingLine:
        plain, braked = self.flying
        with_brakes = np.full(len(plain.cost), NEVER)
        if brakes_left:
            with_brakes = braked.priced(self.flying_lap(brakes_left - 1).values, None)
        values = self._relax(lambda known: np.minimum(plain.priced(known, None), with_brakes), TOP_GEAR, frozenset())
        return RacingLine(self, TOP_GEAR, values, (plain.priced(values, None), with_brakes), racing=False)

    def _relax(self, price: Callable[[Values], Values], top: int, slow_zone: frozenset[int]) -> Values:
        """Bellman-Ford over all positions at once: each pass finds the lines that are one move longer."""
        slowing = sorted(slow_zone)
        turns = [[headings(self.table, gear, heading) for heading in range(6)] for gear in range(GEARS)]
        values = np.full(self.board.size * 6 * GEARS, NEVER)
        while True:
            moves = price(values).reshape(-1, 6, GEARS).T.copy()  # by gear, heading and square
            better = np.empty_like(moves)
            for gear in range(GEARS):
                best = moves[gears(self.table, gear, top)].min(axis=0)
                best[:, slowing] = moves[:, :, slowing][gears(self.table, gear, top, may_raise=False)].min(axis=0)
                better[gear] = best[turns[gear]].min(axis=1)
            improved = np.minimum(better.T.ravel(), values)
            if np.array_equal(improved, values):
                return values
            values = improved


@lru_cache(maxsize=SOLVERS_KEPT)
def solver_for(board: HexBoard, table: FigureTable) -> Solver:
    return Solver(board, table)
