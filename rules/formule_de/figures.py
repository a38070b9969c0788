"""Every number in the game, with its origin. A season may override any of them."""

# ruff: noqa: RUF009 (`_figure` is `dataclasses.field`, with the columns of the table)

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from typing import TypeVar

from rules.engine.game import Figure
from rules.errors import MalformedError
from rules.formule_de.notation import LONGEST_ROLL, Faces, faces, number, numbers, switch

MAX_CARS = 10
TOP_GEAR = 6
LONGEST_MOVE = 50  # shorter than any lap, so that one move crosses the line at most once

T = TypeVar("T")
Row = tuple[int, ...]
_GEAR, _BONUS = faces(1, LONGEST_ROLL), faces(0, 9)
_ROLL, _A_GEAR, _FEW = number(0, 20), number(1, TOP_GEAR), number(0, 5)
_BY_LAP, _MULTIPLIERS, _SKIP = numbers(3, -1, 1), numbers(3, 1, 5), numbers(3, 0, 5)
_SPLIT = "range 1991, split ours"


def _figure(topic: str, label: str, text: str, origin: str, read: Callable[[str], T]) -> T:
    row = {"topic": topic, "label": label, "text": text, "origin": origin, "read": read}
    return field(default=read(text), metadata=row)


def _plus_half_the_roll(base: int) -> str:
    return ", ".join(f"{2 * half - 1}-{2 * half}: {base + half}" for half in range(1, 11))


