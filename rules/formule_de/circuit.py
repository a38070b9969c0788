"""A profile compiled to a graph of spaces: three lanes, a grid and a pit lane."""

from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from operator import attrgetter

from rules.errors import MalformedError
from rules.formule_de.figures import MAX_CARS, Figures
from rules.formule_de.profile import Corner, Profile, corner_title
from rules.messages import Message

BAYS, PIT_LANE, LEFT, MIDDLE, RIGHT = range(-2, 3)
LANES = (LEFT, MIDDLE, RIGHT)
_FINE = 1000  # `progress` counts in this many parts of a space, so that level cars are exactly level


@dataclass(slots=True, eq=False)
class Space:
    id: int
    bit: int = field(repr=False)
    lane: int
    start: float  # along the centre line, from the start line
    end: float
    progress: int  # of its centre; it falls only when a car crosses the line
    corner: int  # the one it lies in, or else the next
    in_corner: bool
    in_pits: bool
    ahead: "Space" = field(init=False, repr=False)
    behind: "Space" = field(init=False, repr=False)
    diagonals: list["Space"] = field(default_factory=list, repr=False)
    neighbours: list[int] = field(default_factory=list, repr=False)  # the ids of those beside it, or right ahead
    touching: int = field(default=0, repr=False)  # the same, as bits
    straight_behind: int = field(default=0, repr=False)  # its lane, back to the last corner, as bits
    road_ahead: int = field(default=0, repr=False)  # room for every lane change, as bits; 0 near a corner


Lanes = list[list[Space]]


def corner_length(corner: Corner) -> int:
    """The spaces in its middle lane."""
    return (corner.shortest + corner.longest + 1) // 2


