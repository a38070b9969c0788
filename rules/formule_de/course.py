"""Straights and Corners: where a move of each length can end, worked out once for each circuit."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from threading import Lock
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from rules.formule_de.circuit import Circuit, Space
from rules.formule_de.figures import Figures
from rules.formule_de.profile import read_profile

# How a move of a given length meets the corners. Tires and the High Wing depend on it.
ON_STRAIGHT, PASSES_CORNER, IN_CORNER = range(3)
_AHEAD, _LEFT, _RIGHT = range(3)  # as in `Spot.preferring`


class Overshoot(NamedTuple):
    """A car that has left a corner with stops still to make."""

    exit_progress: int
    stops_short: int
    beyond: int = 0  # spaces past that corner
    corners: int = 1  # it may miss the next one too
    spaces: int = 0  # past each corner missed, added up


class _State(NamedTuple):
    space: Space
    owed: int
    changes: int = 0
    lane_left: int | None = None
    overshoot: Overshoot | None = None


@dataclass(slots=True, eq=False)
class Landing:
    """One way for a move to end."""

    id: int
    space: Space
    overshoot: Overshoot | None
    keep_clear: int = field(repr=False)  # the bits of its space and, as it may pass nobody, of all that it overshoots
    surroundings: int = field(init=False, repr=False)  # those, and the spaces that touch its own
    spot: "Spot" = field(init=False, repr=False)  # where the next move starts, with any stop counted
    onward: "Spot" = field(init=False, repr=False)  # where a draft starts, being part of the same move

    def __post_init__(self) -> None:
        self.surroundings = self.keep_clear | self.space.touching


Landings = tuple[Landing, ...]  # in order of `id`
T = TypeVar("T")


@dataclass(slots=True, eq=False)
class Spot:
    """A space, with all that the rules remember of how a car came to it.

    `clear`, `reach`, `meets` and `to_pits` are filled in by `Course.tabulate`.
    """

    id: int
    space: Space
    owed: int  # stops still to make in this corner, or the next
    row: int = -1  # its place in `Course.resting`, if a move can start here
    landing: Landing = field(init=False, repr=False)
    arrows: list["Spot"] = field(default_factory=list, repr=False)  # open on an empty track
    preferring: tuple[list["Spot"], ...] = field(default=(), repr=False)  # those: ahead, left or right first
    detours: list["Spot"] = field(default_factory=list, repr=False)  # back into the lane just left
    clear: list[Landings] = field(default_factory=list, repr=False)  # by spaces moved, along the arrows
    reach: list[Landings] = field(default_factory=list, repr=False)  # the same, with detours
    meets: list[int] = field(default_factory=list, repr=False)  # by spaces moved
    usual_routes: dict[int, tuple[int, ...]] = field(default_factory=dict, repr=False)  # filled in on demand
    to_pits: tuple[int, ...] = ()  # the lengths of the ways to the pit entry
    lookout: int = field(default=0, repr=False)  # with these bits clear, a route loses nothing by going straight on


class Course:
    """A circuit under one table of figures."""

    def __init__(self, track: str, figures: Figures) -> None:
        self.track = track
        self.figures = figures
        self.circuit = circuit = Circuit(read_profile(track), figures)
        self.resting: list[Spot] = []
        self.landings: list[Landing] = []
        self._spots: dict[_State, Spot] = {}
        self._landings: dict[tuple[Space, int, Overshoot | None], Landing] = {}
        self._unlinked: list[_State] = []
        self._derived: dict[object, Any] = {}
        self._shared: dict[Landings, Landings] = {}  # most spots share their landings with others
        self._tabulating = Lock()

        # A slot in or before the last corner owes it no stop.
        self.grid = [self.spot(slot, 0 if slot.corner else None) for slot in circuit.grid]
        self.trial_start = self.spot(circuit.trial_start)
        self.bays = [self.spot(bay) for bay in circuit.bays]
        self.pit_lane = [self.spot(space) for space in circuit.pit_lane]
        self.pit_entry = Landing(-1, circuit.pit_lane[0], None, circuit.pit_lane[0].bit)
        self._turn_in = Spot(-1, circuit.pit_lane[0], 0)
        self._turn_in.landing = self.pit_entry
        self.pit_entry.spot = self.pit_entry.onward = self.pit_lane[0]
        while self._unlinked:
            self._link(self._unlinked.pop())

    def spot(self, space: Space, owed: int | None = None) -> Spot:
        """A car at rest, by default with all of its stops still to make."""
        return self._spot(_State(space, self.circuit.corners[space.corner].stops if owed is None else owed))

    def derived(self, make: Callable[["Course"], T]) -> T:
        """What `make` gives for this course, made once and kept for as long as the course is."""
        if make not in self._derived:
            self._derived[make] = make(self)
        found: T = self._derived[make]
        return found

    def tabulate(self, starts: Iterable[Spot]) -> None:
        """Works out every move from these spots. A whole circuit takes longer than a person should wait for one."""
        with self._tabulating:
            tabulator = _Tabulator(self._shared)
            # The furthest first, since each spot builds on those ahead of it.
            for spot in sorted({spot for spot in starts if not spot.meets}, key=lambda spot: -spot.space.progress):
                tabulator.extend(spot, self.figures.longest_move)
                spot.to_pits = tuple(spaces for spaces, found in enumerate(spot.clear) if self.pit_entry in found)
                spot.meets = tabulator.corners_met(spot)  # last, since it tells other threads that the spot is ready
            if all(spot.meets for spot in self.resting):
                self._shared.clear()  # nothing is left to share them with

    def usual_routes(self, start: Spot, spaces: int, goal: Landing) -> tuple[int, ...]:
        """The routes to `goal` that hold the lane, keep left and keep right, each as a set of bits."""
        routes: list[int] = []
        if goal in start.clear[spaces]:
            left, right = _keeping(_LEFT, start, spaces, goal), _keeping(_RIGHT, start, spaces, goal)
            routes = [left] if left == right else [_keeping(_AHEAD, start, spaces, goal), left, right]
        found = start.usual_routes[goal.id << 6 | spaces] = tuple(dict.fromkeys(routes))
        return found

    def routes_of_lengths(self, start: Spot, lengths: Iterable[int], goal: Landing) -> tuple[int, ...]:
        """The usual routes of each length in turn, worked out once."""
        routes: tuple[int, ...] = ()
        for spaces in lengths:
            if goal in start.clear[spaces]:
                routes += start.usual_routes.get(goal.id << 6 | spaces) or self.usual_routes(start, spaces, goal)
        return routes

    def _spot(self, state: _State) -> Spot:
        if (spot := self._spots.get(state)) is None:
            spot = self._spots[state] = Spot(len(self._spots), state.space, state.owed)
            self._unlinked.append(state)
            if not state.changes and not state.overshoot:
                spot.row = len(self.resting)
                self.resting.append(spot)
        return spot

    def _link(self, state: _State) -> None:
        spot = self._spots[state]
        spot.landing = self._landing(state)
        for following in self._steps(state):
            returns = following.space.lane == state.lane_left
            (spot.detours if returns else spot.arrows).append(self._spot(following))
        if state.space is self.circuit.pit_gate and not state.overshoot and not (state.space.in_corner and state.owed):
            spot.arrows.append(self._turn_in)
        leftmost = sorted(spot.arrows, key=lambda to: to.space.lane)
        spot.preferring = spot.arrows, leftmost, leftmost[::-1]
        no_choice = len(spot.arrows) == 1 and not spot.detours
        spot.lookout = spot.arrows[0].space.bit if no_choice else spot.space.road_ahead

    def _landing(self, state: _State) -> Landing:
        key = space, owed, overshoot = state.space, state.owed, state.overshoot
        if (landing := self._landings.get(key)) is None:
            passed = self.circuit.between(overshoot.exit_progress, space.progress) if overshoot else 0
            landing = self._landings[key] = Landing(len(self.landings), space, overshoot, space.bit | passed)
            self.landings.append(landing)
            earns_stop = space.in_corner and owed > 0 and not overshoot
            landing.spot, landing.onward = self.spot(space, owed - earns_stop), self.spot(space, owed)
        return landing

    def _steps(self, state: _State) -> Iterator[_State]:
        space, owed, changes, lane_left, overshoot = state
        for to in (space.ahead, *space.diagonals):
            leaves_corner = space.in_corner and not to.in_corner
            owes = self.circuit.corners[to.corner].stops if leaves_corner else owed
            if overshoot or (leaves_corner and owed):
                if to is space.ahead and (not overshoot or overshoot.beyond < self.figures.longest_move):
                    yield _State(to, owes, overshoot=self._overshoot(overshoot, to, owed if leaves_corner else 0))
            elif space.in_corner or space.in_pits:
                yield _State(to, owes)
            elif to is space.ahead:
                yield _State(to, owes) if to.in_corner else _State(to, owes, changes, lane_left)
            elif changes < self.figures.lane_changes:
                left = space.lane if changes + 1 < self.figures.lane_changes else None
                yield _State(to, owes) if to.in_corner else _State(to, owes, changes + 1, left)

    def _overshoot(self, so_far: Overshoot | None, to: Space, stops_missed: int) -> Overshoot:
        if so_far is None:
            exit_progress = min(to.progress, *(space.progress for space in to.behind.diagonals if not space.in_corner))
            return Overshoot(exit_progress, stops_missed, beyond=1, spaces=1)
        corners = so_far.corners + (stops_missed > 0)
        short = max(so_far.stops_short, stops_missed)
        return Overshoot(so_far.exit_progress, short, so_far.beyond + 1, corners, so_far.spaces + corners)


class _Tabulator:
    """Fills in spots' tables. A spot reaches in n spaces whatever its next spots reach in n - 1."""

    def __init__(self, shared: dict[Landings, Landings]) -> None:
        self._shared = shared
        self._merged: dict[tuple[Landings, ...], Landings] = {}
        self._ends_in_corner = lru_cache(maxsize=None)(_ends_in_corner)

    def extend(self, spot: Spot, spaces: int) -> None:
        """Lengthens its tables to that many spaces, and those of the spots on the way to what is then left."""
        following = spot.arrows + spot.detours
        if spaces:
            for to in following:
                if len(to.reach) < spaces:
                    self.extend(to, spaces - 1)
        if not spot.reach:
            spot.clear.append(here := (spot.landing,))
            spot.reach.append(here)
        if (known := len(spot.reach) - 1) < spaces:
            spot.clear += self._merge([to.clear[known:spaces] for to in spot.arrows], spaces - known)
            spot.reach += self._merge([to.reach[known:spaces] for to in following], spaces - known)

    def corners_met(self, spot: Spot) -> list[int]:
        meets, met = [], ON_STRAIGHT
        for landings in spot.clear:
            inside = spot.space.in_corner or self._ends_in_corner(landings)
            met = IN_CORNER if inside else min(met, PASSES_CORNER)
            meets.append(met)
        return meets

    def _merge(self, tables: list[list[Landings]], length: int) -> list[Landings]:
        if len(tables) < 2:
            return tables[0] if tables else [()] * length
        return [self._merged.get(onward) or self._union(onward) for onward in zip(*tables, strict=True)]

    def _union(self, onward: tuple[Landings, ...]) -> Landings:
        merged = tuple(sorted(set[Landing]().union(*onward), key=attrgetter("id")))
        merged = self._merged[onward] = self._shared.setdefault(merged, merged)
        return merged


def _keeping(side: int, spot: Spot, spaces: int, goal: Landing) -> int:
    """The route that takes the arrow on that side whenever it still leads to `goal`."""
    route = 0
    for left in range(spaces - 1, -1, -1):
        for spot in spot.preferring[side]:  # noqa: B020
            if goal in spot.clear[left]:
                break
        route |= spot.space.bit
    return route


def _ends_in_corner(landings: Landings) -> bool:
    return any(landing.space.in_corner for landing in landings)


_in_use: WeakValueDictionary[tuple[str, Figures], Course] = WeakValueDictionary()
_building = Lock()


@lru_cache(maxsize=1)
def course_for(track: str, figures: Figures) -> Course:
    """The compiled circuit. The latest is kept, and any other for as long as a race holds it."""
    if course := _in_use.get((track, figures)):
        return course
    with _building:
        if (course := _in_use.get((track, figures))) is None:
            course = _in_use[track, figures] = Course(track, figures)
    return course
