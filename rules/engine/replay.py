"""A race as the replay page shows it, the same for every game."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.messages import Message

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Shape:
    """One piece of a map. The page styles it by `kind`; with a `text` it is a label at its only point."""

    kind: str
    points: tuple[Point, ...]
    closed: bool = False
    text: str = ""


@dataclass(frozen=True, slots=True)
class TrackMap:
    width: float
    height: float
    car_size: float
    shapes: tuple[Shape, ...]  # back to front


@dataclass(frozen=True, slots=True)
class CarView:
    car: int
    path: tuple[Point, ...]  # what it drove through in this frame, ending where it is; empty once off the track
    heading: float  # degrees clockwise from the x axis
    lap: int
    gear: Message
    panel: Mapping[Message, int | Message]  # wear and fittings, by label


@dataclass(frozen=True, slots=True)
class Frame:
    """One move. It lists only the cars that changed; the first frame lists them all."""

    turn: int
    cars: tuple[CarView, ...]
    order: tuple[int, ...]  # leader first
    weather: Message | None
    wet: bool
    commentary: tuple[Message, ...] = ()
    debris: tuple[Point, ...] = ()  # left in this frame
    swept: bool = False  # the debris of earlier frames has been cleared away


@dataclass(frozen=True, slots=True)
class Replay:
    map: TrackMap
    build_up: tuple[Message, ...]  # commentary on qualifying and the choices made before the start
    frames: tuple[Frame, ...]
    lap_chart: tuple[tuple[int, ...], ...]  # the grid, then the cars in the order they completed each lap
    panel_limits: Mapping[Message, int]  # the full scale of each numeric panel entry
