"""How far a roll takes a car: the gear table, then engine, wing, tires and rain, in that order."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rules.formule_de.course import IN_CORNER, ON_STRAIGHT, PASSES_CORNER
from rules.formule_de.figures import LONGEST_MOVE, TOP_GEAR, Figures
from rules.formule_de.notation import Faces


class Compound(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    RAIN = "rain"


class Fittings(NamedTuple):
    compound: Compound = Compound.HARD
    high_wing: bool = False
    rsj407c: bool = False

    @property
    def step(self) -> tuple[str, str, str]:
        return self.compound.value, "high" if self.high_wing else "normal", "rsj407c" if self.rsj407c else "standard"


class Grip(NamedTuple):
    """What a set of tires does on one lap, in one weather."""

    multiplier: int = 1  # of the tires owed for an overshoot
    slide: int = 0
    bonus: int = 0  # a gain is optional, a loss is not
    bonus_in_corners: bool = False


class Length(NamedTuple):
    """How far a move may go. A driver may move any number of spaces from `shortest` to `longest` for nothing."""

    shortest: int
    longest: int
    without_bonus: int


@dataclass(frozen=True, slots=True, eq=False)
class Handling:
    """Cars that handle alike share one object, and so share solved tables."""

    gears: tuple[Faces, ...]
    grip: Grip
    lengths: tuple[tuple[Length, ...], ...]  # by corners met, then spaces rolled


def experimental_engine(figures: Figures, gear: int, faces: Faces) -> Faces:
    if gear not in figures.rsj407c:
        return faces
    return tuple(spaces + bonus for spaces, bonus in zip(faces, figures.rsj407c[gear], strict=True))


def high_wing_setting(figures: Figures, gear: int, faces: Faces) -> Faces:
    cap = dict(zip((4, 5, 6), figures.wing_caps, strict=True)).get(gear, LONGEST_MOVE)
    return tuple(min(spaces, cap) for spaces in faces)


def tires(figures: Figures, compound: Compound, age: int, wet: bool) -> Grip:
    """The grip of a set of tires. `age` is 0, 1 or 2 on a set's first, second or later lap."""
    if compound is Compound.HARD:
        return Grip(slide=figures.slide_hard if wet else 0)
    if compound is Compound.RAIN:
        return Grip(slide=figures.slide_rain) if wet else Grip(figures.rain_overshoot[age])
    return _soft(figures, figures.soft_overshoot[age], figures.soft_bonus[age], wet, in_corners=False)


def soft_and_rain_tires(figures: Figures, compound: Compound, age: int, wet: bool) -> Grip:
    """Takes the place of `tires` once voted in."""
    if compound is Compound.SOFT:
        return _soft(figures, figures.voted_soft_overshoot[age], figures.voted_soft_bonus[age], wet, in_corners=True)
    if compound is Compound.RAIN and not wet:
        return Grip(figures.voted_rain_overshoot[age])
    return tires(figures, compound, age, wet)


def _soft(figures: Figures, multiplier: int, bonus: int, wet: bool, *, in_corners: bool) -> Grip:
    bonus = min(bonus, 0) if wet else bonus
    return Grip(multiplier, figures.slide_soft if wet else 0, bonus, in_corners and bonus != 0)


def _length(spaces: int, meets: int, grip: Grip, wing_relief: int) -> Length:
    bonus = grip.bonus if meets == ON_STRAIGHT or grip.bonus_in_corners else 0
    spaces = max(1, spaces + min(bonus, 0)) + (grip.slide if meets == IN_CORNER else 0)
    shortest = spaces if meets == ON_STRAIGHT else max(1, spaces - wing_relief)
    return Length(shortest, spaces + max(bonus, 0), spaces)


@lru_cache(maxsize=256)
def handling_for(figures: Figures, fittings: Fittings, age: int, wet: bool, voted_tires: bool) -> Handling:
    gears = list(figures.gears)
    for gear in range(1, TOP_GEAR + 1):
        if fittings.rsj407c:
            gears[gear] = experimental_engine(figures, gear, gears[gear])
        if fittings.high_wing:
            gears[gear] = high_wing_setting(figures, gear, gears[gear])
    grip = (soft_and_rain_tires if voted_tires else tires)(figures, fittings.compound, age, wet)
    return _shared(tuple(gears), grip, figures.wing_relief if fittings.high_wing else 0)


@lru_cache(maxsize=256)
def _shared(gears: tuple[Faces, ...], grip: Grip, relief: int) -> Handling:
    lengths = tuple(
        tuple(_length(spaces, meets, grip, relief) for spaces in range(LONGEST_MOVE))
        for meets in (ON_STRAIGHT, PASSES_CORNER, IN_CORNER)
    )
    return Handling(gears, grip, lengths)
