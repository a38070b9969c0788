"""Dynamic programming: the expected moves left, by space, stops made, gear, tires and brakes.

The car is alone, and skips no gears. All values are whole numbers, so that every machine solves alike.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rules.championship.accidents import D20
from rules.formule_de.bots.course_index import MOST_BRAKES, MOST_TIRES, Indices, Level, index_for
from rules.formule_de.course import Course
from rules.formule_de.figures import TOP_GEAR
from rules.formule_de.handling import Handling

MOVE = 128  # one move, in the units of a table
CRASH = 80 * MOVE  # what going out costs, on top of the laps still to run
LAP_AT_MOST = 60 * MOVE
VOID_LAP = 60 * MOVE

Values = NDArray[np.uint16]


@dataclass(frozen=True, slots=True)
class TimeTrialPrices:
    """The solver's prices for a time trial. A time trial has no wear, and prices each space overshot in moves."""

    void_overshoot: int
    top_gear_risk: int  # the price of each move that may blow the engine


@dataclass(frozen=True, slots=True)
class SolvedLap:
    """The moves left in a lap, from every state. The last three axes of each are gear (from 1st), brakes and tires."""

    declaring: Values  # by `Spot.row`: the moves left if that gear is declared now
    landing: Values  # by slot: the moves left for a car that lands there, with any overshoot still to pay


