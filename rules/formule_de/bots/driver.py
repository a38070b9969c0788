"""A bot at the wheel."""

from collections.abc import Sequence
from random import Random
from typing import cast

from rules.championship.terms import Session
from rules.engine.race import Decision, Driver, Step, luck
from rules.formule_de.bots.garage import FittingsOnOffer, Garage, design_car
from rules.formule_de.bots.line import OUT, Pick, braking, cheapest, dipping, drafting, last_resort
from rules.formule_de.bots.plan import Plan
from rules.formule_de.bots.qualifier import Qualifier, qualifier_for
from rules.formule_de.bots.solver import CRASH, MOVE
from rules.formule_de.bots.style import STYLES
from rules.formule_de.bots.tables import FREE_SHIFTS, PER_ROW
from rules.formule_de.car import BRAKES, ENGINE, PARTS, TIRES, Car, DecisionKind
from rules.formule_de.figures import TOP_GEAR
from rules.formule_de.move import PIT, STAY, Move
from rules.formule_de.race import FormuleRace
from rules.formule_de.shifting import gear_refusal, skip_cost

_RACE = Session.RACE  # a member of an enum is slow to look up
_DRIVER_POINT = 3 * MOVE // 4  # what one must gain to be worth spending
_FUEL = MOVE // 2
_NO_MOVE = 2 * OUT
_SLIP_AT_MOST = 2 * MOVE
_QUICK_STOP = MOVE // 5
_LET_DOWN = MOVE // 3  # a move this much worse than hoped is worth a second look
_HELD_UP = 3 * MOVE // 2  # one this much worse is put down to traffic or debris, not to a low roll
_DESPERATE = 5 * MOVE  # and one this much worse is worth a full search


def bots_for(race: FormuleRace, seed: int, offers: Sequence[FittingsOnOffer]) -> list[Driver]:
    """A bot for each car, with that car's entry of `offers` to choose from."""
    garages = {offer: Garage(race.board, offer) for offer in set(offers)}
    return [Bot(race, garages[offer], car, seed).decide for car, offer in zip(race.board.cars, offers, strict=True)]


