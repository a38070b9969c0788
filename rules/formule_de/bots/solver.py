"""Dynamic programming: the expected moves left, by space, stops made, gear, tires and brakes.

The car is alone, and skips no gears. All values are whole numbers, so that every machine solves alike.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from rules.championship.accidents import D20
from rules.formule_de.course import Course, Landings
from rules.formule_de.figures import TOP_GEAR
from rules.formule_de.handling import Handling

MOVE = 128  # one move, in the units of a table
CRASH = 80 * MOVE  # what going out costs, on top of the laps still to run
LAP_AT_MOST = 60 * MOVE
VOID_LAP = 60 * MOVE
MOST_TIRES, MOST_BRAKES = 10, 4  # a car with more drives as if it had this many

Values = NDArray[np.uint16]
Indices = NDArray[np.intp]


@dataclass(frozen=True, slots=True)
class Trial:
    """A time trial has no wear, and prices each space overshot in moves."""

    void_overshoot: int
    top_gear_risk: int  # the price of each move that may blow the engine


@dataclass(frozen=True, slots=True)
class Lap:
    """Both are indexed by `Spot.row`, gear, brakes and tires."""

    declaring: Values  # the moves left if that gear is declared now
    arriving: Values  # the moves left for a car that has come to rest in that gear


@dataclass(frozen=True, slots=True)
class _Level:
    """Spots that do not lead to one another, and so are solved together."""

    rows: Indices
    moves: Indices  # by row, spaces and choice: a landing's id, or the id past the last where there is none
    landings: Indices  # those that come to rest on these rows


class _Layout:
    """A course as arrays."""

    def __init__(self, course: Course) -> None:
        self.meets = np.array([spot.meets for spot in course.resting])
        self.row = np.array([landing.spot.row for landing in course.landings])
        overshoots = [landing.overshoot for landing in course.landings]
        self.overshot = np.array([over.spaces if over else 0 for over in overshoots], np.int32)
        self.beyond = np.array([over.beyond if over else 0 for over in overshoots])
        self.fatal = np.array([over.stops_short if over else 0 for over in overshoots]) >= (
            course.figures.fatal_stops_short
        )
        self.before_line = np.array(
            [bool(end.overshoot and end.overshoot.exit_progress > end.space.progress) for end in course.landings]
        )
        self.levels = self._levels(course)

    def _levels(self, course: Course) -> list[_Level]:
        groups: dict[Landings, int] = {(): 0}
        moves = np.array(
            [[0] + [groups.setdefault(ends, len(groups)) for ends in spot.clear[1:]] for spot in course.resting]
        )
        sizes = np.array([len(group) for group in groups])
        nowhere = len(course.landings)
        padded = np.full((len(groups), sizes.max()), nowhere)
        padded[np.arange(sizes.max()) < sizes[:, None]] = [landing.id for group in groups for landing in group]

        depth = [0] * len(course.circuit.spaces)
        for space in sorted(course.circuit.spaces, key=lambda space: -space.progress):
            onward = [depth[to.id] for to in (space.ahead, *space.diagonals) if to.progress > space.progress]
            depth[space.id] = 1 + max(onward, default=0)
        row_depth = np.array([depth[spot.space.id] for spot in course.resting])
        levels = []
        for level, found in groupby(np.argsort(row_depth, kind="stable"), key=row_depth.__getitem__):
            rows = np.array(list(found))
            choices = padded[moves[rows], : sizes[moves[rows]].max()]
            levels.append(_Level(rows, choices, np.flatnonzero(row_depth[self.row] == level)))
        return levels


_layout = lru_cache(maxsize=2)(_Layout)


class Solver:
    """Solves one lap at a time, backwards from the line."""

    def __init__(self, course: Course, handling: Handling, trial: Trial | None = None) -> None:
        self._figures = course.figures
        self._layout = _layout(course)
        self._trial = trial
        self._multiplier = handling.grip.multiplier
        self._wear = (1, 1) if trial else (MOST_BRAKES + 1, MOST_TIRES + 1)
        self.shape = (len(course.resting), TOP_GEAR + 1, *self._wear)
        self._list_rolls(handling)

    def _list_rolls(self, handling: Handling) -> None:
        """Lists each (gear, spaces moved) that can arise, and for each spot and roll the ones that are free."""
        lengths = np.array(handling.lengths)
        gears: list[int] = []
        moved: list[int] = []
        shortest, longest, odds, self._first_roll = [], [], [], []
        for gear in range(1, TOP_GEAR + 1):
            rolls = Counter(handling.gears[gear][1:])
            spaces = np.array(list(rolls))
            length = lengths[self._layout.meets[:, spaces], spaces]
            low = int(length[..., 0].min()) - (self._wear[0] - 1)
            shortest.append(length[..., 0] - low + len(moved))
            longest.append(length[..., 1] - low + len(moved))
            span = range(low, int(length[..., 1].max()) + 1)
            gears += [gear] * len(span)
            moved += [max(0, spaces) for spaces in span]
            self._first_roll.append(len(odds))
            odds += rolls.values()
        self._gears, self._moved = np.array(gears), np.array(moved)
        self._shortest, longest_of = np.hstack(shortest), np.hstack(longest)
        slack = int((longest_of - self._shortest).max())
        self._longer = [np.minimum(self._shortest + more, longest_of) for more in range(1, slack + 1)]
        self._odds = np.array(odds, np.int32)[:, None, None]

    def lap(self, laps_left: int, after: Lap | None, guess: Lap | None = None) -> Lap:
        """`after` is the next lap, or None at the flag. With a `guess`, looks one move ahead to it and no further."""
        layout, crash = self._layout, CRASH + laps_left * LAP_AT_MOST
        lap = Lap(np.zeros(self.shape, np.uint16), np.zeros(self.shape, np.uint16))
        # A move is shorter than a lap, so this starts out as the next lap and is overwritten from the line back.
        landed = np.full((len(layout.row) + 1, *self.shape[1:]), crash, np.uint16)
        landed[:-1] = self._landed(np.arange(len(layout.row)), (after or lap).arriving, crash)
        if after is None:
            landed[:-1][~layout.before_line] = 0
        for level in layout.levels:
            declaring = self._declaring(level, landed).clip(max=crash).astype(np.uint16)
            lap.declaring[level.rows, 1:] = declaring
            lap.arriving[level.rows] = _best_shift(declaring)
            landed[level.landings] = self._landed(level.landings, (guess or lap).arriving, crash)
        return lap

    def _declaring(self, level: _Level, landed: Values) -> NDArray[np.int32]:
        choices = level.moves[:, self._moved] * (TOP_GEAR + 1) + self._gears[:, None]
        best = landed.reshape(-1, *self._wear).take(choices.transpose(2, 0, 1), axis=0).min(axis=0)
        braking = best.copy()
        for brakes in range(1, self._wear[0]):
            np.minimum(braking[:, 1:, brakes], braking[:, :-1, brakes - 1], out=braking[:, 1:, brakes])
        each = np.arange(len(level.rows))[:, None]
        rolled = braking[each, self._shortest[level.rows]]
        for longer in self._longer:
            np.minimum(rolled, best[each, longer[level.rows]], out=rolled)
        total = np.add.reduceat(rolled * self._odds, self._first_roll, axis=1, dtype=np.int32)
        declaring: NDArray[np.int32] = (total + D20 // 2) // D20 + MOVE
        if self._trial:
            declaring[:, self._figures.engine_gear - 1 :] += self._trial.top_gear_risk
        return declaring

    def _landed(self, landings: Indices, arriving: Values, crash: int) -> Values:
        """The moves left after each landing, by the gear, brakes and tires held before paying for it."""
        layout = self._layout
        rest, overshot, fatal = arriving[layout.row[landings]], layout.overshot[landings], layout.fatal[landings]
        if self._trial:
            rest += (overshot * self._multiplier * MOVE).clip(max=VOID_LAP).astype(np.uint16)[:, None, None, None]
            rest[fatal | (layout.beyond[landings] >= self._trial.void_overshoot)] = VOID_LAP
            return rest
        for owed in set(overshot[~fatal].tolist()) - {0}:
            paying = (overshot == owed) & ~fatal
            rest[paying] = self._after_overshoot(rest[paying], owed, crash)
        rest[fatal] = crash
        return rest

    def _after_overshoot(self, rest: Values, spaces: int, crash: int) -> Values:
        owed, paid = spaces * self._multiplier, np.full_like(rest, crash)
        if owed < MOST_TIRES:
            paid[..., owed + 1 :] = rest[..., 1:-owed]
        if self._figures.spin and owed <= MOST_TIRES:
            paid[..., owed] = rest[:, :1, :, 0]
            if spaces == 1:
                paid[..., 0] = rest[:, :1, :, 0]
        return paid


def _best_shift(declaring: Values) -> Values:
    """By the gear that a car is in, from a standstill up: the best of one down, the same and one up."""
    best = np.concatenate([declaring[:, :1], declaring], axis=1)
    np.minimum(best[:, :-1], declaring, out=best[:, :-1])
    np.minimum(best[:, 2:], declaring[:, :-1], out=best[:, 2:])
    return best
