"""A car as a page shows it."""

from collections.abc import Sequence

from rules.engine.replay import CarView
from rules.formule_de.board import FormuleBoard
from rules.formule_de.car import PART_LABELS, Car
from rules.formule_de.circuit import Space
from rules.formule_de.drawing import drawing_of
from rules.formule_de.handling import Compound
from rules.messages import Message

_TIRE_TYPE = Message("formule_de.panel.tire_type", "Tire type")
_DRIVER_POINTS = Message("formule_de.panel.driver_points", "Driver Points")
COMPOUNDS = {
    Compound.HARD: Message("formule_de.compound.hard", "Hard"),
    Compound.SOFT: Message("formule_de.compound.soft", "Soft"),
    Compound.RAIN: Message("formule_de.compound.rain", "Rain"),
}
_HIGH_WING = {Message("formule_de.panel.wing", "Wing"): Message("formule_de.wing.high", "High")}
_RSJ407C = {Message("formule_de.panel.engine_type", "Engine type"): Message("formule_de.engine.rsj407c", "RSJ407C")}
_GEAR = Message("formule_de.gear", "Gear {gear}")
# Translators: short for neutral, the gear of a car at rest.
_NEUTRAL = Message("formule_de.neutral", "N")


def car_view(board: FormuleBoard, car: Car, spaces: Sequence[Space]) -> CarView:
    """The car at the end of these spaces, or off the track if there are none."""
    panel: dict[Message, int | Message] = {}
    if car.grid:
        panel |= zip(PART_LABELS, car.wear, strict=True)
        panel[_TIRE_TYPE] = COMPOUNDS[car.fittings.compound]
        if car.driver_points or car.driver_points_spent:
            panel[_DRIVER_POINTS] = car.driver_points
    if car.fittings.high_wing:
        panel |= _HIGH_WING
    if car.fittings.rsj407c:
        panel |= _RSJ407C
    drawing, gear = drawing_of(board.course), _GEAR.given(gear=car.gear) if car.gear else _NEUTRAL
    path = tuple(drawing.centres[space.id] for space in spaces)
    return CarView(car.index, path, drawing.heading(car.spot.space), min(max(car.lap, 1), board.laps), gear, panel)


def panel_limits(board: FormuleBoard) -> dict[Message, int]:
    return {label: max(car.design[part] for car in board.cars) for part, label in enumerate(PART_LABELS)}


def race_order(board: FormuleBoard) -> list[Car]:
    """Every car, leader first, with those that are not in the race at the back."""
    order = board.finished + board.order_of_play() + board.retired[::-1]
    return order + sorted((car for car in board.cars if car not in order), key=lambda car: car.grid or len(board.cars))
