"""Car design, and the choice of tires, wing and engine."""

from functools import lru_cache
from itertools import combinations, pairwise, product

from rules.championship.terms import OptionalRule
from rules.engine.race import Step
from rules.formule_de.board import Board, Script
from rules.formule_de.car import PARTS, Ask, Car
from rules.formule_de.events import Event
from rules.formule_de.handling import Compound, Fittings

_FITTINGS: dict[Step, Fittings] = {
    (fittings := Fittings(compound, wing, engine)).step: fittings
    for compound, wing, engine in product(Compound, (False, True), (False, True))
}


def choose_fittings(board: Board, car: Car) -> Script[None]:
    car.fittings = _FITTINGS[(yield car.ask(Ask.FITTINGS))]
    car.started_with = car.fittings
    board.refit(car)


def fittings_refusal(board: Board, car: Car, step: Step) -> str | None:
    if step not in list(_FITTINGS):
        return "Choose tires (hard, soft or rain), a wing (normal or high) and an engine (standard or rsj407c)."
    fittings = _FITTINGS[step]
    wanted = {OptionalRule.HIGH_WING: fittings.high_wing, OptionalRule.EXPERIMENTAL_ENGINE: fittings.rsj407c}
    for rule, taken in wanted.items():
        if taken and rule not in board.setup.options:
            return f"{rule.label} has not been voted in."
    return None


def fittings_choices(board: Board, car: Car) -> list[Step]:
    return [step for step in _FITTINGS if not fittings_refusal(board, car, step)]


def budgets(board: Board, car: Car) -> tuple[int, ...]:
    """The construction points to share: the usual number, and more for each Team Point on offer."""
    usual = board.figures.construction_points
    on_offer = board.setup.entrants[car.index].team_points
    return tuple(usual + spent * board.figures.team_point_worth for spent in range(on_offer + 1))


def car_design(board: Board, car: Car) -> Script[None]:
    car.design = yield car.ask(Ask.DESIGN)
    car.wear = list(car.design)
    board.note(Event.DESIGN, car, fittings=car.fittings, design=car.design)
    car.team_points_spent = budgets(board, car).index(sum(car.design))
    if car.team_points_spent:
        board.note(Event.TEAM_POINT, car)


def design_refusal(board: Board, car: Car, step: Step) -> str | None:
    points = [part for part in step if type(part) is int] if isinstance(step, tuple) else []
    if len(points) != len(PARTS) or tuple(points) != step:
        return f"A design is six whole numbers: {', '.join(PARTS)}."
    if min(points) < board.figures.least_points:
        return f"Each part needs at least {board.figures.least_points}."
    if sum(points) not in (allowed := budgets(board, car)):
        return f"The points must add up to {' or '.join(map(str, allowed))}, not {sum(points)}."
    return None


def design_choices(board: Board, car: Car) -> tuple[Step, ...]:
    return _designs(budgets(board, car), board.figures.least_points)


@lru_cache(maxsize=2)
def _designs(totals: tuple[int, ...], least: int) -> tuple[Step, ...]:
    """Each way to cut a row of points into six pieces is one design."""
    return tuple(
        tuple(right - left + least - 1 for left, right in pairwise((0, *cuts, row)))
        for row in (total - len(PARTS) * (least - 1) for total in totals)
        for cuts in combinations(range(1, row), len(PARTS) - 1)
    )
