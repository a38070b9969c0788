"""Every number in the game, with its origin. A season may override any of them."""

# ruff: noqa: RUF009 (`_figure` is `dataclasses.field`, with the columns of the table)

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from typing import TypeVar

from rules.championship.terms import Game
from rules.engine.game import Figure, refuse_figure
from rules.errors import MalformedError
from rules.figure_words import labelled
from rules.formule_de.figure_labels import LABELS, TOPICS
from rules.formule_de.notation import LONGEST_ROLL, ON_OR_OFF, Faces, faces, number, numbers, switch
from rules.messages import Message, verbatim

MAX_CARS = 10
TOP_GEAR = 6
LONGEST_MOVE = 50  # shorter than any lap, so that one move crosses the line at most once

T = TypeVar("T")
Numbers = tuple[int, ...]
_GEAR, _BONUS = faces(1, LONGEST_ROLL), faces(0, 9)
_ROLL, _A_GEAR, _FEW = number(0, 20), number(1, TOP_GEAR), number(0, 5)
_BY_LAP, _MULTIPLIERS, _SKIP = numbers(3, -1, 1), numbers(3, 1, 5), numbers(3, 0, 5)
_1991, _1994, _1997 = map(verbatim, ("1991", "1994", "1997"))
_OURS = Message("origin.ours", "ours")
_SPLIT_1991, _SPLIT_1997 = (
    Message("origin.split_ours", "range {year}, split ours", year=year) for year in ("1991", "1997")
)


def _figure(text: str, origin: Message, read: Callable[[str], T]) -> T:
    row = {"text": text, "origin": origin, "read": read}
    return field(default=read(text), metadata=row)


def _plus_half_the_roll(base: int) -> str:
    return ", ".join(f"{2 * half - 1}-{2 * half}: {base + half}" for half in range(1, 11))


@dataclass(frozen=True, eq=False)
class Figures:
    """The table in force. Origins are the 1991 and 1997 editions, the 1994 championship rules, or our own ruling."""

    gear_1: Faces = _figure("1-10: 1, 11-20: 2", _1991, _GEAR)
    gear_2: Faces = _figure("1-3: 2, 4-10: 3, 11-20: 4", _SPLIT_1991, _GEAR)
    gear_3: Faces = _figure("1-2: 4, 3-5: 5, 6-10: 6, 11-15: 7, 16-20: 8", _SPLIT_1991, _GEAR)
    gear_4: Faces = _figure("1-3: 7, 4-6: 8, 7-10: 9, 11-14: 10, 15-17: 11, 18-20: 12", _SPLIT_1991, _GEAR)
    gear_5: Faces = _figure(_plus_half_the_roll(10), _SPLIT_1997, _GEAR)
    gear_6: Faces = _figure(_plus_half_the_roll(20), _SPLIT_1991, _GEAR)

    laps: int = _figure("3", _1994, number(1, 9))
    construction_points: int = _figure("20", _1997, number(6, 30))
    least_points: int = _figure("1", _1997, number(1, 5))
    team_point_worth: int = _figure("1", _1994, number(1, 3))

    stall_on: int = _figure("1", _1997, number(0, 10))
    great_start_on: int = _figure("20", _1997, number(11, 21))
    great_start_spaces: int = _figure("4", _1997, number(1, 8))

    skip_one: Numbers = _figure("1, 0, 0", _1997, _SKIP)
    skip_two: Numbers = _figure("1, 1, 0", _1997, _SKIP)
    skip_three: Numbers = _figure("1, 1, 1", _1997, _SKIP)

    lane_changes: int = _figure("2", _1997, number(2, 3))
    fatal_stops_short: int = _figure("2", _1997, number(2, 4))
    spin: bool = _figure("on", _1997, switch)

    blocked_brakes: Numbers = _figure("1, 2, 3, 3, 3, 3", _1997, numbers(6, 0, 9))
    blocked_tires: Numbers = _figure("0, 0, 0, 1, 2, 3", _1997, numbers(6, 0, 9))

    collision_dry: int = _figure("1", _1997, _ROLL)
    collision_rain: int = _figure("2", _1997, _ROLL)

    engine_gear: int = _figure("5", _1991, _A_GEAR)
    engine_trigger: int = _figure("19", _1991, number(1, 21))
    engine_dry: int = _figure("4", _1997, _ROLL)
    engine_rain: int = _figure("3", _1997, _ROLL)

    suspension_dry: int = _figure("4", _1997, _ROLL)
    suspension_rain: int = _figure("5", _1997, _ROLL)

    draft_gear: int = _figure("4", _1997, number(1, TOP_GEAR + 1))
    draft_spaces: int = _figure("3", _1997, number(1, 5))
    draft_corner_brakes: int = _figure("1", _1997, _FEW)

    quick_stop_on: int = _figure("10", _1997, _ROLL)
    pit_gear: int = _figure("4", _1997, _A_GEAR)
    repairs: int = _figure("2", _1997, _FEW)

    weather_settles: int = _figure("2", _1997, number(1, 5))
    slide_hard: int = _figure("3", _1997, _FEW)
    slide_soft: int = _figure("3", _1997, _FEW)
    slide_rain: int = _figure("1", _1997, _FEW)
    soft_bonus: Numbers = _figure("+1, 0, -1", _1997, _BY_LAP)
    soft_overshoot: Numbers = _figure("2, 2, 3", _1997, _MULTIPLIERS)
    rain_overshoot: Numbers = _figure("2, 2, 3", _1997, _MULTIPLIERS)

    voted_soft_bonus: Numbers = _figure("+1, 0, -1", _1994, _BY_LAP)
    voted_soft_overshoot: Numbers = _figure("2, 3, 3", _1994, _MULTIPLIERS)
    voted_rain_overshoot: Numbers = _figure("2, 2, 2", _1994, _MULTIPLIERS)

    wing_caps: Numbers = _figure("11, 18, 26", _1994, numbers(3, 1, LONGEST_MOVE))
    wing_relief: int = _figure("1", _1994, number(0, 1))

    rsj407c_4: Faces = _figure("1-16: 0, 17-20: 1", _1994, _BONUS)
    rsj407c_5: Faces = _figure("1-15: 0, 16-20: 3", _1994, _BONUS)
    rsj407c_6: Faces = _figure("1-13: 0, 14-20: 5", _1994, _BONUS)
    rsj407c_checks: int = _figure("2", _1994, _FEW)

    coast_on: int = _figure("10", _1994, _ROLL)

    grid_gap: int = _figure("3", _OURS, number(1, 3))
    pit_lane: int = _figure("18", _OURS, number(10, 30))
    weather_bands: Numbers = _figure("5, 10", _OURS, numbers(2, 0, 20))

    @cached_property
    def gears(self) -> tuple[Faces, ...]:
        """Each gear's spaces by roll, indexed by gear."""
        return (), self.gear_1, self.gear_2, self.gear_3, self.gear_4, self.gear_5, self.gear_6

    @cached_property
    def rsj407c(self) -> Mapping[int, Faces]:
        return {4: self.rsj407c_4, 5: self.rsj407c_5, 6: self.rsj407c_6}

    @cached_property
    def longest_move(self) -> int:
        """The most spaces, with every bonus, the slide and a Driver Point. A start or a pit stop gives up to 11."""
        rolled = max(max(self.gears[gear]) + max(self.rsj407c.get(gear, [0])) for gear in range(1, TOP_GEAR + 1))
        return max(rolled + max(1, self.slide_hard, self.slide_soft, self.slide_rain) + 1, 11)


