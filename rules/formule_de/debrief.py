"""What the dice and the decisions were worth to each car, by the solved tables.

Every move is weighed as if the car were alone. Pit stops, drafts and time trials are left out.
"""

from collections import defaultdict
from collections.abc import Container, Iterator
from typing import cast

from rules.championship.terms import Session
from rules.engine.live import CostlyChoice, Debrief
from rules.engine.race import Decision, SavedRace, Step
from rules.formule_de.bots.course_index import MOST_BRAKES, MOST_TIRES
from rules.formule_de.bots.plan import Plan
from rules.formule_de.bots.solved_tables import SolvedTables
from rules.formule_de.bots.solver import CRASH, MOVE
from rules.formule_de.bots.tables import PER_BRAKE, PER_GEAR, Lookahead
from rules.formule_de.car import BRAKES, TIRES, Car, DecisionKind
from rules.formule_de.course import Landing
from rules.formule_de.drawing import drawing_of
from rules.formule_de.handling import Compound
from rules.formule_de.move import Move
from rules.formule_de.race import FormuleRace
from rules.formule_de.shifting import gear_choices
from rules.messages import Message, Ordinal

MOST_AT_ONCE = 5  # moves: the tables price a crash at whole laps, which would drown everything else
_WORTH_TELLING = 0.05
_COSTLIEST = 3


def debrief(saved: SavedRace, by_others: Container[int]) -> dict[int, Debrief]:
    """Each car's debrief. The steps numbered in `by_others` were not its driver's choices, and cost them nothing."""
    race = FormuleRace(saved.setup, rules_version=saved.rules_version)
    board, tables = race.board, SolvedTables(race.board, (Compound.HARD, Compound.SOFT))
    dice: dict[int, float] = defaultdict(float)
    choices: dict[int, list[CostlyChoice]] = defaultdict(list)
    declared: set[int] = set()  # the cars whose next move follows a gear and a roll
    for index, step in enumerate(saved.steps):
        asked = race.pending
        if isinstance(asked, Decision) and board.session is Session.RACE:
            car = board.cars[asked.car]
            if car.running and not car.spot.space.in_pits and asked.kind in (DecisionKind.GEAR, DecisionKind.MOVE):
                judge = _Judge(Plan(tables, car, Lookahead.FLAG))
                if asked.kind == DecisionKind.GEAR:
                    weighed = [judge.gear(cast(int, step))]
                    declared.add(car.index)
                else:
                    dice[car.index] += judge.roll(race.driving.move) if car.index in declared else 0
                    weighed = list(judge.space(race.driving.move, step))
                if index not in by_others:
                    choices[car.index] += weighed
            if asked.kind != DecisionKind.GEAR:
                declared.discard(car.index)
        race.push(step)
    return {car.index: _summed(dice[car.index], choices[car.index]) for car in board.cars if car.grid}


def _summed(by_dice: float, choices: list[CostlyChoice]) -> Debrief:
    costly = sorted((each for each in choices if each.moves_lost >= _WORTH_TELLING), key=lambda each: -each.moves_lost)
    return Debrief(by_dice, sum(each.moves_lost for each in choices), costly[:_COSTLIEST])


def _moves(units: int) -> float:
    return max(-MOST_AT_ONCE, min(MOST_AT_ONCE, units / MOVE))


class _Judge:
    """Weighs one car's move by the table that the best bot would drive by."""

    def __init__(self, plan: Plan) -> None:
        self._table, self._index, self._board = plan.table, plan.tables.index, plan.tables.board
        self._car: Car = plan.car
        self._centres, self._lap = drawing_of(self._board.course).centres, max(1, plan.car.lap)

    def gear(self, chosen: int) -> CostlyChoice:
        """Skipping down is taken as free, so it is no yardstick for the other gears."""
        car, cell = self._car, self._cell(0)
        free = [gear for gear in gear_choices(self._board, car) if gear >= car.gear - 1]
        least, best = min((self._table.declare(car.spot, gear, cell), gear) for gear in free)
        what = Message(
            "debrief.gear",
            "Lap {lap}: {chosen} gear, where {best} was better.",
            lap=self._lap,
            chosen=Ordinal(chosen, "gear"),
            best=Ordinal(best, "gear"),
        )
        lost = max(0, _moves(self._table.declare(car.spot, chosen, cell) - least))
        return CostlyChoice(lost, what, self._centres[car.spot.space.id], None)

    def roll(self, move: Move) -> float:
        """The moves that this roll gains on an average one, at its best use."""
        most = min(self._car.wear[BRAKES], MOST_BRAKES, move.shortest - 1)
        lengths = range(move.shortest - most, move.longest + 1)
        best = min(
            self._value(move, landing, max(0, move.shortest - n)) for n in lengths for landing in move.start.clear[n]
        )
        expected = self._table.declare(move.start, self._car.gear, self._cell(0))
        if expected == best >= CRASH:  # no roll could have saved the car
            return 0
        return _moves(expected - MOVE - best)

    def space(self, move: Move, step: Step) -> Iterator[CostlyChoice]:
        """The loss against the best space that the traffic left open, without a Driver Point."""
        steps = [each for each in cast("list[tuple[int, int]]", move.choices()) if isinstance(each, tuple)]
        values = {
            each: self._value(move, move.destination(*each), move.cost(move.destination(*each), each[1]).brakes)
            for each in steps
        }
        if isinstance(step, tuple) and (plain := [each for each in steps if each[1] <= move.longest]):
            chosen, best = cast("tuple[int, int]", step), min(plain, key=values.__getitem__)
            what = Message("debrief.space", "Lap {lap}: another space was better for this roll.", lap=self._lap)
            lost = max(0, _moves(values[chosen] - values[best]))
            yield CostlyChoice(lost, what, self._centres[chosen[0]], self._centres[best[0]])

    def _cell(self, brakes_used: int) -> int:
        wear = self._car.wear
        return min(wear[BRAKES] - brakes_used, MOST_BRAKES) * PER_BRAKE + min(wear[TIRES], MOST_TIRES)

    def _value(self, move: Move, landing: Landing, brakes_used: int) -> int:
        values = self._table.landing[(self._car.gear - 1) * PER_GEAR + self._cell(brakes_used)]
        return values[self._index.slot(move.start, landing)]
