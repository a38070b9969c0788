"""Pit lane, Tire stop and Repair stop."""

from itertools import combinations_with_replacement

from rules.engine.race import Step
from rules.formule_de.board import DIE, Board, Script
from rules.formule_de.car import PARTS, TIRES, Ask, Car
from rules.formule_de.circuit import Space
from rules.formule_de.events import Event
from rules.formule_de.handling import Compound


def pit_lane(board: Board, car: Car, spaces: int) -> None:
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


def pit_stop(board: Board, car: Car) -> Script[int]:
    """Fits new tires and makes any repairs. Returns the spaces that the car moves at once."""
    compound, *repairs = yield car.ask(Ask.PIT_STOP)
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


def _tire_stop(board: Board, car: Car) -> Script[int]:
    board.note(Event.TIRE_STOP, car, compound=car.fittings.compound)
    roll: int = yield DIE
    if roll > board.figures.quick_stop_on:
        return 0
    board.note(Event.QUICK_STOP, car)
    car.gear = board.figures.pit_gear
    return (roll + 1) // 2


def _repair_stop(board: Board, car: Car, repairs: list[str]) -> None:
    for part in repairs:
        car.wear[PARTS.index(part)] += 1
    car.repairs_made += len(repairs)
    board.note(Event.REPAIR_STOP, car, compound=car.fittings.compound, parts=repairs)


def pit_stop_refusal(board: Board, car: Car, step: Step) -> str | None:
    if not isinstance(step, tuple) or not step or step[0] not in list(Compound):
        return "A pit stop is a type of tire (hard, soft or rain), then a part for each point to repair."
    repairs = step[1:]
    if len(repairs) > board.figures.repairs - car.repairs_made:
        return f"A car may have {board.figures.repairs} points repaired in a race, and has had {car.repairs_made}."
    for name in repairs:
        if name not in PARTS[1:]:
            return f"The parts that can be repaired are {', '.join(PARTS[1:])}."
        part = PARTS.index(name)
        if car.wear[part] + repairs.count(name) > car.design[part]:
            return f"A repair cannot take the {name} above the {car.design[part]} it was built with."
    return None


def pit_stop_choices(board: Board, car: Car) -> list[Step]:
    steps: list[Step] = [
        (compound.value, *repairs)
        for compound in Compound
        for count in range(board.figures.repairs + 1)
        for repairs in combinations_with_replacement(PARTS[1:], count)
    ]
    return [step for step in steps if not pit_stop_refusal(board, car, step)]