class Circuit:
    def __init__(self, profile: Profile, figures: Figures) -> None:
        self.profile = profile
        self.corners = profile.corners
        self.weather_bands = profile.weather_bands or figures.weather_bands
        self.length = sum(corner_length(corner) + corner.gap for corner in self.corners)
        self.lap_progress = self.length * _FINE
        self.spaces: list[Space] = []
        self.corner_starts: list[int] = []

        sections = self._lay_sections()
        for section, following in pairwise([*sections, sections[0]]):
            _link(section, following)
        self._find_neighbours(sections)
        in_order = sorted(self.spaces, key=attrgetter("progress"))
        self._marks = [space.progress for space in in_order]
        self._before = list(accumulate((space.bit for space in in_order), initial=0))
        self._find_road_ahead(figures.lane_changes + 1)

        self.last_corner_progress = self.corner_starts[-1] * _FINE
        main_straight = sections[-1]
        past_line = self.corners[-1].gap // 2
        self.trial_start = main_straight[MIDDLE][past_line - 1]
        self.grid = self._lay_grid([main_straight[lane][past_line - 1] for lane in (LEFT, RIGHT)], figures.grid_gap)
        self.pit_lane, self.pit_gate = self._lay_pit_lane(main_straight[LEFT], figures.pit_lane)
        self.bays = self._lay_bays()

    def between(self, first: int, end: int) -> int:
        """The bits of the track's spaces, pits apart, from one progress up to but not including another."""
        stretch = self._before[bisect_left(self._marks, first)] ^ self._before[bisect_left(self._marks, end)]
        return stretch if first <= end else stretch ^ self._before[-1]

    def _add(self, lane: int, start: float, size: float, corner: int, *, in_corner: bool = False) -> Space:
        progress = round((start + size / 2) * _FINE) % self.lap_progress
        number = len(self.spaces)
        space = Space(number, 1 << number, lane, start, start + size, progress, corner, in_corner, lane < LEFT)
        self.spaces.append(space)
        return space

    def _lay_lane(self, lane: int, start: int, length: int, count: int, corner: int, in_corner: bool) -> list[Space]:
        size, offset = length / count, 0.5 if lane == MIDDLE else 0  # like brickwork
        return [self._add(lane, start + offset + row * size, size, corner, in_corner=in_corner) for row in range(count)]

    def _lay_sections(self) -> list[Lanes]:
        sections = []
        position = (self.corners[-1].gap + 1) // 2  # the line is halfway along the last gap
        for index, corner in enumerate(self.corners):
            self.corner_starts.append(position)
            length, following = corner_length(corner), (index + 1) % len(self.corners)
            counts = [corner.longest, length, corner.shortest][:: 1 if corner.degrees > 0 else -1]
            sections.append([self._lay_lane(lane, position, length, counts[lane], index, True) for lane in LANES])
            position += length
            sections.append(
                [self._lay_lane(lane, position, corner.gap, corner.gap, following, False) for lane in LANES]
            )
            position += corner.gap
            _draw_arrows(sections[-2], corner)
        return sections

    def _find_neighbours(self, sections: list[Lanes]) -> None:
        for index, section in enumerate(sections):
            before, after = sections[index - 1], sections[(index + 1) % len(sections)]
            for lane in (LEFT, RIGHT):
                for middle in section[MIDDLE]:
                    for outer in (before[lane][-1], *section[lane], *after[lane][:2]):
                        if self._overlap(middle, outer):
                            middle.neighbours.append(outer.id)
                            outer.neighbours.append(middle.id)
        for space in self.spaces:
            space.neighbours.append(space.ahead.id)
            space.touching = sum(1 << neighbour for neighbour in space.neighbours)
            if not space.in_corner and not space.behind.in_corner:
                space.straight_behind = space.behind.straight_behind | space.behind.bit

    def _find_road_ahead(self, rows: int) -> None:
        for space in self.spaces:
            lane = list(accumulate(range(rows + 1), lambda last, _: last.ahead, initial=space))
            if not any(each.in_corner for each in lane):
                space.road_ahead = self.between(space.progress + 1, lane[-1].progress)

    def _overlap(self, one: Space, other: Space) -> bool:
        apart = (one.progress - other.progress) % self.lap_progress / _FINE
        return min(apart, self.length - apart) < (one.end - one.start + other.end - other.start) / 2 - 0.01

    def _lay_grid(self, row: list[Space], gap: int) -> list[Space]:
        slots: list[Space] = []
        while len(slots) < MAX_CARS:
            slots += row
            for _ in range(gap if len(slots) < MAX_CARS else 0):
                row = [space.behind for space in row]
                if any(space.in_corner and space.corner != len(self.corners) - 1 for space in row):
                    title = corner_title(len(self.corners) - 1, self.corners[-2])
                    raise MalformedError(
                        Message(
                            "circuit.grid_reaches",
                            "{corner} is too near the start line: the grid would reach it.",
                            corner=title,
                        ),
                        "track",
                    )
        return sorted(slots, key=lambda space: -space.progress)

    def _lay_pit_lane(self, beside: list[Space], most: int) -> tuple[list[Space], Space]:
        count = min(most, len(beside))
        beside = beside[(len(beside) - count) // 2 :][:count]
        lane = [self._add(PIT_LANE, space.start, 1, 0) for space in beside]
        for space, following in pairwise([*lane, beside[-1].ahead]):
            space.ahead = following
        return lane, beside[0].behind

    def _lay_bays(self) -> list[Space]:
        """Two for each pit, the farthest from the exit first. A bay lies off the lane, so it blocks nobody."""
        pits = MAX_CARS // 2
        pitch = min(3, (len(self.pit_lane) - 2) // (pits - 1))
        first = (len(self.pit_lane) - pitch * (pits - 1) - 2) // 2
        bays = []
        for number in range(MAX_CARS):
            door = self.pit_lane[first + number // 2 * pitch + number % 2]
            bay = self._add(BAYS, door.start, 1, 0)
            bay.behind, bay.ahead = door, door.ahead
            bays.append(bay)
        return bays


def _link(section: Lanes, following: Lanes) -> None:
    """Joins each lane end to end, and adds the diagonals of a straight or of a corner's exit."""
    for lane in LANES:
        for space, ahead in pairwise([*section[lane], following[lane][0]]):
            space.ahead, ahead.behind = ahead, space
    rows = slice(-1, None) if section[MIDDLE][0].in_corner else slice(None)
    for lane in (LEFT, RIGHT):
        for outer, middle in zip(section[lane][rows], section[MIDDLE][rows], strict=True):
            middle.diagonals.append(outer.ahead)
            outer.diagonals.append(middle.ahead if outer.in_corner else middle)


def _draw_arrows(lanes: Lanes, corner: Corner) -> None:
    """Lets a car change lanes wherever that makes no way shorter than the shortest or longer than the longest."""

    def marks(row: int, lane: int) -> tuple[int, int]:
        part, whole = 2 * row + 1, 2 * len(lanes[lane])
        return part * corner.shortest // whole, part * corner.longest // whole

    for lane, other in ((LEFT, MIDDLE), (RIGHT, MIDDLE), (MIDDLE, LEFT), (MIDDLE, RIGHT)):
        for row, space in enumerate(lanes[lane]):
            short, long = marks(row, lane)
            for target_row, target in enumerate(lanes[other]):
                target_short, target_long = marks(target_row, other)
                if target.progress > space.progress and target_long > long:
                    if target_short <= short + 1:
                        space.diagonals.append(target)
                    break