class Solver:
    """Solves one lap at a time, backwards from the line."""

    def __init__(
        self, course: Course, handling: Handling, laps_left: int, trial: TimeTrialPrices | None = None
    ) -> None:
        self._figures = course.figures
        self._index = index = index_for(course)
        self._trial = trial
        self._crash = VOID_LAP if trial else CRASH + laps_left * LAP_AT_MOST
        self._multiplier = handling.grip.multiplier
        self.cell = (TOP_GEAR, 1, 1) if trial else (TOP_GEAR, MOST_BRAKES + 1, MOST_TIRES + 1)
        self._slots = index.on_lap + len(index.next_lap)
        self._paying = np.array([self._after_overshoot(spaces) for spaces in range(MOST_TIRES + 1)])
        self._list_rolls(handling)

    def solve(self, after: Values | None, guess: Values | None = None) -> SolvedLap:
        """The lap's solved tables.

        `after` is the next lap's landings, or None at the flag. With a `guess`, looks no further than to that.
        """
        index = self._index
        declaring = np.empty((len(index.meets), *self.cell), np.uint16)
        landing = self._past_the_line(after)
        for level in index.levels:
            declaring[level.rows] = values = self._declare(level, landing if guess is None else guess)
            landing[level.slots] = self._land(values, level.rests, level.slots)
        return SolvedLap(declaring, landing)

    def landings(self, declaring: Values, after: Values | None) -> Values:
        """The landings that go with any values for declaring a gear."""
        landing, slots = self._past_the_line(after), np.arange(1, self._index.on_lap)
        landing[slots] = self._land(declaring, self._index.row[slots], slots)
        return landing

    def _past_the_line(self, after: Values | None) -> Values:
        index = self._index
        landing = np.full((self._slots, *self.cell), self._crash, np.uint16)
        across, same = landing[index.on_lap :], index.next_lap
        if after is not None:
            across[same > 0] = after[same[same > 0]]
            return landing
        across[~index.overshot_before_line] = 0  # corners beyond the flag do not count
        pays = index.overshot_before_line & (same > 0)
        across[pays] = self._land(np.zeros((1, *self.cell), np.uint16), np.zeros_like(same[pays]), same[pays])
        return landing

    def _list_rolls(self, handling: Handling) -> None:
        """Lists each (gear, spaces moved) that can arise, and for each spot and roll the ones that are free."""
        lengths = np.array(handling.lengths)
        gears: list[int] = []
        moved: list[int] = []
        shortest, longest, odds = [], [], []
        for gear in range(TOP_GEAR):
            rolls = Counter(handling.gears[gear + 1][1:])
            spaces = np.array(list(rolls))
            length = lengths[self._index.meets[:, spaces], spaces]
            low = int(length[..., 0].min()) - (self.cell[1] - 1)
            shortest.append(length[..., 0] - low + len(moved))
            longest.append(length[..., 1] - low + len(moved))
            span = range(low, int(length[..., 1].max()) + 1)
            gears += [gear] * len(span)
            moved += [max(0, spaces) for spaces in span]
            odds.append(np.outer(np.arange(TOP_GEAR) == gear, list(rolls.values())))
        self._gears, self._moved = np.array(gears), np.array(moved)
        self._shortest, most = np.hstack(shortest), np.hstack(longest)
        self._longer = [np.minimum(self._shortest + more + 1, most) for more in range((most - self._shortest).max())]
        self._odds = np.hstack(odds).astype(np.float32)  # sums stay below 2**24, so they are exact in any order
        risk = self._trial.top_gear_risk if self._trial else 0
        risky = np.arange(1, TOP_GEAR + 1) >= self._figures.engine_gear
        self._price = ((MOVE + risk * risky) * D20 + D20 // 2).astype(np.float32)[:, None]

    def _declare(self, level: Level, landing: Values) -> Values:
        """The mean over the die of the best use of each roll."""
        _, brakes, tires = self.cell
        choices = level.moves.take(self._moved, axis=2).astype(np.intp) * TOP_GEAR + self._gears
        best = np.minimum.reduce(landing.reshape(-1, brakes * tires).take(choices, axis=0)).reshape(-1, brakes * tires)
        firsts = np.arange(0, len(best), len(self._moved))[:, None]
        shortest = self._shortest[level.rows] + firsts
        rolled = best.take(shortest, axis=0)
        for used in range(1, brakes):
            braked = rolled[..., used * tires :]
            np.minimum(braked, best.take(shortest - used, axis=0)[..., : -used * tires], out=braked)
        for longer in self._longer:
            np.minimum(rolled, best.take(longer[level.rows] + firsts, axis=0), out=rolled)
        total = (self._odds @ rolled.astype(np.float32) + self._price).astype(np.int32)
        values: Values = np.minimum(total // D20, self._crash).astype(np.uint16).reshape(-1, *self.cell)
        return values

    def _land(self, declaring: Values, rests: Indices, slots: Indices) -> Values:
        """A car at rest takes the best of one gear down, the same and one up; after a spin, only 1st."""
        choices = np.full((len(declaring), TOP_GEAR + 2, *self.cell[1:]), self._crash, np.uint16)
        best = choices[:, :TOP_GEAR]
        best[:], choices[:, TOP_GEAR] = declaring, declaring[:, 0]
        np.minimum(best[:, :-1], declaring[:, 1:], out=best[:, :-1])
        np.minimum(best[:, 1:], declaring[:, :-1], out=best[:, 1:])
        overshot = self._index.overshot[slots]
        sources = self._paying[overshot] + (rests * choices[0].size)[:, None]
        values: Values = choices.take(sources).reshape(-1, *self.cell)
        if self._trial:
            values += (overshot * self._multiplier * MOVE).astype(np.uint16)[:, None, None, None]
            values[overshot >= self._trial.void_overshoot] = VOID_LAP
        return values

    def _after_overshoot(self, spaces: int) -> Indices:
        """Where each cell goes on paying. Past the six gears come a spin, then a crash."""
        gear, brakes, tires = np.indices(self.cell)
        if spaces and not self._trial:
            left = tires - spaces * self._multiplier
            spins = ((left == 0) | ((tires == 0) & (spaces == 1))) & self._figures.spin
            gear, tires = np.where(left > 0, gear, np.where(spins, TOP_GEAR, TOP_GEAR + 1)), left.clip(0)
        return np.ravel((gear * self.cell[1] + brakes) * self.cell[2] + tires)
