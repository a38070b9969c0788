"""A race as the people at it see it: the board, what each step did, and the question put to a driver.

It is the same for every game, and holds nothing that a player at a real table could not work out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Protocol

from rules.engine.race import Race, Step
from rules.engine.replay import CarView, Point
from rules.messages import Message


class Risk(StrEnum):
    FREE = "free"
    COSTLY = "costly"
    OUT = "out"  # it ends the car's race, or its timed lap


@dataclass(frozen=True, slots=True)
class Option:
    """One legal answer. Of several that end on one point, the first listed is the cheapest."""

    answer: Step
    label: Message
    detail: Message | None = None
    risk: Risk = Risk.FREE
    group: Message | None = None  # a long list is shown a group at a time
    at: Point | None = None  # where it is tapped on the map
    mark: Message | None = None  # a few characters, shown there
    reach: tuple[Point, ...] = ()  # where it may lead


@dataclass(frozen=True, slots=True)
class DesignLimits:
    """What a car design may be, since there are too many to list."""

    parts: tuple[Message, ...]
    least: int
    totals: tuple[int, ...]  # the usual one, then one for each Team Point spent


@dataclass(frozen=True, slots=True)
class Prompt:
    title: Message
    options: tuple[Option, ...]
    hint: Message | None = None
    design: DesignLimits | None = None


@dataclass(frozen=True, slots=True)
class Scene:
    stage: Message  # such as "Lap 2 of 3", which is the leader's
    cars: tuple[CarView, ...]  # leader first; a car's path is its place, or empty while it is off the track
    standing: Mapping[int, Message]  # of each car whose race is over
    weather: Message | None
    wet: bool
    panel_limits: Mapping[Message, int]
    laps: int  # 0 until the race starts
    debris: tuple[Point, ...] = ()
    lap_times: Mapping[int, Message] = field(default_factory=dict)  # while qualifying, of each car that has run


class StepOutcome(NamedTuple):
    """What one step did."""

    paths: Mapping[int, Sequence[Point]]  # by car
    commentary: Sequence[Message]
    die: int | None = None  # a roll that the table would be watching
    caption: Message | None = None  # whose roll it is and what it gives, which is no news for the commentary


class CostlyChoice(NamedTuple):
    moves_lost: float
    what: Message
    at: Point
    better_at: Point | None


class Debrief(NamedTuple):
    """One car's race, in moves."""

    by_dice: float  # gained, or lost if negative
    by_decisions: float  # lost
    costliest: Sequence[CostlyChoice]


class LiveView(Protocol):
    """A race that is being watched. Steps go through its `play`, which is the race's own checked one."""

    @property
    def race(self) -> Race: ...

    def play(self, step: object) -> StepOutcome: ...

    def scene(self) -> Scene: ...

    def prompt(self) -> Prompt:
        """The pending decision, as it is put to a person."""

    def lap_of(self, car: int) -> int:
        """The lap that a car is on: 0 while qualifying, and 1 on the grid."""

    def is_mid_move(self) -> bool:
        """Whether the pending decision goes on from the same driver's last one."""

    def set_aside(self) -> None:
        """Gives back what memory it can while other races take their turns. The race can still be played."""


def lap_message(lap: int, laps: int) -> Message:
    return Message("live.lap", "Lap {lap} of {laps}", lap=lap, laps=laps)


QUALIFYING = Message("live.qualifying", "Qualifying")
BEFORE_THE_START = Message("live.before_the_start", "The grid")
FINISHED = Message("live.finished", "Finished")
OUT = Message("live.out", "Out")
