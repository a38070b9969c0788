"""Lanes and blocking: the cleanest route through the cars and the debris on the track."""

from rules.formule_de.circuit import Space
from rules.formule_de.course import Course, Landing, Spot

DEBRIS = 1
BLOCKED = 100  # what a car on the way counts as: more than all the debris that one move can cross

Trail = tuple[Spot, int, "Trail | None"]  # a spot, the spaces left to move, and the way there


class Traffic:
    """What is in the way. `cars` and `debris` are sets of `Space.bit`, to test a whole route at once."""

    __slots__ = ("_course", "cars", "debris")

    def __init__(self, course: Course) -> None:
        self._course = course
        self.cars = self.debris = 0

    def enter(self, space: Space) -> None:
        self.cars |= space.bit

    def leave(self, space: Space) -> None:
        self.cars ^= space.bit

    def shift(self, left: Space, entered: Space) -> None:
        self.cars ^= left.bit ^ entered.bit

    def drop_debris(self, space: Space) -> None:
        self.debris |= space.bit

    def debris_on_way(self, start: Spot, spaces: int, goal: Landing) -> int:
        """The least debris on any route to `goal`, or `BLOCKED` if there is no route."""
        if not spaces:
            return 0
        if self.cars & goal.keep_clear:
            return BLOCKED
        usual = self._debris_on_usual_routes(start, spaces, goal)
        return usual if usual == self._debris_on(goal) else self._search(start, spaces, goal, usual)[0]

    def _debris_on_usual_routes(self, start: Spot, spaces: int, goal: Landing) -> int:
        """The least debris on a few obvious routes. It is quick to find, and often the answer."""
        least = BLOCKED
        for route in self._course.routes_of_lengths(start, (spaces,), goal):
            if not route & self.cars and (crossed := (route & self.debris).bit_count()) < least:
                least = crossed
        return least

    def room(self, start: Spot, spaces: int) -> int:
        """How many of that many spaces a car can move by any route."""
        return self._room(start.space, start, spaces, {})

    def _room(self, start: Space, spot: Spot, wanted: int, dead_ends: dict[Spot, int]) -> int:
        """How far a car can go, up to the spaces wanted.

        It stops as soon as it has the spaces wanted, so only a dead end is ever met twice.
        """
        most = 0
        for to in spot.arrows + spot.detours:
            if most >= wanted:
                return wanted
            if to.id < 0 or self.cars & to.landing.keep_clear:
                continue
            if to in spot.arrows or self._has_passed(start, to.space):
                onward = dead_ends[to] if to in dead_ends else self._room(start, to, wanted - 1, dead_ends)
                if onward >= most:
                    most = onward + 1
        dead_ends[spot] = most
        return most if most < wanted else wanted

    def route(self, start: Spot, spaces: int, goal: Landing) -> list[Spot]:
        """The spots driven through on the cleanest route, which must exist."""
        route, trail = [], self._search(start, spaces, goal, BLOCKED, hurry=False)[1]
        while trail and trail[2]:
            route.append(trail[0])
            trail = trail[2]
        return route[::-1]

    def _search(
        self, start: Spot, spaces: int, goal: Landing, to_beat: int, *, hurry: bool = True
    ) -> tuple[int, Trail | None]:
        """Depth first through clean spaces. Only when those run out does it try a detour, then one more debris.

        A hurried search goes straight on along an open road. It finds as clean a route, but keeps no whole trail.
        Saved races rest on the unhurried order, since the route decides where a broken car stops.
        """
        debris, in_the_way = self._debris_on(goal), self.cars | self.debris
        last_steps = self._course.figures.lane_changes + 1 if hurry else spaces
        trails: list[Trail] = [(start, spaces, None)]
        detours: list[Trail] = []
        dirty: list[Trail] = []
        seen: set[int] = set()
        while trails and debris < to_beat:
            spot, left, _ = trail = trails.pop()
            if not left:
                return debris, trail
            while left > last_steps and spot.lookout and not spot.lookout & in_the_way:
                spot, left = spot.arrows[0], left - 1
            left -= 1
            for to in spot.arrows:
                if goal in to.reach[left] and (visit := to.id << 6 | left) not in seen:
                    seen.add(visit)
                    if not to.space.bit & in_the_way:
                        trails.append((to, left, trail))
                    elif not to.space.bit & self.cars:
                        (dirty if left else trails).append((to, left, trail))
            for to in spot.detours:
                if goal in to.reach[left]:
                    detours.append((to, left, trail))
            if not trails:
                self._take_detours(start, detours, trails, dirty)
                if not trails:
                    trails, dirty, debris = dirty, [], debris + 1
        return to_beat, None

    def _take_detours(self, start: Spot, detours: list[Trail], clean: list[Trail], dirty: list[Trail]) -> None:
        while detours and not clean:
            to, left, _ = trail = detours.pop()
            if not to.space.bit & self.cars and self._has_passed(start.space, to.space):
                (dirty if left and to.space.bit & self.debris else clean).append(trail)

    def _debris_on(self, landing: Landing) -> int:
        return DEBRIS if self.debris & landing.space.bit else 0

    def _has_passed(self, start: Space, back_in: Space) -> bool:
        """A car may return to the lane it has just left only to get round a car or debris."""
        passed = back_in.straight_behind & (self.cars | self.debris)
        if passed and start.corner == back_in.corner and not start.in_corner:  # the move began on this straight
            passed &= self._course.circuit.between(start.progress + 1, back_in.progress)
        return bool(passed)