class Bot:
    """A driver that reads only the race as it stands. The plan that it keeps is one that it could make again."""

    def __init__(self, race: FormuleRace, garage: Garage, car: Car, seed: int) -> None:
        self._race, self._board, self._driving, self._car, self._seed = race, race.board, race.driving, car, seed
        self._garage, self._tables, self._index = garage, garage.tables, garage.tables.index
        self._style = STYLES[race.setup.entrants[car.index].skill]
        self._slips = self._style.slips
        self._plan: Plan | None = None

    def decide(self, decision: Decision) -> Step:
        car, racing = self._car, self._board.session is _RACE
        if decision is car.ask_move:
            return self._move() if racing else self._qualifier().move(self._driving.move)
        if decision is car.ask_gear:
            return self._gear() if racing else self._pick(self._qualifier().gears(car.spot, car.gear))
        match decision.kind:
            case DecisionKind.DRAFT:
                return self._draft()
            case DecisionKind.PIT_STOP:
                return self._pit_stop()
            case DecisionKind.FITTINGS:
                choose = self._garage.race_fittings if racing else self._garage.trial_fittings
                return choose(self._style.misjudgement, self._rng()).step
            case DecisionKind.DESIGN:
                return design_car(self._board, car, self._style.tinkering, self._rng())
        return self._coast()

    def _rng(self) -> Random:
        return Random(luck(self._race, self._seed))

    def _qualifier(self) -> Qualifier:
        return qualifier_for(self._tables.trial(self._car.fittings))

    def _current_plan(self) -> Plan:
        plan = self._plan
        if plan is None or not plan.holds():
            plan = self._plan = Plan(self._tables, self._car, self._style.lookahead)
        return plan

    def _gear(self) -> int:
        car = self._car
        if car.spot.space.in_pits and (car.pitting or car.spot is car.bay):
            return self._pit_gear()
        plan = self._current_plan()
        values = plan.table.declaring
        at = car.spot.row * PER_ROW + plan.in_row
        least = OUT
        for gear in FREE_SHIFTS[car.gear]:
            cost = values[at + gear] + plan.gear_prices[gear]
            if cost < least:
                least, best = cost, gear
        if 1 < best < car.gear and values[at + best - 1] + _FUEL < least:
            return self._pick(sorted([(least, best), *self._skips()]))
        if self._slips:
            return self._pick(self._free_shifts(plan))
        return best

    def _free_shifts(self, plan: Plan) -> list[tuple[int, int]]:
        spot, gears = self._car.spot, FREE_SHIFTS[self._car.gear]
        return sorted([(plan.table.declare(spot, gear, plan.cell) + plan.gear_prices[gear], gear) for gear in gears])

    def _pick(self, gears: list[tuple[int, int]]) -> int:
        """The first of these gears, each listed after its cost. A lesser driver sometimes slips to the next."""
        cost, gear = gears[0]
        if (
            self._slips
            and luck(self._race, self._seed) < self._slips
            and gears[1:]
            and gears[1][0] - cost < _SLIP_AT_MOST
        ):
            cost, gear = gears[1]
        return gear

    def _pit_gear(self) -> int:
        car, plan = self._car, self._current_plan()
        if car.pitting:
            return min(car.gear + 1, TOP_GEAR)
        gears = range(1, self._board.figures.pit_gear + 1)
        return min([(plan.table.declare(car.spot, gear, plan.cell), gear) for gear in gears])[1]

    def _skips(self) -> list[tuple[int, int]]:
        """Each gear that it may skip down to, after its cost."""
        board, car, plan, skips = self._board, self._car, self._current_plan(), []
        for gear in range(1, car.gear - 1):
            if gear_refusal(board, car, gear):
                continue
            fuel, brakes, engine = skip_cost(board, car, gear)
            if engine < car.wear[ENGINE]:
                brakes_at, short = plan.brakes[car.wear[BRAKES] - brakes]
                price = fuel * _FUEL + short + engine * plan.loss[car.wear[ENGINE]]
                skips.append(
                    (plan.table.declare(car.spot, gear, brakes_at + plan.tires[car.wear[TIRES]][0]) + price, gear)
                )
        return skips

    def _move(self) -> Step:
        move, plan, gear = self._driving.move, self._current_plan(), self._car.gear
        start = move.start
        options = self._index.options_for(start, move.shortest, move.longest, plan.landing_values[gear - 1])
        best = cheapest(plan, move, options, plan.cell, plan.short, (_NO_MOVE, start.landing, 0))
        # The moves left after this one, as it stood before the roll.
        hoped = plan.table.declaring[start.row * PER_ROW + plan.in_row + gear] + plan.gear_prices[gear] - MOVE
        if best[0] > hoped + plan.short + _LET_DOWN:
            best = self._second_look(plan, move, best, hoped + plan.short)
        if start.to_pits and self._should_pit(plan, move, best[0]):
            return PIT
        return best[1].space.id, best[2]

    def _second_look(self, plan: Plan, move: Move, best: Pick, hoped: int) -> Pick:
        """A better pick: by a Driver Point short of a corner, else by the brakes, else by any legal move."""
        start = move.start
        cost, landing, spaces = best
        fell_short = spaces and not landing.overshoot and not landing.space.in_corner
        if fell_short and self._car.driver_points and cost > hoped + 2 * _DRIVER_POINT // 3:
            further = self._index.options_for(start, move.longest + 1, move.longest + 1)
            best = cheapest(plan, move, further, plan.cell, plan.short + _DRIVER_POINT, best)
        if not start.space.in_pits and (not fell_short or best[0] > hoped + _HELD_UP):
            best = braking(plan, move, best, hoped)
            if 0 < best[2] < move.shortest and not move.allows(best[1], best[2]):  # being blocked is not braking
                best = _NO_MOVE, start.landing, 0
        if best[0] < hoped + _DESPERATE and best[0] < OUT:
            return best
        dipped = dipping(plan, move, best)
        return dipped if dipped is not best and dipped[0] < hoped + CRASH // 2 else last_resort(plan, move, best)

    def _should_pit(self, plan: Plan, move: Move, staying_out: int) -> bool:
        if move.start.to_pits[0] > move.longest or not move.pits_open():
            return False
        door = self._car.bay.space.behind.id - self._board.course.circuit.pit_lane[0].id
        on_the_way = 0 if move.longest >= move.start.to_pits[0] + door else MOVE
        stopping = plan.from_pit()[0] + on_the_way - max(plan.repairs()[1], _QUICK_STOP)
        return stopping < staying_out - plan.short and move.pit_distance() > 0

    def _pit_stop(self) -> Step:
        plan = self._current_plan()
        parts, worth = plan.repairs()
        return plan.from_pit()[1].value, *(PARTS[part] for part in sorted(parts) if worth > 2 * _QUICK_STOP)

    def _draft(self) -> Step:
        _, landing, spaces = drafting(self._current_plan(), self._driving.move)
        return (landing.space.id, spaces) if spaces else STAY

    def _coast(self) -> Step:
        """The choice furthest on, in the hope of reaching the flag."""
        circuit, start = self._board.course.circuit, self._car.spot.space.progress
        choices = cast("list[tuple[int, int]]", self._driving.coasting.choices())
        return max(choices, key=lambda choice: (circuit.spaces[choice[0]].progress - start) % circuit.lap_progress)
