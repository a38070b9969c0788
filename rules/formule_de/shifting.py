"""Shifting: up one, down one for nothing, and further down at a price."""

from rules.championship.terms import Session
from rules.engine.race import Step
from rules.formule_de.board import FormuleBoard
from rules.formule_de.car import BRAKES, ENGINE, FUEL, PART_LABELS, Car
from rules.formule_de.damage import lose
from rules.formule_de.events import Event
from rules.formule_de.figures import TOP_GEAR
from rules.messages import Message, Ordinal

SKIP_PARTS = (FUEL, BRAKES, ENGINE)
MOST_SKIPPED = 3


def skip_cost(board: FormuleBoard, car: Car, gear: int) -> tuple[int, ...]:
    """The fuel, brakes and engine that shifting to this gear takes."""
    skipped, figures = car.gear - gear - 1, board.figures
    if skipped < 1 or car.spot.space.in_pits:
        return 0, 0, 0
    return (figures.skip_one, figures.skip_two, figures.skip_three)[skipped - 1]


def gear_refusal(board: FormuleBoard, car: Car, gear: Step) -> Message | None:
    if type(gear) is not int or not 1 <= gear <= TOP_GEAR:
        return Message("formule_de.not_a_gear", "A gear is a number from 1 to {top}.", top=TOP_GEAR)
    if car.spot is car.bay:
        limit = board.figures.pit_gear
        return (
            Message("formule_de.pit_gear", "A car leaves its pit in gear {limit} or lower.", limit=limit)
            if gear > limit
            else None
        )
    if gear > car.gear + 1:
        return Message("formule_de.one_gear_up", "A car shifts up one gear at a time.")
    if gear < car.gear - 1 and board.session is Session.QUALIFYING:
        return Message("formule_de.no_skip_in_trial", "No gear may be skipped in a time trial.")
    if car.gear - gear - 1 > MOST_SKIPPED:
        return Message("formule_de.too_many_skipped", "At most {most} gears may be skipped.", most=MOST_SKIPPED)
    for part, points in zip(SKIP_PARTS, skip_cost(board, car, gear), strict=True):
        if car.wear[part] < points:
            return Message(
                "formule_de.cannot_pay_skip",
                "{part}: skipping down to gear {gear} costs {cost}, and the car has {held}.",
                part=PART_LABELS[part],
                gear=gear,
                cost=points,
                held=car.wear[part],
            )
    return None


def gear_choices(board: FormuleBoard, car: Car) -> list[int]:
    return [gear for gear in range(1, TOP_GEAR + 1) if not gear_refusal(board, car, gear)]


def skip_gears(board: FormuleBoard, car: Car, gear: int) -> None:
    fuel, brakes, engine = skip_cost(board, car, gear)
    if not car.spot.space.in_pits:
        board.note(Event.SKIP, car, high=Ordinal(car.gear, "gear"), low=Ordinal(gear, "gear"))
    car.gear = gear
    car.wear[FUEL] -= fuel
    car.wear[BRAKES] -= brakes
    if engine:
        lose(board, car, ENGINE, engine)
