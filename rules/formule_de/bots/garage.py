"""Before the start: the tires, the wing, the engine and the design of the car."""

from itertools import product
from random import Random

from rules.championship.terms import OptionalRule
from rules.formule_de.board import Board
from rules.formule_de.bots.plan import PIT_STOP, SPARE_TIRES, compounds
from rules.formule_de.bots.solver import MOVE, Trial
from rules.formule_de.bots.tables import Table, table_for
from rules.formule_de.car import BODYWORK, BRAKES, ENGINE, SUSPENSION, TIRES, Car
from rules.formule_de.design import budgets
from rules.formule_de.figures import LONGEST_MOVE
from rules.formule_de.handling import Compound, Fittings

# Where each point above the minimum goes, most needed first.
_PRIORITIES = (
    BODYWORK, TIRES, SUSPENSION, ENGINE, BRAKES, TIRES, BODYWORK, BRAKES, SUSPENSION, TIRES, BODYWORK, ENGINE, TIRES,
    BRAKES, TIRES,
)  # fmt: skip
_RSJ407C_WEAR = 3 * MOVE // 4  # what its engine checks cost over a lap
_STARTING_LAST = 4 * MOVE
_USUAL_TIRES = 5


def trial_table(board: Board, fittings: Fittings) -> Table:
    rules, figures = board.setup.accidents, board.figures
    odds = figures.engine_rain if board.weather.wet else figures.engine_dry
    trial = Trial(rules.qualifying_overshoot if rules else LONGEST_MOVE, _STARTING_LAST * odds // 20 * fittings.rsj407c)
    return table_for(board.course, (board.handling(fittings),), trial)


def _on_offer(board: Board) -> list[Fittings]:
    options = board.setup.options
    wings = (False, True)[: 1 + (OptionalRule.HIGH_WING in options)]
    engines = (False, True)[: 1 + (OptionalRule.EXPERIMENTAL_ENGINE in options)]
    return [Fittings(*choice) for choice in product(compounds(board), wings, engines)]


def trial_fittings(board: Board, whim: int, whims: Random) -> Fittings:
    start = board.course.trial_start
    return min(_on_offer(board), key=lambda it: trial_table(board, it).from_rest(start, 0) + whim * whims.random())


def race_fittings(board: Board, whim: int, whims: Random) -> Fittings:
    """Weighs each choice by itself against the plain car, on the solved time for a lap."""
    plain, *others = _on_offer(board)
    usual = _lap_time(board, plain)
    chosen = plain
    for part in Fittings._fields:
        for other in others:
            change = {part: getattr(other, part)}
            if other == plain._replace(**change) and _lap_time(board, other) + whim * (2 * whims.random() - 1) < usual:
                chosen = chosen._replace(**change)
    return chosen


def _lap_time(board: Board, fittings: Fittings) -> int:
    """Soft tires are changed every lap. Others last, on a share of the tires for each lap."""
    table, laps = table_for(board.course, (board.handling(fittings),)), board.figures.laps
    tires, stops = _USUAL_TIRES - SPARE_TIRES, PIT_STOP * (laps - 1) // laps
    time = table.from_rest(board.course.trial_start, 4, tires) + stops
    if fittings.compound is not Compound.SOFT:
        time = min(time, table.from_rest(board.course.trial_start, 4, (tires + laps - 1) // laps))
    return time + _RSJ407C_WEAR * fittings.rsj407c


def design_car(board: Board, car: Car, tinkering: int, whims: Random) -> tuple[int, ...]:
    """Takes any Team Point on offer."""
    least = board.figures.least_points
    design = [least] * len(car.wear)
    priorities = (ENGINE, ENGINE) * car.fittings.rsj407c + _PRIORITIES * 2
    for part in priorities[: max(budgets(board, car)) - sum(design)]:
        design[part] += 1
    for _ in range(tinkering):
        giver, taker = (int(whims.random() * len(design)) for _ in range(2))
        if design[giver] > least + 1:
            design[giver] -= 1
            design[taker] += 1
    return tuple(design)
