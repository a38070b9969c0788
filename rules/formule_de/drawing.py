"""The schematic map of a circuit."""

from collections import defaultdict
from functools import cached_property
from math import ceil, degrees

import numpy as np
from numpy.typing import NDArray

from rules.engine.replay import Point, Shape, TrackMap
from rules.formule_de.circuit import BAYS, MIDDLE, PIT_LANE, Circuit, Space, corner_length
from rules.formule_de.course import Course
from rules.formule_de.layout import LANE_WIDTH, lay_out

SCALE = 20  # map units to the length of a space
_HALF_ROAD = 1.5 * LANE_WIDTH
_PIT_WALL = 0.3
_PITS_OUTER_EDGE = _HALF_ROAD + _PIT_WALL + 2 * LANE_WIDTH
_MARGIN = 1.0
_LETTER_WIDTH, _LETTER_HEIGHT = 0.46, 0.9  # of a label set at 16 units

Points = NDArray[np.complex128]


class Drawing:
    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        self._line = lay_out(circuit)
        self._pieces = pieces = self._road() + self._markings()
        self._taken = np.concatenate([points for kind, points, _ in pieces if kind != "verge"])
        self._texts = self._labels()
        self._origin = complex(self._taken.real.min() - _MARGIN, self._taken.imag.min() - _MARGIN)
        middles = np.array([(space.start + space.end) / 2 for space in circuit.spaces])
        centres = self._line.at(middles, np.array([_offset(space) for space in circuit.spaces]))
        self.centres = [self._point(centre) for centre in centres.tolist()]

    @cached_property
    def map(self) -> TrackMap:
        width, height = self._point(complex(self._taken.real.max() + _MARGIN, self._taken.imag.max() + _MARGIN))
        shapes = [Shape(kind, tuple(map(self._point, points)), closed) for kind, points, closed in self._pieces]
        shapes += [Shape(kind, (self._point(point),), text=text) for kind, point, text in self._texts]
        return TrackMap(width, height, 0.9 * SCALE, tuple(shapes))

    def heading(self, space: Space) -> float:
        return round(degrees(self._line.heading((space.start + space.end) / 2)) % 360, 1)

    def _point(self, point: complex) -> Point:
        point = (point - self._origin) * SCALE
        return round(float(point.real), 1), round(float(point.imag), 1)

    def _edge(self, start: float, end: float, right: float, step: float = 0.5) -> Points:
        return self._line.at(np.linspace(start, end, ceil((end - start) / step) + 1), right)

    def _strip(self, start: float, end: float, centre: float, half_width: float, step: float = 0.5) -> Points:
        left, right = (self._edge(start, end, centre + side, step) for side in (-half_width, half_width))
        return np.concatenate([left, right[::-1]])

    def _road(self) -> list[tuple[str, Points, bool]]:
        verge = "verge", self._strip(0, self._circuit.length, 0, _HALF_ROAD + 0.3), True
        alike = defaultdict(list)  # by the points along a side, so that many are outlined at once
        for space in self._circuit.spaces:
            alike[ceil((space.end - space.start) / (0.5 if space.in_corner else 1)) + 1].append(space)
        outlines: dict[Space, Points] = {}
        for count, spaces in alike.items():
            along = np.linspace([space.start for space in spaces], [space.end for space in spaces], count, axis=1)
            centres = np.array([[_offset(space)] for space in spaces])
            left, right = (self._line.at(along, centres + side) for side in (-LANE_WIDTH / 2, LANE_WIDTH / 2))
            outlines.update(zip(spaces, np.hstack([left, right[:, ::-1]]), strict=True))
        return [verge, *((self._kind(space), outlines[space], True) for space in self._circuit.spaces)]

    def _kind(self, space: Space) -> str:
        if space.in_pits:
            return "pit" if space.lane == BAYS else "pit-lane"
        return f"corner-{self._circuit.corners[space.corner].stops}" if space.in_corner else "space"

    def _markings(self) -> list[tuple[str, Points, bool]]:
        circuit = self._circuit
        pieces = [
            ("grid", self._strip(slot.start + 0.1, slot.end - 0.1, _offset(slot), LANE_WIDTH / 2 - 0.1, 1), True)
            for slot in circuit.grid
        ]
        for start, corner in zip(circuit.corner_starts, circuit.corners, strict=True):
            for side in (-_HALF_ROAD - 0.1, _HALF_ROAD + 0.1):
                pieces.append(("kerb", self._edge(start, start + corner_length(corner), side), False))
        return [*pieces, ("line", self._line.at(np.zeros(2), np.array([-_HALF_ROAD, _HALF_ROAD])), False)]

    def _labels(self) -> list[tuple[str, complex, str]]:
        circuit = self._circuit
        apexes = [
            (start + corner_length(corner) / 2, -1.0 if corner.degrees > 0 else 1.0, corner)
            for start, corner in zip(circuit.corner_starts, circuit.corners, strict=True)
        ]
        wanted = [("stops", apex, side, str(corner.stops)) for apex, side, corner in apexes]
        wanted.append(("pit-label", 0, -_PITS_OUTER_EDGE / _HALF_ROAD, "Pits"))
        wanted += [("label", apex, side, corner.name) for apex, side, corner in apexes if corner.name]
        return [(kind, self._find_room(along, side, text), text) for kind, along, side, text in wanted]

    def _find_room(self, along: float, side: float, text: str) -> complex:
        """The free place nearest to that side of the road."""
        half = complex(len(text) * _LETTER_WIDTH, _LETTER_HEIGHT) / 2
        anchor = self._line.at(np.array([along]), side * _HALF_ROAD)[0]
        nudges = np.arange(-6, 6.1, 0.4)
        places = anchor + (nudges[:, None] * (1 + half.real / 6) + 1j * nudges).ravel()
        nearby = self._taken[np.abs(self._taken - anchor) < 10 + 2 * half.real]
        nearby = np.unique((nearby * 3).round() / 3)
        grid = places.reshape(len(nudges), -1)  # a row shares its x, and a column its y
        sideways = np.abs(grid.real[:, :1] - nearby.real) - half.real
        upwards = np.abs(grid.imag[0, :, None] - nearby.imag) - half.imag
        gap = np.maximum(sideways[:, None], upwards).min(axis=2).ravel()
        offset = places - anchor
        distance = np.hypot((np.abs(offset.real) - half.real).clip(0), offset.imag) + np.abs(offset) / 10
        place = complex(places[np.argmin(distance + 100 * (0.5 - gap).clip(0))])
        across = np.linspace(-half.real, half.real, len(text) + 1)
        self._taken = np.concatenate([self._taken, place + across + 1j * half.imag, place + across - 1j * half.imag])
        return place


def _offset(space: Space) -> float:
    """From the centre line to the middle of its lane."""
    return (space.lane - MIDDLE) * LANE_WIDTH - (_PIT_WALL if space.lane <= PIT_LANE else 0)


def drawing_of(course: Course) -> Drawing:
    return course.derived(_draw)


def _draw(course: Course) -> Drawing:
    return Drawing(course.circuit)
