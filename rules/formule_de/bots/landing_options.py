"""The landings that one roll offers a bot."""

from collections.abc import Iterable

from rules.formule_de.course import Course, Landing, Spot


class LandingOptions:
    """Where a move may land. Each landing's slot, with its usual routes once found. Few landings ever get a look."""

    __slots__ = ("_course", "_start", "lengths", "routes")

    def __init__(self, course: Course, start: Spot, lengths: range, slots: Iterable[int]) -> None:
        self._course, self._start, self.lengths = course, start, lengths
        self.routes: dict[int, tuple[int, ...]] = dict.fromkeys(slots, ())

    def find_routes(self, slot: int, landing: Landing) -> tuple[int, ...]:
        found = self.routes[slot] = self._course.routes_of_lengths(self._start, self.lengths, landing)
        return found
