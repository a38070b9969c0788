"""Pit lane, Tire stop and Repair stop."""

from itertools import combinations_with_replacement

from rules.engine.race import Step
from rules.formule_de.board import DIE, FormuleBoard, Script
from rules.formule_de.car import PART_LABELS, PARTS, TIRES, Car, DecisionKind
from rules.formule_de.circuit import Space
from rules.formule_de.events import Event
from rules.formule_de.handling import Compound
from rules.messages import Listed, Message, Plural


def pit_lane(board: FormuleBoard, car: Car, spaces: int) -> None:
    """Drives towards the car's pit in single file. It needs no exact roll, and waits for nothing behind another."""
    spot = car.spot
    driven: list[Space] = []
    while spot.space is not car.bay.space.behind and len(driven) < spaces and not board.occupant[spot.space.ahead.id]:
        spot = spot.arrows[0]
        driven.append(spot.space)
    car.pitting = spot.space is not car.bay.space.behind
    if not car.pitting:
        spot = car.bay
        driven.append(spot.space)
    if board.watcher:
        board.watcher.drove(car, driven)
    board.advance(car, spot)


def pit_stop(board: FormuleBoard, car: Car) -> Script[int]:
    """Fits new tires and makes any repairs. Returns the spaces that the car moves at once."""
    compound, *repairs = yield car.ask(DecisionKind.PIT_STOP)
    car.fittings = car.fittings._replace(compound=Compound(compound))
    car.wear[TIRES] = car.design[TIRES]
    before_line = car.bay.space.progress > board.course.circuit.last_corner_progress
    car.tires_fitted = car.lap + before_line
    car.gear = 0
    board.refit(car)
    if repairs:
        _repair_stop(board, car, repairs)
        return 0
    return (yield from _tire_stop(board, car))


def _tire_stop(board: FormuleBoard, car: Car) -> Script[int]:
    board.note(Event.TIRE_STOP, car, compound=car.fittings.compound)
    roll: int = yield DIE
    if roll > board.figures.quick_stop_on:
        return 0
    board.note(Event.QUICK_STOP, car)
    car.gear = board.figures.pit_gear
    return (roll + 1) // 2


def _repair_stop(board: FormuleBoard, car: Car, repairs: list[str]) -> None:
    for part in repairs:
        car.wear[PARTS.index(part)] += 1
    car.repairs_made += len(repairs)
    board.note(Event.REPAIR_STOP, car, compound=car.fittings.compound, parts=repairs)


def pit_stop_refusal(board: FormuleBoard, car: Car, step: Step) -> Message | None:
    if not isinstance(step, tuple) or not step or step[0] not in list(Compound):
        return Message(
            "formule_de.not_a_pit_stop",
            "A pit stop is a type of tire (hard, soft or rain), then a part for each point to repair.",
        )
    repairs = step[1:]
    if len(repairs) > board.figures.repairs - car.repairs_made:
        return Plural(
            "formule_de.too_many_repairs",
            "A car may have {count} point repaired in a race, and has had {made}.",
            "A car may have {count} points repaired in a race, and has had {made}.",
            count=board.figures.repairs,
            made=car.repairs_made,
        )
    for name in repairs:
        if name not in PARTS[1:]:
            return Message(
                "formule_de.not_repairable", "The parts that can be repaired are {parts}.", parts=Listed(PARTS[1:])
            )
        part = PARTS.index(name)
        if car.wear[part] + repairs.count(name) > car.design[part]:
            return Message(
                "formule_de.repair_above_design",
                "{part}: a repair cannot go above the {built} that the car was built with.",
                part=PART_LABELS[part],
                built=car.design[part],
            )
    return None


def pit_stop_choices(board: FormuleBoard, car: Car) -> list[Step]:
    steps: list[Step] = [
        (compound.value, *repairs)
        for compound in Compound
        for count in range(board.figures.repairs + 1)
        for repairs in combinations_with_replacement(PARTS[1:], count)
    ]
    return [step for step in steps if not pit_stop_refusal(board, car, step)]