_ROWS = {row.name: row.metadata for row in fields(Figures)}


def figures_for(overrides: Mapping[str, str]) -> Figures:
    """The table with these overrides. The same ones give the same object, so tables built from it can be cached."""
    return _read(tuple(sorted((key, str(text)) for key, text in overrides.items())))


@lru_cache(maxsize=32)
def _read(overrides: tuple[tuple[str, str], ...]) -> Figures:
    values = {}
    for key, text in overrides:
        if key not in _ROWS:
            raise MalformedError(
                Message(
                    "figure.unknown", "{game} has no figure called “{key}”.", game=Game.FORMULE_DE.message, key=key
                ),
                key,
            )
        try:
            values[key] = _ROWS[key]["read"](text)
        except MalformedError as error:
            raise refuse_figure(key, LABELS[key], labelled(text), error.message) from None
    figures = Figures(**values)
    _check(figures)
    return figures


def _check(figures: Figures) -> None:
    if figures.construction_points < 6 * figures.least_points:
        raise MalformedError(
            Message(
                "figure.too_few_points",
                "{points} construction points cannot give six parts {least} each.",
                points=figures.construction_points,
                least=figures.least_points,
            ),
            "construction_points",
        )
    if figures.weather_bands[0] > figures.weather_bands[1]:
        raise MalformedError(
            Message("figure.weather_bands", "The band for variable weather cannot end before the band for rain."),
            "weather_bands",
        )
    if figures.longest_move > LONGEST_MOVE:
        raise MalformedError(
            Message(
                "figure.move_too_long",
                "With every bonus a move could be {longest} spaces; {most} is the most.",
                longest=figures.longest_move,
                most=LONGEST_MOVE,
            )
        )


def _written(value: object, typed: str) -> str:
    """A figure as it was typed, except that a switch is on or off however it was spelled."""
    return ("on" if value else "off") if isinstance(value, bool) else typed.strip()


def describe(overrides: Mapping[str, str]) -> list[Figure]:
    in_force, usual = figures_for(overrides), figures_for({})
    return [
        Figure(
            key,
            topic,
            label,
            _written(getattr(in_force, key), str(overrides.get(key, _ROWS[key]["text"]))),
            _ROWS[key]["origin"],
            assumed=_ROWS[key]["origin"] in (_OURS, _SPLIT_1991, _SPLIT_1997),
            overridden=getattr(in_force, key) != getattr(usual, key),
            choices=ON_OR_OFF if _ROWS[key]["read"] is switch else (),
        )
        for topic, labels in TOPICS.items()
        for key, label in labels.items()
    ]
