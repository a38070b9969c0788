"""The centre line of a circuit: a closed curve that turns as the corners do and keeps clear of itself."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rules.formule_de.circuit import Circuit, corner_length

LANE_WIDTH = 0.75  # in lengths of a space
CLEARANCE = 4.6  # between the centre lines of two stretches of road
PIT_CLEARANCE = 7.0
_STEP = 0.5
_TIGHTEST = _STEP / 1.9  # the sharpest turn in one step that leaves room for the inside lane
_GENTLEST_DEGREES = {1: 55, 2: 90, 3: 120}  # by stops: a corner should still look like one
_NEIGHBOURS = 8  # stretches nearer than this along the road are the same stretch

Floats = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class CentreLine:
    """Points are complex numbers, with y downwards, so a rising heading turns right."""

    length: int
    points: NDArray[np.complex128]
    headings: Floats

    def heading(self, along: float) -> float:
        return float(np.interp(along % self.length / _STEP, range(len(self.headings)), self.headings))

    def at(self, along: Floats, right: float | Floats) -> NDArray[np.complex128]:
        index, steps = along % self.length / _STEP, np.arange(len(self.points))
        across = 1j * np.exp(1j * np.interp(index, steps, self.headings))
        points: NDArray[np.complex128] = np.interp(index, steps, self.points) + across * right
        return points


@dataclass(frozen=True, slots=True)
class _Bends:
    """The constraints on a road's shape.

    For each step of the road: the turn wished for, how readily it gives way, and its limits.
    """

    wish: Floats
    give: Floats
    least: Floats
    most: Floats


def lay_out(circuit: Circuit) -> CentreLine:
    """Starts from the turns asked for. If they cannot be made to work, eases them towards a ring, which always can."""
    room = _room_needed(circuit)
    full_turn = 2 * np.pi if sum(corner.degrees for corner in circuit.corners) >= 0 else -2 * np.pi
    for ease in (0, 0.2, 0.4, 0.6, 0.8):
        if (turns := _relax(_bends(circuit, ease, full_turn), full_turn, room)) is not None:
            return _centre_line(circuit, turns)
    return _centre_line(circuit, _bends(circuit, 1, full_turn).wish)


def _bends(circuit: Circuit, ease: float, full_turn: float) -> _Bends:
    steps = round(circuit.length / _STEP)
    wish, give = np.zeros(steps), np.full(steps, ease**2 / 20)
    least, most = np.full(steps, -_TIGHTEST), np.full(steps, _TIGHTEST)
    for start, corner in zip(circuit.corner_starts, circuit.corners, strict=True):
        first, count = round(start / _STEP), round(corner_length(corner) / _STEP)
        bend = slice(first, first + count)
        wish[bend] = np.radians(corner.degrees) / count
        give[bend] += 1 / count
        gentlest = min(np.radians(_GENTLEST_DEGREES[corner.stops]) / count, abs(wish[first]), _TIGHTEST)
        limit = gentlest * max(0, 1 - 2 * ease)
        if corner.degrees > 0:
            least[bend] = limit
        else:
            most[bend] = -limit
        if corner is not circuit.corners[-1]:
            give[first + count : first + count + round(corner.gap / _STEP)] += 0.004
    wish = (1 - ease) * wish.clip(least, most) + ease * full_turn / steps
    return _Bends(wish, give, least, most)


def _room_needed(circuit: Circuit) -> Floats:
    """Between each pair of whole-numbered positions."""
    along = np.arange(circuit.length)
    apart = np.abs(along[:, None] - along)
    apart = np.minimum(apart, circuit.length - apart)
    by_pits = np.minimum(along, circuit.length - along) <= len(circuit.pit_lane) // 2 + 1
    wanted = np.where(by_pits[:, None] | by_pits, PIT_CLEARANCE, CLEARANCE)
    return np.triu(np.where(apart < _NEIGHBOURS, 0, np.minimum(wanted, apart * 0.45)))


def _trace(turns: Floats) -> tuple[NDArray[np.complex128], Floats]:
    headings = np.concatenate([[0], turns.cumsum()])
    steps = _STEP * np.exp(1j * (headings[:-1] + turns / 2))
    return np.concatenate([[0], steps.cumsum()]), headings


def _relax(bends: _Bends, full_turn: float, room: Floats) -> Floats | None:
    """Bends the road as little as it can until it closes and has room, by damped Gauss-Newton steps."""
    turns, every = bends.wish, round(1 / _STEP)
    step_numbers = np.arange(len(turns))
    for _ in range(120):
        points, _ = _trace(turns)
        hinges = (points[:-1] + points[1:]) / 2
        swing = 1j * (points[-1] - hinges)  # how the end moves when the road bends at each step
        effects = [np.full_like(turns, 20), swing.real, swing.imag]
        errors = [20 * (turns.sum() - full_turn), points[-1].real, points[-1].imag]
        if abs(points[-1]) < 1:
            marks = points[:-1:every]
            lack = room - np.abs(marks[:, None] - marks)
            if lack.max() <= 0 and np.abs(errors).max() < 1e-3:
                return turns
            if lack.max() > 0:
                near, far = (int(mark) * every for mark in np.unravel_index(lack.argmax(), lack.shape))
                away = (points[far] - points[near]) / max(abs(points[far] - points[near]), 1e-9)
                between = (step_numbers >= near) & (step_numbers < far)
                effects.append((1j * (points[far] - hinges) * away.conjugate()).real * between)
                errors.append(-lack.max() - 0.3)
        change = _least_change(np.array(effects), -np.array(errors), bends.give)
        stuck = np.where(change < 0, turns <= bends.least, turns >= bends.most)
        change = _least_change(np.array(effects), -np.array(errors), np.where(stuck, 0, bends.give))
        turns = (turns + change / max(1, 2 * np.abs(change).sum())).clip(bends.least, bends.most)
    return None


def _least_change(effects: Floats, wanted: Floats, give: Floats) -> Floats:
    change: Floats = give * (effects.T @ np.linalg.lstsq((effects * give) @ effects.T, wanted)[0])
    return change


def _centre_line(circuit: Circuit, turns: Floats) -> CentreLine:
    """Turned so that the map is wider than it is tall, with the main straight level where that costs little."""
    points, headings = _trace(turns)

    def height(angle: float) -> float:
        return float(np.ptp((points * np.exp(1j * angle)).imag))

    angle = min(np.radians(range(-90, 90, 5)), key=lambda angle: height(angle) * (1.25 if angle else 1))
    angle += np.pi if turns.sum() > 0 else 0  # the start at the bottom
    return CentreLine(circuit.length, points * np.exp(1j * angle), headings + angle)
