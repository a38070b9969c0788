"""A course as arrays for the solver, and as short lists of landings for the bots."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from rules.formule_de.bots.landing_options import LandingOptions
from rules.formule_de.course import Course, Landing, Landings, Spot
from rules.formule_de.figures import LONGEST_MOVE

MOST_TIRES, MOST_BRAKES = 10, 4  # a car with more drives as if it had this many

Indices = NDArray[np.intp]


@dataclass(frozen=True, slots=True)
class Level:
    """Spots that do not lead to one another, and so are solved together."""

    rows: Indices
    moves: NDArray[np.unsignedinteger]  # by choice, row and spaces: a slot
    slots: Indices  # the landings that come to rest on these rows
    rests: Indices  # for each, which of `rows`


class CourseIndex:
    """The numbering of a table's slots.

    There is one for each landing that a car can survive, and another if a move can reach it across the line.
    Slot 0 stands for all the rest.
    """

    def __init__(self, course: Course) -> None:
        course.tabulate(course.resting)
        fatal = course.figures.fatal_stops_short
        safe = [
            landing
            for landing in course.landings
            if not (over := landing.overshoot) or (over.stops_short < fatal and over.spaces <= MOST_TIRES)
        ]
        safe.sort(key=lambda landing: landing.space.progress)  # so that the values one roll needs lie together
        self.on_lap = len(safe) + 1
        self._slots = {(landing, False): slot for slot, landing in enumerate(safe, start=1)}
        self._course = course
        none_yet: list[LandingOptions | None] = [None] * (len(course.resting) * LONGEST_MOVE)
        # By the spread of lengths, then row and length.
        self._options: dict[int, list[LandingOptions | None]] = defaultdict(none_yet.copy)
        self.row = np.array([0] + [landing.spot.row for landing in safe])
        self.overshot = np.array([0] + [landing.overshoot.spaces if landing.overshoot else 0 for landing in safe])
        self.meets = np.array([spot.meets for spot in course.resting])
        self.levels = self._levels(course)
        self.landings = [course.pit_entry, *(landing for landing, _ in self._slots)]  # by slot
        across = [landing for landing, crosses in self._slots if crosses]
        self.next_lap = np.array([self._slots.get((landing, False), 0) for landing in across], np.intp)
        self.overshot_before_line = np.array([_overshot_before_line(landing) for landing in across])

    def slot(self, start: Spot, landing: Landing) -> int:
        if landing.space.progress >= start.space.progress:
            return self._slots.get((landing, False), 0)
        return self._slots.get((landing, True), 0)

    def options_for(self, start: Spot, shortest: int, longest: int, hint: Sequence[int] = ()) -> LandingOptions:
        """Each landing in a range of lengths, once. A new list is sorted by `hint`, which only saves time."""
        known, at = self._options[longest - shortest], start.row * LONGEST_MOVE + shortest
        if (options := known[at]) is None:
            options = known[at] = self._new_options(start, range(longest, shortest - 1, -1), hint)
        return options

    def _new_options(self, start: Spot, lengths: range, hint: Sequence[int]) -> LandingOptions:
        landings = set[Landing]().union(*(start.clear[spaces] for spaces in lengths))
        slots = sorted({self.slot(start, landing) for landing in landings} - {0})
        return LandingOptions(self._course, start, lengths, sorted(slots, key=hint.__getitem__) if hint else slots)

    def _levels(self, course: Course) -> list[Level]:
        moves, choices = self._moves(course)
        depth = [0] * len(course.circuit.spaces)
        for space in sorted(course.circuit.spaces, key=lambda space: -space.progress):
            onward = [depth[to.id] for to in (space.ahead, *space.diagonals) if to.progress > space.progress]
            depth[space.id] = 1 + max(onward, default=0)
        row_depth = np.array([depth[spot.space.id] for spot in course.resting])
        levels = []
        for level, found in groupby(np.argsort(row_depth, kind="stable"), key=row_depth.__getitem__):
            rows = np.array(list(found))
            table = choices[moves[rows]]
            table = table[..., : max(1, np.count_nonzero(table, axis=2).max())].transpose(2, 0, 1)
            table = table.astype(np.min_scalar_type(len(self._slots)), order="C")  # the bulk of the index
            slots = np.flatnonzero(row_depth[self.row[1:]] == level) + 1
            levels.append(Level(rows, table, slots, np.searchsorted(rows, self.row[slots])))
        return levels

    def _moves(self, course: Course) -> tuple[Indices, Indices]:
        """For each row and length, a line of the second array, which lists slots. Most lines are shared."""
        slots: list[list[int]] = [[]]
        lines: dict[tuple[Landings, bool], int] = {}
        nearest = lru_cache(maxsize=None)(_least_progress)
        moves = []
        for spot in course.resting:
            moves.append(row := [0])
            origin = spot.space.progress
            for landings in spot.clear[1:]:
                key = landings, nearest(landings) < origin
                if (line := lines.get(key)) is None:
                    line = lines[key] = len(slots)
                    slots.append(list(filter(None, (self._claim(origin, landing) for landing in landings))))
                row.append(line)
        sizes = np.array([len(line) for line in slots])
        choices = np.zeros((len(slots), sizes.max()), np.intp)
        choices[np.arange(sizes.max()) < sizes[:, None]] = [slot for line in slots for slot in line]
        return np.array(moves), choices

    def _claim(self, origin: int, landing: Landing) -> int:
        if landing.space.progress >= origin:
            return self._slots.get((landing, False), 0)
        return self._slots.setdefault((landing, True), len(self._slots) + 1)


def _least_progress(landings: Landings) -> int:
    return min((landing.space.progress for landing in landings), default=0)


def _overshot_before_line(landing: Landing) -> bool:
    return landing.overshoot is not None and landing.overshoot.exit_progress > landing.space.progress


def index_for(course: Course) -> CourseIndex:
    return course.derived(CourseIndex)
