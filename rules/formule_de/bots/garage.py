"""Before the start: the tires, the wing, the engine and the design of the car."""

from functools import cached_property
from itertools import chain, cycle, islice, product
from math import inf
from operator import gt
from random import Random
from typing import NamedTuple

from rules.championship.terms import OptionalRule
from rules.formule_de.board import Board
from rules.formule_de.bots.notes import Notes
from rules.formule_de.bots.plan import PIT_STOP, SPARE_TIRES
from rules.formule_de.bots.solver import MOVE
from rules.formule_de.bots.tables import Sight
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


class Offer(NamedTuple):
    """What a bot may choose from, the plainest first."""

    dry_tires: tuple[Compound, ...]
    wings: tuple[bool, ...]
    engines: tuple[bool, ...]


def offer_for(options: frozenset[OptionalRule]) -> Offer:
    wings, engines = (
        (False, True) if rule in options else (False,)
        for rule in (OptionalRule.HIGH_WING, OptionalRule.EXPERIMENTAL_ENGINE)
    )
    return Offer((Compound.HARD, Compound.SOFT), wings, engines)


class Garage:
    """The solved times are worked out once for the whole field. Each bot then misjudges them by up to its `whim`."""

    def __init__(self, board: Board, offer: Offer) -> None:
        self.notes = Notes(board, offer.dry_tires)
        self._wings, self._engines = offer.wings, offer.engines

    def trial_fittings(self, whim: int, whims: Random) -> Fittings:
        tires, wing, engine = _misjudged(whim // 2, whims)
        times = self._trial_times

        def hoped(it: Fittings) -> float:
            return times[it] + tires * (it.compound is Compound.SOFT) + wing * it.high_wing + engine * it.rsj407c

        return min(times, key=hoped)

    def race_fittings(self, whim: int, whims: Random) -> Fittings:
        compound, wing, engine = map(gt, self._race_gains, _misjudged(whim, whims))
        return Fittings(self.notes.compounds()[-compound], self._wings[-wing], self._engines[-engine])

    @cached_property
    def _trial_times(self) -> dict[Fittings, int]:
        start = self.notes.board.course.trial_start
        on_offer = [Fittings(*choice) for choice in product(self.notes.compounds(), self._wings, self._engines)]
        return {fittings: self.notes.trial(fittings).from_rest(start, 0) for fittings in on_offer}

    @cached_property
    def _race_gains(self) -> list[float]:
        """What the other tires, the high wing and the RSJ407C each gain over a lap, against the plain car."""
        compounds = self.notes.compounds()
        plain = Fittings(compounds[0], self._wings[0], self._engines[0])
        others = [
            plain._replace(compound=compounds[-1]),
            plain._replace(high_wing=self._wings[-1]),
            plain._replace(rsj407c=self._engines[-1]),
        ]
        return [self._lap_time(plain) - self._lap_time(other) if other != plain else -inf for other in others]

    def _lap_time(self, fittings: Fittings) -> int:
        """Soft tires are changed every lap. Others may last, on a share of the tires for each lap."""
        board, table = self.notes.board, self.notes.race(fittings, 0, 1, Sight.FLAG)
        laps, tires = board.figures.laps, _USUAL_TIRES - SPARE_TIRES
        time = table.from_rest(board.course.trial_start, 4, tires) + PIT_STOP * (laps - 1) // laps
        if fittings.compound is not Compound.SOFT:
            time = min(time, table.from_rest(board.course.trial_start, 4, (tires + laps - 1) // laps))
        return time + _RSJ407C_WEAR * fittings.rsj407c


def _misjudged(whim: int, whims: Random) -> list[float]:
    """Tires, wing and engine. It draws three whatever is on offer, so that an option nobody takes changes no race."""
    return [whim * (2 * whims.random() - 1) for _ in Fittings._fields]


def design_car(board: Board, car: Car, tinkering: int, whims: Random) -> tuple[int, ...]:
    """Takes any Team Point on offer."""
    least = board.figures.least_points
    design = [least] * len(car.wear)
    priorities = chain((ENGINE, ENGINE) * car.fittings.rsj407c, cycle(_PRIORITIES))
    for part in islice(priorities, max(budgets(board, car)) - sum(design)):
        design[part] += 1
    for _ in range(tinkering):
        giver, taker = (int(whims.random() * len(design)) for _ in range(2))
        if design[giver] > least + 1:
            design[giver] -= 1
            design[taker] += 1
    return tuple(design)
