"""A car in a race, and the things that can happen to it."""

from enum import Enum, auto
from typing import NamedTuple

from rules.championship.terms import Cause
from rules.cockpit.movement import Departure
from rules.cockpit.panel import Panel
from rules.cockpit.table import TOP_GEAR, FigureTable


class State(Enum):
    ON_GRID = auto()
    RACING = auto()
    SPUN = auto()
    IN_GRAVEL = auto()
    IN_PITS = auto()
    AWAITING_SIGNAL = auto()
    FINISHED = auto()
    OUT = auto()


class EventKind(Enum):
    """What can happen to a car. Beside each is what the event's `detail` holds."""

    GREEN_LIGHT = auto()
    LATE_START = auto()
    RESTART = auto()  # the car that was hit
    BRAKING = auto()
    SKID = auto()
    GRAVEL = auto()  # the gear
    REJOINED = auto()
    COLLISION = auto()  # the car that was hit
    LAP = auto()  # laps completed
    SPEED_LIMIT = auto()  # the new top gear
    PIT_STOP = auto()
    REPAIR_BEGUN = auto()  # the job
    REPAIRED = auto()  # the job
    NO_SIGNAL = auto()
    SIGNAL = auto()
    WEATHER = auto()  # 1 if it changed
    ABANDONED = auto()
    FINISHED = auto()


class Event(NamedTuple):
    kind: EventKind
    car: int
    detail: int | str = 0


class Car:
    __slots__ = (
        "cause", "crossings", "departure", "furthest", "gear", "has_reserve", "has_stopped", "heading", "idle_turns",
        "index", "laps", "left_from", "panel", "path", "progress", "slot", "square", "state", "top",
    )  # fmt: skip

    def __init__(self, index: int, table: FigureTable) -> None:
        self.index = index
        self.slot = 0  # on the grid, from 0
        self.state = State.ON_GRID
        self.square = self.heading = self.gear = 0
        self.path: tuple[int, ...] = ()  # of its last move
        self.left_from = 0  # the track square from which it went into the gravel
        self.crossings = 0  # of the finish line; the first, off the grid, only begins lap 1
        self.laps = 0
        self.progress = 0  # squares beyond the start line
        self.furthest = self.idle_turns = 0  # its best progress, and its turns since it got there
        self.departure: Departure | None = None
        self.panel = Panel(table)
        self.top = TOP_GEAR  # the limiter pin
        self.has_stopped = False  # since it entered the pit area
        self.has_reserve = True
        self.cause: Cause | None = None
