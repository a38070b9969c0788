"""The rounds left, played at random. Each array has a row for each season and a column for each runner."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.championship.house_rules import GridMethod, Retirements, Seating, TieBreak
from rules.championship.remaining import RoundLeft
from rules.championship.ruleset import RuleSet
from rules.championship.seating import table_sizes
from rules.forecast.field import ExpectedDriver
from rules.forecast.pace import Floats, PaceEstimate

Flags = NDArray[np.bool_]
Counts = NDArray[np.intp]


class SimulatedRound(NamedTuple):
    """One round. A place or a grid slot of 0 is none."""

    number: int
    started: Flags
    finished: Flags
    place: Counts
    grid: Counts
    starters: Counts  # at the runner's table
    table: Counts  # the same for those who share one


class RoundSimulator:
    """A batch of seasons. Each keeps its own pace, reliability and attendance from round to round."""

    def __init__(
        self,
        rules: RuleSet,
        field: Sequence[ExpectedDriver],
        estimate: PaceEstimate,
        seasons: int,
        rng: np.random.Generator,
    ) -> None:
        self.rules, self.field, self.rng = rules, field, rng
        self.shape = seasons, len(field)
        self.strength, self.retirement = estimate.draw(seasons, rng)
        # A count of nothing is not a valid Beta parameter.
        present, absent = np.maximum([(each.present, each.absent) for each in field], 1e-9).T
        self.attendance = rng.beta(present, absent, self.shape)
        self.teams: dict[int, list[int]] = defaultdict(list)
        for column, runner in enumerate(field):
            if runner.team is not None:
                self.teams[runner.team].append(column)

    def round(self, left: RoundLeft, points: Floats) -> SimulatedRound:
        """One round, played in every simulated season.

        `points` are those scored so far, for seating and grids that follow the standings.
        """
        free = np.array([each.driver not in left.out for each in self.field])
        started = self._starters(free, left.tables)
        table, starters = self._seat(started, int(free.sum()), left.tables, points)
        luck = self.rng.random(self.shape)
        retired = luck < self.retirement
        # Retirements follow the finishers, in any order.
        place = self._rank(np.where(retired, 1 + luck / (self.retirement + 1e-9), self._times()), started, table)
        finished = started & ~retired
        if self.rules.retirements is Retirements.UNPLACED:
            place *= finished
        return SimulatedRound(
            left.number, started, finished, place, self._grid(started, table, points), starters, table
        )

    def _starters(self, free: Flags, tables: int) -> Flags:
        """Where a team has more drivers than cars, those higher in the standings get them."""
        started = (self.rng.random(self.shape) < self.attendance) & free
        cars = self.rules.cars_per_team * tables
        for columns in self.teams.values():
            if len(columns) > cars:
                started[:, columns] &= started[:, columns].cumsum(axis=1) <= cars
        return started

    def _seat(self, started: Flags, free: int, tables: int, points: Floats) -> tuple[Counts, Counts]:
        """Each runner's table, known by the number of cars at higher tables, and its size."""
        count = started.sum(axis=1, keepdims=True)
        nobody_above = np.zeros(self.shape, np.intp)
        if tables == 1:
            return nobody_above, np.broadcast_to(count, self.shape)
        most = max(self.rules.table_size or 1, math.ceil(free / tables))
        above, size = np.zeros((2, free + 1, free + 1), np.intp)  # by starters, then by turn to be seated
        for starters in range(1, free + 1):
            sizes = table_sizes(starters, most)
            above[starters, 1 : starters + 1] = np.repeat(np.cumsum(sizes) - sizes, sizes)
            size[starters, 1 : starters + 1] = np.repeat(sizes, sizes)
        order = 1 - self._standing(points) if self.rules.seating is Seating.STANDINGS else self.rng.random(self.shape)
        turn = self._rank(order, started, nobody_above)
        return above[count, turn], size[count, turn]

    def _grid(self, started: Flags, table: Counts, points: Floats) -> Counts:
        if not self.rules.pole_points and TieBreak.GRID not in self.rules.tie_breaks:
            return np.broadcast_to(np.intp(0), self.shape)
        if self.rules.grid is GridMethod.STANDINGS_REVERSED:
            return self._rank(self._standing(points), started, table)
        return self._rank(
            self.rng.random(self.shape) if self.rules.grid is GridMethod.DICE else self._times(), started, table
        )

    def _times(self) -> Floats:
        """From 0 to 1. Exponential times give a Plackett-Luce order."""
        times = self.rng.standard_exponential(self.shape)
        return times / (times + self.strength)

    def _standing(self, points: Floats) -> Floats:
        """From 0 for the fewest points to 1 for the most, with lots for those who are level."""
        standing: Floats = points - points.min() + self.rng.random(self.shape) / 2
        standing /= standing.max() + 1
        return standing

    def _rank(self, order: Floats, started: Flags, table: Counts) -> Counts:
        """From 1 at each table, lowest `order` first. It must lie between 0 and 2."""
        queue = np.where(started, order + 2 * table, np.inf).argsort(axis=1)
        rank = np.empty(self.shape, np.intp)
        np.put_along_axis(rank, queue, np.arange(1, self.shape[1] + 1), axis=1)
        return (rank - table) * started
