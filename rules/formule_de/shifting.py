"""Shifting: up one, down one for nothing, and further down at a price."""

from rules.championship.terms import Session
from rules.engine.race import Step
from rules.formule_de.board import Board
from rules.formule_de.car import BRAKES, ENGINE, FUEL, PARTS, Car
from rules.formule_de.damage import lose
from rules.formule_de.events import Event
from rules.formule_de.figures import TOP_GEAR

SKIP_PARTS = (FUEL, BRAKES, ENGINE)
MOST_SKIPPED = 3


def skip_cost(board: Board, car: Car, gear: int) -> tuple[int, ...]:
    """Fuel, brakes and engine."""
    skipped, figures = car.gear - gear - 1, board.figures
    if skipped < 1 or car.spot.space.in_pits:
        return 0, 0, 0
    return (figures.skip_one, figures.skip_two, figures.skip_three)[skipped - 1]


def gear_refusal(board: Board, car: Car, gear: Step) -> str | None:
    if type(gear) is not int or not 1 <= gear <= TOP_GEAR:
        return f"A gear is a number from 1 to {TOP_GEAR}."
    if car.spot is car.bay:
        limit = board.figures.pit_gear
        return f"A car leaves its pit in gear {limit} or lower." if gear > limit else None
    if gear > car.gear + 1:
        return "A car shifts up one gear at a time."
    if gear < car.gear - 1 and board.session is Session.QUALIFYING:
        return "No gear may be skipped in a time trial."
    if car.gear - gear - 1 > MOST_SKIPPED:
        return f"At most {MOST_SKIPPED} gears may be skipped."
    for part, points in zip(SKIP_PARTS, skip_cost(board, car, gear), strict=True):
        if car.wear[part] < points:
            return f"Skipping down to gear {gear} costs {points} {PARTS[part]}, and the car has {car.wear[part]}."
    return None


def gear_choices(board: Board, car: Car) -> list[int]:
    return [gear for gear in range(1, TOP_GEAR + 1) if not gear_refusal(board, car, gear)]


def skip_gears(board: Board, car: Car, gear: int) -> None:
    fuel, brakes, engine = skip_cost(board, car, gear)
    if not car.spot.space.in_pits:
        board.note(Event.SKIP, car, high=car.gear, low=gear)
    car.gear = gear
    car.wear[FUEL] -= fuel
    car.wear[BRAKES] -= brakes
    if engine:
        lose(board, car, ENGINE, engine)
