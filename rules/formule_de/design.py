"""Car design, and the choice of tires, wing and engine."""

from functools import lru_cache
from itertools import combinations, pairwise, product

from rules.championship.terms import OptionalRule
from rules.engine.race import Step
from rules.formule_de.board import FormuleBoard, Script
from rules.formule_de.car import PARTS, Car, DecisionKind
from rules.formule_de.events import Event
from rules.formule_de.handling import Compound, Fittings
from rules.messages import Listed, Message

FITTINGS: dict[Step, Fittings] = {
    (fittings := Fittings(compound, wing, engine)).step: fittings
    for compound, wing, engine in product(Compound, (False, True), (False, True))
}


def choose_fittings(board: FormuleBoard, car: Car) -> Script[None]:
    car.fittings = FITTINGS[(yield car.ask(DecisionKind.FITTINGS))]
    car.started_with = car.fittings
    board.refit(car)


def fittings_refusal(board: FormuleBoard, car: Car, step: Step) -> Message | None:
    if step not in FITTINGS:
        return Message(
            "formule_de.not_fittings",
            "Choose tires (hard, soft or rain), a wing (normal or high) and an engine (standard or rsj407c).",
        )
    fittings = FITTINGS[step]
    wanted = {OptionalRule.HIGH_WING: fittings.high_wing, OptionalRule.EXPERIMENTAL_ENGINE: fittings.rsj407c}
    for rule, taken in wanted.items():
        if taken and rule not in board.setup.options:
            return Message("formule_de.not_voted_in", "{rule} has not been voted in.", rule=rule.message)
    return None


def fittings_choices(board: FormuleBoard, car: Car) -> list[Step]:
    return [step for step in FITTINGS if not fittings_refusal(board, car, step)]


def budgets(board: FormuleBoard, car: Car) -> tuple[int, ...]:
    """The construction points to share: the usual number, and more for each Team Point on offer."""
    usual = board.figures.construction_points
    on_offer = board.setup.entrants[car.index].team_points
    return tuple(usual + spent * board.figures.team_point_worth for spent in range(on_offer + 1))


def car_design(board: FormuleBoard, car: Car) -> Script[None]:
    car.design = yield car.ask(DecisionKind.DESIGN)
    car.wear = list(car.design)
    board.note(Event.DESIGN, car, fittings=car.fittings, design=car.design)
    car.team_points_spent = budgets(board, car).index(sum(car.design))
    if car.team_points_spent:
        board.note(Event.TEAM_POINT, car)


def design_refusal(board: FormuleBoard, car: Car, step: Step) -> Message | None:
    points = [part for part in step if type(part) is int] if isinstance(step, tuple) else []
    if len(points) != len(PARTS) or tuple(points) != step:
        return Message(
            "formule_de.not_a_design",
            "A design is six whole numbers: tires, brakes, fuel, bodywork, engine, suspension.",
        )
    if min(points) < board.figures.least_points:
        return Message(
            "formule_de.part_too_weak", "Each part needs at least {least}.", least=board.figures.least_points
        )
    if sum(points) not in (allowed := budgets(board, car)):
        return Message(
            "formule_de.design_total",
            "The points must add up to {allowed}, not {total}.",
            allowed=Listed(allowed, "or"),
            total=sum(points),
        )
    return None


def design_choices(board: FormuleBoard, car: Car) -> tuple[Step, ...]:
    return _designs(budgets(board, car), board.figures.least_points)


@lru_cache(maxsize=2)
def _designs(totals: tuple[int, ...], least: int) -> tuple[Step, ...]:
    """Every design with one of these totals: each way to cut a row of points into six pieces."""
    return tuple(
        tuple(right - left + least - 1 for left, right in pairwise((0, *cuts, row)))
        for row in (total - len(PARTS) * (least - 1) for total in totals)
        for cuts in combinations(range(1, row), len(PARTS) - 1)
    )
