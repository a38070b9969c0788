"""Lanes and blocking: the cleanest route through the cars and the debris on the track."""

from rules.formule_de.circuit import Space
from rules.formule_de.course import Course, Landing, Spot

DEBRIS = 1
BLOCKED = 100  # what a car adds to its space: more than all the debris that one move can cross

Trail = tuple[Spot, int, "Trail | None"]  # a spot, the spaces left to move, and the way there


class Traffic:
    """`cars` and `debris` are sets of `Space.bit`, to test a whole route at once; `hazards` has both, by space."""

    __slots__ = ("_course", "cars", "debris", "hazards")

    def __init__(self, course: Course) -> None:
        self._course = course
        self.hazards = [0] * len(course.circuit.spaces)
        self.cars = self.debris = 0

    def enter(self, space: Space) -> None:
        self.hazards[space.id] += BLOCKED
        self.cars |= space.bit

    def leave(self, space: Space) -> None:
        self.hazards[space.id] -= BLOCKED
        self.cars ^= space.bit

    def shift(self, left: Space, entered: Space) -> None:
        self.hazards[left.id] -= BLOCKED
        self.hazards[entered.id] += BLOCKED
        self.cars ^= left.bit ^ entered.bit

    def drop_debris(self, space: Space) -> None:
        self.hazards[space.id] += DEBRIS
        self.debris |= space.bit

    def debris_on_way(self, start: Spot, spaces: int, goal: Landing) -> int:
        """The least debris on any route to `goal`, or `BLOCKED` if there is no route."""
        if not spaces:
            return 0
        if self.cars & goal.keep_clear:
            return BLOCKED
        usual, _ = self.glance(start, (spaces,), goal)
        return usual if usual == self.hazards[goal.space.id] else self._search(start, spaces, goal, usual)[0]

    def glance(self, start: Spot, lengths: tuple[int, ...], goal: Landing) -> tuple[int, int]:
        """The least debris on a few obvious routes, and that route's length. It is quick, and often the answer."""
        least, best, cars, known = BLOCKED, 0, self.cars, start.usual_routes
        for spaces in lengths:
            for route in known.get(goal.id << 6 | spaces) or self._course.usual_routes(start, spaces, goal):
                if not route & cars:
                    crossed = route & self.debris
                    if not crossed:
                        return 0, spaces
                    if crossed.bit_count() < least:
                        least, best = crossed.bit_count(), spaces
        return least, best

    def room(self, start: Spot, spaces: int) -> int:
        """How many of that many spaces a car can move by any route."""
        cars, spots = self.cars, {start}
        for moved in range(spaces):
            onward = {to for spot in spots for to in spot.arrows}
            onward.update(to for spot in spots for to in spot.detours if self._has_passed(start.space, to.space))
            spots = {to for to in onward if not cars & to.landing.keep_clear and to.id >= 0}
            if not spots:
                return moved
        return spaces

    def route(self, start: Spot, spaces: int, goal: Landing) -> list[Spot]:
        """The spots driven through on the cleanest route, which must exist."""
        route, trail = [], self._search(start, spaces, goal, BLOCKED)[1]
        while trail and trail[2]:
            route.append(trail[0])
            trail = trail[2]
        return route[::-1]

    def _search(self, start: Spot, spaces: int, goal: Landing, to_beat: int) -> tuple[int, Trail | None]:
        """Depth first through clean spaces. Only when those run out does it try a detour, then one more debris."""
        hazards, debris = self.hazards, self.hazards[goal.space.id] % BLOCKED
        trails: list[Trail] = [(start, spaces, None)]
        detours: list[Trail] = []
        dirty: list[Trail] = []
        seen: set[int] = set()
        while trails and debris < to_beat:
            spot, left, _ = trail = trails.pop()
            if not left:
                return debris, trail
            left -= 1
            for to in spot.arrows:
                if goal in to.reach[left] and (visit := to.id << 6 | left) not in seen:
                    seen.add(visit)
                    hazard = hazards[to.space.id]
                    if hazard < BLOCKED:
                        (dirty if hazard and left else trails).append((to, left, trail))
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
            hazard = self.hazards[to.space.id]
            if hazard < BLOCKED and self._has_passed(start.space, to.space):
                (dirty if hazard and left else clean).append(trail)

    def _has_passed(self, start: Space, back_in: Space) -> bool:
        """A car may return to the lane it has just left only to get round a car or debris."""
        passed = back_in.straight_behind & (self.cars | self.debris)
        if passed and start.corner == back_in.corner and not start.in_corner:  # the move began on this straight
            passed &= self._course.circuit.between(start.progress + 1, back_in.progress)
        return bool(passed)
