"""One car over a weekend."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache

from rules.championship.terms import Cause
from rules.engine.race import Decision
from rules.formule_de.course import Spot
from rules.formule_de.handling import Fittings, Handling
from rules.messages import Message

PARTS = ("tires", "brakes", "fuel", "bodywork", "engine", "suspension")
TIRES, BRAKES, FUEL, BODYWORK, ENGINE, SUSPENSION = range(len(PARTS))
PART_LABELS = (
    Message("formule_de.part.tires", "Tires"),
    Message("formule_de.part.brakes", "Brakes"),
    Message("formule_de.part.fuel", "Fuel"),
    Message("formule_de.part.bodywork", "Bodywork"),
    Message("formule_de.part.engine", "Engine"),
    Message("formule_de.part.suspension", "Suspension"),
)
VITAL = {BODYWORK: Cause.BODYWORK, ENGINE: Cause.ENGINE, SUSPENSION: Cause.SUSPENSION}


class DecisionKind(StrEnum):
    FITTINGS = "fittings"
    DESIGN = "design"
    GEAR = "gear"
    MOVE = "move"
    DRAFT = "draft"
    COAST = "coast"
    PIT_STOP = "pit_stop"


_decision = cache(Decision)


@dataclass(slots=True, eq=False)
class Car:
    index: int
    name: str
    bay: Spot
    spot: Spot
    handling: Handling
    driver_points: int
    fittings: Fittings = field(default_factory=Fittings)
    started_with: Fittings = field(default_factory=Fittings)
    design: tuple[int, ...] = (1,) * len(PARTS)
    wear: list[int] = field(default_factory=lambda: [1] * len(PARTS))  # the points left in each part
    gear: int = 0  # 0 is at a standstill
    lap: int = 0  # 0 on the grid
    tires_fitted: int = 1  # the lap on which this set is new
    rank: tuple[int, ...] = ()  # the higher plays first
    running: bool = False
    pitting: bool = False  # in the pit lane, short of its pit
    coast: int = 0  # the spaces that a broken car moves next
    broke_in_turn: int = 0
    cause: Cause | None = None
    grid: int | None = None
    turns_taken: int = 0  # from the last start to the flag
    repairs_made: int = 0
    driver_points_spent: int = 0
    team_points_spent: int = 0
    # Made once, since they are asked for on every move.
    ask_gear: Decision = field(init=False)
    ask_move: Decision = field(init=False)

    def __post_init__(self) -> None:
        self.ask_gear, self.ask_move = self.ask(DecisionKind.GEAR), self.ask(DecisionKind.MOVE)

    def ask(self, kind: DecisionKind) -> Decision:
        return _decision(self.index, kind)
