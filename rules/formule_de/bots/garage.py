"""Before the start: the tires, the wing, the engine and the design of the car."""

from functools import cached_property
from itertools import chain, cycle, islice, product
from math import inf
from operator import gt
from random import Random
from typing import NamedTuple

from rules.championship.terms import OptionalRule
from rules.formule_de.board import FormuleBoard
from rules.formule_de.bots.plan import PIT_STOP, SPARE_TIRES
from rules.formule_de.bots.solved_tables import SolvedTables
from rules.formule_de.bots.solver import MOVE
from rules.formule_de.bots.tables import Lookahead
from rules.formule_de.car import BODYWORK, BRAKES, ENGINE, SUSPENSION, TIRES, Car
from rules.formule_de.design import budgets
from rules.formule_de.handling import Compound, Fittings

# Where each point above the minimum goes, most needed first.
_PRIORITIES = (
    BODYWORK, TIRES, SUSPENSION, ENGINE, BRAKES, TIRES, BODYWORK, BRAKES, SUSPENSION, TIRES, BODYWORK, ENGINE, TIRES,
    BRAKES, TIRES,
)  # fmt: skip
_RSJ407C_WEAR = MOVE // 4  # what its engine checks cost over a lap
_USUAL_TIRES = 5


class FittingsOnOffer(NamedTuple):
    """What a bot may choose from, the plainest first."""

    dry_tires: tuple[Compound, ...]
    wings: tuple[bool, ...]
    engines: tuple[bool, ...]


def offer_for(options: frozenset[OptionalRule]) -> FittingsOnOffer:
    wings, engines = (
        (False, True) if rule in options else (False,)
        for rule in (OptionalRule.HIGH_WING, OptionalRule.EXPERIMENTAL_ENGINE)
    )
    return FittingsOnOffer((Compound.HARD, Compound.SOFT), wings, engines)


class Garage:
    """The choice of fittings. Times are solved once for the whole field, and each bot then misjudges them."""

    def __init__(self, board: FormuleBoard, offer: FittingsOnOffer) -> None:
        self.tables = SolvedTables(board, offer.dry_tires)
        self._wings, self._engines = offer.wings, offer.engines

    def trial_fittings(self, misjudgement: int, rng: Random) -> Fittings:
        tires, wing, engine = _misjudged(misjudgement // 2, rng)
        times = self._trial_times

        def hoped(it: Fittings) -> float:
            return times[it] + tires * (it.compound is Compound.SOFT) + wing * it.high_wing + engine * it.rsj407c

        return min(times, key=hoped)

    def race_fittings(self, misjudgement: int, rng: Random) -> Fittings:
        compound, wing, engine = map(gt, self._race_gains, _misjudged(misjudgement, rng))
        return Fittings(self.tables.compounds()[-compound], self._wings[-wing], self._engines[-engine])

    @cached_property
    def _trial_times(self) -> dict[Fittings, int]:
        start = self.tables.board.course.trial_start
        on_offer = [Fittings(*choice) for choice in product(self.tables.compounds(), self._wings, self._engines)]
        return {fittings: self.tables.trial(fittings).from_rest(start, 0) for fittings in on_offer}

    @cached_property
    def _race_gains(self) -> list[float]:
        """What the other tires, the high wing and the RSJ407C each gain over a lap, against the plain car."""
        compounds = self.tables.compounds()
        plain = Fittings(compounds[0], self._wings[0], self._engines[0])
        others = [
            plain._replace(compound=compounds[-1]),
            plain._replace(high_wing=self._wings[-1]),
            plain._replace(rsj407c=self._engines[-1]),
        ]
        return [self._lap_time(plain) - self._lap_time(other) if other != plain else -inf for other in others]

    def _lap_time(self, fittings: Fittings) -> int:
        """A lap's moves. Soft tires are changed every lap; others may last, on a share of the tires for each lap."""
        board, table = self.tables.board, self.tables.race(fittings, 0, 1, Lookahead.FLAG)
        laps, tires = board.figures.laps, _USUAL_TIRES - SPARE_TIRES
        time = table.from_rest(board.course.trial_start, 4, tires) + PIT_STOP * (laps - 1) // laps
        if fittings.compound is not Compound.SOFT:
            time = min(time, table.from_rest(board.course.trial_start, 4, (tires + laps - 1) // laps))
        return time + _RSJ407C_WEAR * fittings.rsj407c


def _misjudged(misjudgement: int, rng: Random) -> list[float]:
    """Errors for tires, wing and engine: always three, so that an option nobody takes changes no race."""
    return [misjudgement * (2 * rng.random() - 1) for _ in Fittings._fields]


def design_car(board: FormuleBoard, car: Car, tinkering: int, rng: Random) -> tuple[int, ...]:
    """A design that takes any Team Point on offer."""
    least = board.figures.least_points
    design = [least] * len(car.wear)
    priorities = chain((ENGINE, ENGINE) * car.fittings.rsj407c, cycle(_PRIORITIES))
    for part in islice(priorities, max(budgets(board, car)) - sum(design)):
        design[part] += 1
    for _ in range(tinkering):
        giver, taker = (int(rng.random() * len(design)) for _ in range(2))
        if design[giver] > least + 1:
            design[giver] -= 1
            design[taker] += 1
    return tuple(design)