@dataclass(frozen=True, eq=False)
class Figures:
    """Origins are the 1991 and 1997 editions, the 1994 championship rules, or our own ruling."""

    # fmt: off
    gear_1: Faces = _figure("Movement", "1st gear, roll: spaces", "1-10: 1, 11-20: 2", "1991", _GEAR)
    gear_2: Faces = _figure("Movement", "2nd gear", "1-3: 2, 4-10: 3, 11-20: 4", _SPLIT, _GEAR)
    gear_3: Faces = _figure("Movement", "3rd gear", "1-2: 4, 3-5: 5, 6-10: 6, 11-15: 7, 16-20: 8", _SPLIT, _GEAR)
    gear_4: Faces = _figure(
        "Movement", "4th gear", "1-3: 7, 4-6: 8, 7-10: 9, 11-14: 10, 15-17: 11, 18-20: 12", _SPLIT, _GEAR)
    gear_5: Faces = _figure("Movement", "5th gear", _plus_half_the_roll(10), "range 1997, split ours", _GEAR)
    gear_6: Faces = _figure("Movement", "6th gear", _plus_half_the_roll(20), _SPLIT, _GEAR)

    laps: int = _figure("Field", "Laps in a race", "3", "1994", number(1, 9))
    construction_points: int = _figure("Car design", "Construction points", "20", "1997", number(6, 30))
    least_points: int = _figure("Car design", "Least points in each part", "1", "1997", number(1, 5))
    team_point_worth: int = _figure("Car design", "Points added by a Team Point", "1", "1994", number(1, 3))

    stall_on: int = _figure("Start", "Stalls on a roll up to", "1", "1997", number(0, 10))
    great_start_on: int = _figure("Start", "Great start on a roll from", "20", "1997", number(11, 21))
    great_start_spaces: int = _figure("Start", "Spaces for a great start", "4", "1997", number(1, 8))

    skip_one: Row = _figure("Shifting", "Skipping one gear: fuel, brakes, engine", "1, 0, 0", "1997", _SKIP)
    skip_two: Row = _figure("Shifting", "Skipping two gears", "1, 1, 0", "1997", _SKIP)
    skip_three: Row = _figure("Shifting", "Skipping three gears", "1, 1, 1", "1997", _SKIP)

    lane_changes: int = _figure("Straights", "Lane changes in a move", "2", "1997", number(2, 3))
    fatal_stops_short: int = _figure("Corners", "Stops short that eliminate", "2", "1997", number(2, 4))
    spin: bool = _figure("Tires", "A car spins when its last tire goes (off: it is out)", "on", "1997", switch)

    blocked_brakes: Row = _figure(
        "Blocked", "Brakes for 1 to 6 spaces lost", "1, 2, 3, 3, 3, 3", "1997", numbers(6, 0, 9))
    blocked_tires: Row = _figure(
        "Blocked", "Tires for 1 to 6 spaces lost", "0, 0, 0, 1, 2, 3", "1997", numbers(6, 0, 9))

    collision_dry: int = _figure("Collision", "Bodywork lost on a roll up to", "1", "1997", _ROLL)
    collision_rain: int = _figure("Collision", "The same in rain", "2", "1997", _ROLL)

    engine_gear: int = _figure("Engine", "Lowest gear that strains the engine", "5", "1991", _A_GEAR)
    engine_trigger: int = _figure("Engine", "Checks follow a movement roll from", "19", "1991", number(1, 21))
    engine_dry: int = _figure("Engine", "Engine lost on a roll up to", "4", "1997", _ROLL)
    engine_rain: int = _figure("Engine", "The same in rain", "3", "1997", _ROLL)

    suspension_dry: int = _figure("Debris and suspension", "Suspension lost on a roll up to", "4", "1997", _ROLL)
    suspension_rain: int = _figure("Debris and suspension", "The same in rain", "5", "1997", _ROLL)

    draft_gear: int = _figure("Drafting", "Lowest gear for both cars", "4", "1997", number(1, TOP_GEAR + 1))
    draft_spaces: int = _figure("Drafting", "Spaces gained", "3", "1997", number(1, 5))
    draft_corner_brakes: int = _figure("Drafting", "Brakes for entering a corner by it", "1", "1997", _FEW)

    quick_stop_on: int = _figure("Pit stops", "Quick tire stop on a roll up to", "10", "1997", _ROLL)
    pit_gear: int = _figure("Pit stops", "Highest gear out of a pit", "4", "1997", _A_GEAR)
    repairs: int = _figure("Pit stops", "Points a car may have repaired in a race", "2", "1997", _FEW)

    weather_settles: int = _figure("Weather", "Like rolls in a row that fix it", "2", "1997", number(1, 5))
    slide_hard: int = _figure("Tires", "Slide in rain on hard tires", "3", "1997", _FEW)
    slide_soft: int = _figure("Tires", "Slide in rain on soft tires", "3", "1997", _FEW)
    slide_rain: int = _figure("Tires", "Slide in rain on rain tires", "1", "1997", _FEW)
    soft_bonus: Row = _figure("Tires", "Soft: spaces on straights, by lap", "+1, 0, -1", "1997", _BY_LAP)
    soft_overshoot: Row = _figure("Tires", "Soft: overshoot multiplier, by lap", "2, 2, 3", "1997", _MULTIPLIERS)
    rain_overshoot: Row = _figure("Tires", "Rain tires in the dry: multiplier", "2, 2, 3", "1997", _MULTIPLIERS)

    voted_soft_bonus: Row = _figure(
        "Soft and Rain Tires", "Soft: spaces on every move, by lap", "+1, 0, -1", "1994", _BY_LAP)
    voted_soft_overshoot: Row = _figure(
        "Soft and Rain Tires", "Soft: overshoot multiplier, by lap", "2, 3, 3", "1994", _MULTIPLIERS)
    voted_rain_overshoot: Row = _figure(
        "Soft and Rain Tires", "Rain tires in the dry: multiplier", "2, 2, 2", "1994", _MULTIPLIERS)

    wing_caps: Row = _figure(
        "High Wing Setting", "Most spaces in 4th, 5th and 6th", "11, 18, 26", "1994", numbers(3, 1, LONGEST_MOVE))
    wing_relief: int = _figure("High Wing Setting", "Spaces it may drop in a corner", "1", "1994", number(0, 1))

    rsj407c_4: Faces = _figure("Experimental Engine RSJ407C", "4th, roll: bonus", "1-16: 0, 17-20: 1", "1994", _BONUS)
    rsj407c_5: Faces = _figure("Experimental Engine RSJ407C", "5th, roll: bonus", "1-15: 0, 16-20: 3", "1994", _BONUS)
    rsj407c_6: Faces = _figure("Experimental Engine RSJ407C", "6th, roll: bonus", "1-13: 0, 14-20: 5", "1994", _BONUS)
    rsj407c_checks: int = _figure(
        "Experimental Engine RSJ407C", "Checks when another car sets them off", "2", "1994", _FEW)

    coast_on: int = _figure("Vehicle Inertia", "A broken engine coasts on a roll up to", "10", "1994", _ROLL)

    grid_gap: int = _figure("Circuits", "Spaces between rows of the grid", "3", "ours", number(1, 3))
    pit_lane: int = _figure("Circuits", "Spaces in the pit lane, at most", "18", "ours", number(10, 30))
    weather_bands: Row = _figure(
        "Circuits", "Unknown weather: rain up to, variable up to", "5, 10", "ours", numbers(2, 0, 20))
    # fmt: on

    @cached_property
    def gears(self) -> tuple[Faces, ...]:
        """Indexed by gear."""
        return (), self.gear_1, self.gear_2, self.gear_3, self.gear_4, self.gear_5, self.gear_6

    @cached_property
    def rsj407c(self) -> Mapping[int, Faces]:
        return {4: self.rsj407c_4, 5: self.rsj407c_5, 6: self.rsj407c_6}

    @cached_property
    def longest_move(self) -> int:
        """With every bonus, the slide and a Driver Point; the fixed moves of a start or a pit stop reach 11."""
        rolled = max(max(self.gears[gear]) + max(self.rsj407c.get(gear, [0])) for gear in range(1, TOP_GEAR + 1))
        return max(rolled + max(1, self.slide_hard, self.slide_soft, self.slide_rain) + 1, 11)


