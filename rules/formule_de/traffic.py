"""Lanes and blocking: the cleanest route through the cars and the debris on the track."""

from rules.formule_de.circuit import Space
from rules.formule_de.course import Course, Landing, Overshoot, Spot

DEBRIS = 1
BLOCKED = 100  # what a car adds to its space: more than all the debris that one move can cross


class Traffic:
    __slots__ = ("_lap", "_on_track", "hazards")

    def __init__(self, course: Course) -> None:
        self.hazards = [0] * len(course.circuit.spaces)
        self._lap = course.circuit.lap_progress
        self._on_track: set[Space] = set()

    def enter(self, space: Space) -> None:
        self.hazards[space.id] += BLOCKED
        self._on_track.add(space)

    def leave(self, space: Space) -> None:
        self.hazards[space.id] -= BLOCKED
        self._on_track.remove(space)

    def has_debris(self, space: Space) -> bool:
        return self.hazards[space.id] % BLOCKED == DEBRIS

    def drop_debris(self, space: Space) -> None:
        if not self.has_debris(space):
            self.hazards[space.id] += DEBRIS

    def debris_on_way(self, start: Spot, spaces: int, goal: Landing) -> int:
        """The least debris on any route to `goal`, or `BLOCKED` if there is no route."""
        if not spaces:
            return 0
        hazards = self.hazards
        at_goal = hazards[goal.space.id]
        if at_goal >= BLOCKED or (goal.overshoot and self._would_pass(goal.overshoot, goal.space)):
            return BLOCKED
        # Taking the first clean arrow at each step usually gets there, and spares the full search.
        spot = start
        for left in range(spaces - 1, 0, -1):
            for spot in spot.arrows:  # noqa: B020
                if not hazards[spot.space.id] and goal in spot.clear[left]:
                    break
            else:
                break
        else:
            if goal in spot.clear[1]:
                return at_goal
        return min(self._search(start, spaces, goal)[-1].values(), default=BLOCKED)

    def route(self, start: Spot, spaces: int, goal: Landing) -> list[Spot]:
        """The spots driven through on the cleanest route, which must exist."""
        route: list[Spot] = []
        for layer in reversed(self._search(start, spaces, goal)[1:]):
            before = [spot for spot in layer if not route or route[-1] in self._exits(start, spot)]
            route.append(min(before, key=layer.__getitem__))
        return route[::-1]

    def _search(self, start: Spot, spaces: int, goal: Landing) -> list[dict[Spot, int]]:
        """For each step of the move, the least debris to each spot that still leads to `goal`."""
        hazards = self.hazards
        layers = [layer := {start: 0}]
        for left in range(spaces - 1, -1, -1):
            following: dict[Spot, int] = {}
            for spot, debris in layer.items():
                for to in self._exits(start, spot) if spot.detours else spot.arrows:
                    if goal in to.reach[left]:
                        total = debris + hazards[to.space.id]
                        if total < following.get(to, BLOCKED):
                            following[to] = total
            layers.append(layer := following)
            if not layer:
                break
        return layers

    def _exits(self, start: Spot, spot: Spot) -> list[Spot]:
        return spot.arrows + [to for to in spot.detours if to.space.in_pits or self._has_passed(start.space, to.space)]

    def _has_passed(self, start: Space, back_in: Space) -> bool:
        """A car may return to the lane it has just left only to get round a car or debris."""
        space = back_in.behind
        while space is not start and not space.in_corner and not self.hazards[space.id]:
            space = space.behind
        passed = (space.progress - start.progress) % self._lap
        return self.hazards[space.id] > 0 and 0 < passed < (back_in.progress - start.progress) % self._lap

    def _would_pass(self, overshoot: Overshoot, end: Space) -> bool:
        """An overshooting car may draw level with one that is beyond the corner, but not get ahead of it."""
        corner_exit, lap = overshoot.exit_progress, self._lap
        run = (end.progress - corner_exit) % lap
        for space in self._on_track:  # noqa: SIM110 (a generator costs twice as much here)
            if (space.progress - corner_exit) % lap < run and not space.in_pits:
                return True
        return False
