"""A car and the weather as a page shows them."""

from rules.cockpit.car import Car, State
from rules.cockpit.drawing import Drawing
from rules.cockpit.movement import GEAR_NAMES, NEUTRAL
from rules.cockpit.panel import TYRE_LABELS
from rules.cockpit.table import PART_LABELS, FigureTable
from rules.cockpit.track import Track
from rules.engine.replay import CarView
from rules.messages import Message

_RAIN, _SUN = Message("weather.rain", "Rain"), Message("weather.sun", "Sun")
_TYRE_TYPE = Message("cockpit.panel.tyre_type", "Tyre type")
_SPEED_LIMIT = Message("cockpit.panel.speed_limit", "Speed limit")


def car_at_rest(drawing: Drawing, table: FigureTable, car: Car) -> CarView:
    path = () if car.state in (State.FINISHED, State.OUT) else (drawing.centre(car.square),)
    panel: dict[Message, int | Message] = {}
    if table.f1:
        panel = dict(zip(PART_LABELS, car.panel.pins, strict=True))
        panel |= {_TYRE_TYPE: TYRE_LABELS[car.panel.tyre_type], _SPEED_LIMIT: GEAR_NAMES[car.top]}
    return CarView(car.index, path, car.heading * 60, min(car.laps + 1, table.laps), gear_label(car.gear), panel)


def gear_label(gear: int) -> Message:
    """A gear, as it stands beside a car's place. An ordinal would pass for another place."""
    return GEAR_NAMES[gear] if gear == NEUTRAL else Message("cockpit.gear_label", "Gear {gear}", gear=gear)


def panel_limits(table: FigureTable) -> dict[Message, int]:
    return {part: section.abandon for part, section in zip(PART_LABELS, table.sections, strict=True) if table.f1}


def weather_of(track: Track) -> Message | None:
    return (_RAIN if track.weather.raining else _SUN) if track.table.f1 else None
