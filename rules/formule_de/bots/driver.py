"""A bot at the wheel."""

from collections.abc import Sequence
from random import Random

from rules.championship.terms import Session
from rules.engine.race import Decision, Driver, Step
from rules.formule_de.bots.garage import Garage, Offer, design_car
from rules.formule_de.bots.line import OUT, Pick, braking, cheapest, dipping, drafting, last_resort
from rules.formule_de.bots.plan import Plan
from rules.formule_de.bots.qualifier import Qualifier, qualifier_for
from rules.formule_de.bots.solver import CRASH, MOVE
from rules.formule_de.bots.style import STYLES
from rules.formule_de.bots.tables import FREE_SHIFTS, PER_ROW
from rules.formule_de.car import BRAKES, ENGINE, PARTS, TIRES, Ask, Car
from rules.formule_de.figures import TOP_GEAR
from rules.formule_de.move import PIT, STAY, Move
from rules.formule_de.race import FormuleRace
from rules.formule_de.shifting import gear_refusal, skip_cost
from rules.formule_de.traffic import BLOCKED

_DRIVER_POINT = 3 * MOVE // 4  # what one must gain to be worth spending
_FUEL = MOVE // 2
_NO_MOVE = 2 * OUT
_SLIP_AT_MOST = 2 * MOVE
_QUICK_STOP = MOVE // 5
_LET_DOWN = MOVE // 3  # a move this much worse than hoped is worth a second look
_HELD_UP = 3 * MOVE // 2  # one this much worse is put down to traffic or debris, not to a low roll
_DESPERATE = 5 * MOVE  # and one this much worse is worth a full search


def bots_for(race: FormuleRace, seed: int, offers: Sequence[Offer]) -> list[Driver]:
    """`offers` has one for each car."""
    garages, whims = {offer: Garage(race.board, offer) for offer in set(offers)}, Random(f"whims {seed}")
    return [Bot(race, garages[offer], car, whims).decide for car, offer in zip(race.board.cars, offers, strict=True)]


class Bot:
    def __init__(self, race: FormuleRace, garage: Garage, car: Car, whims: Random) -> None:
        self._board, self._driving, self._car, self._whims = race.board, race.driving, car, whims
        self._garage, self._notes, self._lattice = garage, garage.notes, garage.notes.lattice
        self._style = STYLES[race.setup.entrants[car.index].skill]
        self._slips = self._style.slips
        self._trial: Qualifier | None = None
        self._plan: Plan | None = None
        self._ready: Plan | None = None  # the plan, if it was brought up to date for this very move
        self._hoped = 0  # the moves left after this one, as it stood before the roll

    def decide(self, decision: Decision) -> Step:
        if decision is self._car.ask_move:
            return self._trial.move(self._driving.move) if self._trial else self._move()
        if decision is self._car.ask_gear:
            return self._pick(self._trial.gears(self._car.spot, self._car.gear)) if self._trial else self._gear()
        match decision.kind:
            case Ask.DRAFT:
                return self._draft()
            case Ask.PIT_STOP:
                return self._pit_stop()
            case Ask.FITTINGS:
                return self._fittings()
            case Ask.DESIGN:
                return design_car(self._board, self._car, self._style.tinkering, self._whims)
        return self._coast()

    def _fittings(self) -> Step:
        self._trial = None
        if self._board.session is Session.RACE:
            return self._garage.race_fittings(self._style.whim, self._whims).step
        fittings = self._garage.trial_fittings(self._style.whim, self._whims)
        self._trial = qualifier_for(self._notes.trial(fittings))
        return fittings.step

    def _current_plan(self) -> Plan:
        car, plan = self._car, self._plan
        if plan is None or plan.lap != car.lap or plan.handling is not car.handling:
            plan = self._plan = Plan(self._notes, car, self._style.sight)
        elif plan.in_lap and plan.on_home_stretch():
            plan.stay_out()  # the pit entry may be blocked, and the stop is weighed afresh there
        elif plan.wear != car.wear:
            plan.price()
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
        self._hoped, self._ready = least - MOVE, plan
        return best

    def _free_shifts(self, plan: Plan) -> list[tuple[int, int]]:
        spot, gears = self._car.spot, FREE_SHIFTS[self._car.gear]
        return sorted([(plan.table.declare(spot, gear, plan.cell) + plan.gear_prices[gear], gear) for gear in gears])

    def _pick(self, gears: list[tuple[int, int]]) -> int:
        """From gears after their costs, the best first. A lesser driver sometimes slips to the next."""
        cost, gear = gears[0]
        if self._slips and self._whims.random() < self._slips and gears[1:] and gears[1][0] - cost < _SLIP_AT_MOST:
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
        move, plan, self._ready = self._driving.move, self._ready or self._take_stock(), None
        start = move.start
        menu = self._lattice.menu(start, move.shortest, move.longest, plan.landing_values[self._car.gear - 1])
        best = cheapest(plan, move, menu, plan.cell, plan.short, (_NO_MOVE, start.landing, 0))
        if best[0] > self._hoped + plan.short + _LET_DOWN:
            best = self._second_look(plan, move, best)
        if start.to_pits and self._should_pit(plan, move, best[0]):
            return PIT
        return best[1].space.id, best[2]

    def _take_stock(self) -> Plan:
        """For a move that `_gear` has not prepared, such as one off the grid, after a spin or out of a pit."""
        car, plan = self._car, self._current_plan()
        self._hoped = plan.table.declare(car.spot, car.gear, plan.cell) - MOVE
        return plan

    def _second_look(self, plan: Plan, move: Move, best: Pick) -> Pick:
        """Short of a corner it tries a Driver Point, and otherwise the brakes. If those fail, it tries anything."""
        start, hoped = move.start, self._hoped + plan.short
        cost, landing, spaces = best
        fell_short = spaces and not landing.overshoot and not landing.space.in_corner
        if fell_short and self._car.driver_points and cost > hoped + 2 * _DRIVER_POINT // 3:
            further = self._lattice.menu(start, move.longest + 1, move.longest + 1)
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
        self._plan = None
        return plan.from_pit()[1].value, *(PARTS[part] for part in sorted(parts) if worth > 2 * _QUICK_STOP)

    def _draft(self) -> Step:
        _, landing, spaces = drafting(self._current_plan(), self._driving.move)
        return (landing.space.id, spaces) if spaces else STAY

    def _coast(self) -> Step:
        """As far as it can, in the hope of reaching the flag."""
        move = self._driving.move
        spaces, lap = move.open_spaces(), self._board.course.circuit.lap_progress
        open_landings = [landing for landing in move.landings(spaces) if move.debris(landing, spaces) < BLOCKED]
        furthest = max(open_landings, key=lambda landing: (landing.space.progress - move.start.space.progress) % lap)
        return furthest.space.id, spaces