_ROWS = {row.name: row.metadata for row in fields(Figures)}


def figures_for(overrides: Mapping[str, str]) -> Figures:
    """The same overrides give the same object, so tables built from it can be cached."""
    return _read(tuple(sorted((key, str(text)) for key, text in overrides.items())))


@lru_cache(maxsize=32)
def _read(overrides: tuple[tuple[str, str], ...]) -> Figures:
    values = {}
    for key, text in overrides:
        if key not in _ROWS:
            raise MalformedError(f"Formule Dé has no figure called {key!r}.", key)
        try:
            values[key] = _ROWS[key]["read"](text)
        except MalformedError as error:
            raise MalformedError(f"{key} ({_ROWS[key]['label']}): {error}.", key) from None
    figures = Figures(**values)
    _check(figures)
    return figures


def _check(figures: Figures) -> None:
    if figures.construction_points < 6 * figures.least_points:
        message = (
            f"{figures.construction_points} construction points cannot give six parts {figures.least_points} each."
        )
        raise MalformedError(message, "construction_points")
    if figures.weather_bands[0] > figures.weather_bands[1]:
        raise MalformedError("The band for variable weather cannot end before the band for rain.", "weather_bands")
    if figures.longest_move > LONGEST_MOVE:
        raise MalformedError(
            f"With every bonus a move could be {figures.longest_move} spaces; {LONGEST_MOVE} is the most."
        )


def describe(overrides: Mapping[str, str]) -> list[Figure]:
    in_force, usual = figures_for(overrides), figures_for({})
    return [
        Figure(
            key,
            row["topic"],
            row["label"],
            str(overrides.get(key, row["text"])).strip(),
            row["origin"],
            overridden=getattr(in_force, key) != getattr(usual, key),
        )
        for key, row in _ROWS.items()
    ]
