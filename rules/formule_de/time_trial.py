"""Time trial, Driver Injury in Qualifying, and the grid by dice."""

from itertools import groupby

from rules.championship.accidents import Harm
from rules.formule_de.accidents import accident_roll
from rules.formule_de.board import DIE, FormuleBoard, Script
from rules.formule_de.car import Car
from rules.formule_de.course import Overshoot
from rules.formule_de.damage import engine_fails
from rules.formule_de.design import choose_fittings
from rules.formule_de.driving import Driving
from rules.formule_de.events import Event
from rules.formule_de.move import TRIAL, Move

STARTS_LAST = 10_000  # the score of a void lap


def qualifying(driving: Driving) -> Script[list[Car]]:
    """The grid, without any driver who is hurt."""
    scores = driving.trial_scores
    for car in driving.board.cars:
        if (score := (yield from time_trial(driving, car))) is not None:
            scores[car] = score
    return (yield from _lowest_first(scores))


def grid_by_dice(cars: list[Car]) -> Script[list[Car]]:
    """The lowest roll goes first, and ties roll again."""
    if len(cars) < 2:
        return cars
    rolls = {}
    for car in cars:
        rolls[car] = yield DIE
    return (yield from _lowest_first(rolls))


def _lowest_first(scores: dict[Car, int]) -> Script[list[Car]]:
    order = []
    for _, tied in groupby(sorted(scores, key=scores.__getitem__), key=scores.__getitem__):
        order += yield from grid_by_dice(list(tied))
    return order


def time_trial(driving: Driving, car: Car) -> Script[int | None]:
    """One lap alone, with wear ignored. The score is rolls plus spaces overshot, or None for an injured driver."""
    board = driving.board
    board.laps = car.lap = 1
    yield from choose_fittings(board, car)
    handling, moves, penalty, finished = car.handling, 0, 0, False
    while not finished:
        driving.trial_score = moves + penalty
        car.gear = (yield car.ask_gear) if car.gear else 1
        spaces = handling.gears[car.gear][(yield DIE)]
        if not car.spot.meets:
            board.course.tabulate([car.spot])
        length = handling.lengths[car.spot.meets[spaces]][spaces]
        driving.move = move = Move(board, car, car.spot, length.shortest, length.longest, TRIAL)
        space, spaces = yield car.ask_move
        landing = move.destination(space, spaces)
        if board.watcher:
            board.watcher.drove(car, move.driven(space, spaces)[0])
        car.spot, finished = landing.spot, move.finishes(landing)
        moves += 1
        board.moves += 1
        if landing.overshoot and (overshoot := move.cost(landing, spaces).overshoot):
            if voids_lap(board, overshoot):
                return (yield from driver_injury_in_qualifying(board, car, overshoot))
            penalty += overshoot.spaces * handling.grip.multiplier
        if car.fittings.rsj407c and car.gear >= board.figures.engine_gear and (yield from engine_fails(board)):
            board.note(Event.TRIAL_ENGINE, car)
            return STARTS_LAST
    board.note(Event.TRIAL_LAP, car, count=moves, score=moves + penalty, fittings=car.fittings)
    return moves + penalty


def voids_lap(board: FormuleBoard, overshoot: Overshoot) -> bool:
    return overshoot.stops_short >= board.figures.fatal_stops_short or _is_accident(board, overshoot)


def _is_accident(board: FormuleBoard, overshoot: Overshoot) -> bool:
    rules = board.setup.accidents
    return rules is not None and rules.qualifying_calls_for_roll(overshoot.beyond, overshoot.stops_short)


def driver_injury_in_qualifying(board: FormuleBoard, car: Car, overshoot: Overshoot) -> Script[int | None]:
    board.note(Event.TRIAL_CRASH, car, corner=overshoot)
    if _is_accident(board, overshoot) and (yield from accident_roll(board, car)) is not Harm.UNHURT:
        return None
    return STARTS_LAST
