"""A bot at the wheel."""

from random import Random

from rules.championship.terms import Session
from rules.engine.race import Decision, Step
from rules.formule_de.bots import garage
from rules.formule_de.bots.line import OUT, Option, cheapest, rate
from rules.formule_de.bots.plan import Plan
from rules.formule_de.bots.solver import MOVE, VOID_LAP
from rules.formule_de.bots.style import STYLES
from rules.formule_de.bots.tables import PER_GEAR, PER_ROW, Table
from rules.formule_de.car import BRAKES, ENGINE, FUEL, PARTS, TIRES, Ask, Car
from rules.formule_de.figures import TOP_GEAR
from rules.formule_de.move import PIT, STAY, Move
from rules.formule_de.race import FormuleRace
from rules.formule_de.shifting import gear_choices, skip_cost
from rules.formule_de.time_trial import voids_lap
from rules.formule_de.traffic import BLOCKED

_FREE_SHIFTS = [range(max(1, gear - 1), min(TOP_GEAR, gear + 1) + 1) for gear in range(TOP_GEAR + 1)]
_DRIVER_POINT = 3 * MOVE // 4  # what one must gain to be worth spending
_FUEL = MOVE // 2
_SLIP_AT_MOST = 2 * MOVE
_QUICK_STOP = MOVE // 5
_OTHERS_SET_OFF = 30  # in a hundred moves in a top gear, how many meet a check set off by another car


class Bot:
    def __init__(self, race: FormuleRace, car: Car, whims: Random) -> None:
        self._board, self._driving, self._car, self._whims = race.board, race.driving, car, whims
        self._style = STYLES[race.setup.entrants[car.index].skill]
        self._trial: Table | None = None
        self._plan: Plan | None = None
        self._expected = 0  # the moves left after this one, as it stood before the roll
        self._vitals: list[int] = []
        self._contact = self._debris = self._engine = 0
        self._last_corner = race.board.course.circuit.corner_starts[-1]

    def decide(self, decision: Decision) -> Step:
        car = self._car
        if decision is car.ask_move:
            return self._trial_move(self._trial) if self._trial else self._move()
        if decision is car.ask_gear:
            return self._trial_gear(self._trial) if self._trial else self._gear()
        match decision.kind:
            case Ask.FITTINGS:
                return self._fittings()
            case Ask.DESIGN:
                return garage.design_car(self._board, car, self._style.tinkering, self._whims)
            case Ask.DRAFT:
                return self._draft()
            case Ask.PIT_STOP:
                return self._pit_stop()
        return self._coast()

    def _fittings(self) -> Step:
        board, self._trial = self._board, None
        if board.session is Session.RACE:
            return garage.race_fittings(board, self._style.whim, self._whims).step
        fittings = garage.trial_fittings(board, self._style.whim, self._whims)
        self._trial = garage.trial_table(board, fittings)
        return fittings.step

    def _pick(self, gears: list[tuple[int, int]]) -> int:
        """From (cost, gear) pairs."""
        gears.sort()
        cost, gear = gears[0]
        slips = self._style.slips
        if slips and self._whims.random() < slips and gears[1:] and gears[1][0] - cost < _SLIP_AT_MOST:
            cost, gear = gears[1]
        self._expected = cost - MOVE
        return gear

    def _trial_gear(self, table: Table) -> int:
        row = self._car.spot.row * (TOP_GEAR + 1)
        return self._pick([(table.declaring[row + gear], gear) for gear in _FREE_SHIFTS[self._car.gear]])

    def _trial_move(self, table: Table) -> Step:
        move, car = self._driving.move, self._car
        best, step = OUT, (0, 0)
        for spaces in range(move.shortest, move.longest + 1):
            for landing in move.start.clear[spaces]:
                cost = 0 if move.finishes(landing) else table.arriving[landing.spot.row * (TOP_GEAR + 1) + car.gear]
                if overshoot := landing.overshoot:
                    penalty = overshoot.spaces * car.handling.grip.multiplier * MOVE
                    cost += VOID_LAP if voids_lap(self._board, overshoot) else penalty
                if cost < best:
                    best, step = cost, (landing.space.id, spaces)
        return step

    def _current_plan(self) -> Plan:
        """A planned stop is weighed afresh once the last corner is dealt with."""
        car, plan = self._car, self._plan
        if (
            plan is None
            or plan.lap != car.lap
            or plan.handling is not car.handling
            or plan.restarts != self._board.restarts
            or (plan.in_lap and self._on_home_stretch())
        ):
            plan = self._plan = Plan(self._board, car, self._style.sight, may_stop=not self._on_home_stretch())
            self._vitals = []
        if self._vitals != car.wear:
            self._vitals = car.wear[:]
            self._contact, self._debris, check = plan.risks()
            self._engine = check * self._checks_in_a_hundred() // 100
        return plan

    def _checks_in_a_hundred(self) -> int:
        board = self._board
        others = _OTHERS_SET_OFF * (len(board.cars) - len(board.retired) - len(board.finished) - 1) // 9
        if self._car.fittings.rsj407c:
            return 100 + others * board.figures.rsj407c_checks
        return 5 * (21 - board.figures.engine_trigger) + others

    def _on_home_stretch(self) -> bool:
        spot = self._car.spot
        past_entry = spot.space.progress * self._board.course.circuit.length >= (
            self._last_corner * self._board.course.circuit.lap_progress
        )
        return past_entry and (not spot.space.corner or not spot.owed)

    def _gear(self) -> int:
        board, car, plan = self._board, self._car, self._current_plan()
        if car.pitting:
            return min(car.gear + 1, TOP_GEAR)
        wear, values = car.wear, plan.here.declaring
        row = car.spot.row * PER_ROW + plan.tires[wear[TIRES]][0]
        at = row + plan.brakes[wear[BRAKES]][0]
        engine, engine_gear = self._engine, board.figures.engine_gear
        free = gear_choices(board, car) if car.spot is car.bay else _FREE_SHIFTS[car.gear]
        gears = [(values[at + gear * PER_GEAR] + (engine if gear >= engine_gear else 0), gear) for gear in free]
        if car.gear > 2 and wear[FUEL] and values[at + (car.gear - 2) * PER_GEAR] + _FUEL < gears[0][0]:
            gears += self._skips(plan, row)
        return self._pick(gears)

    def _skips(self, plan: Plan, row: int) -> list[tuple[int, int]]:
        board, car, skips = self._board, self._car, []
        for gear in gear_choices(board, car):
            fuel, brakes, engine = skip_cost(board, car, gear)
            if gear < car.gear - 1 and engine < car.wear[ENGINE]:
                brakes_at, short = plan.brakes[car.wear[BRAKES] - brakes]
                price = fuel * _FUEL + short + engine * plan.loss(ENGINE)
                skips.append((plan.here.declaring[row + gear * PER_GEAR + brakes_at] + price, gear))
        return skips

    def _move(self) -> Step:
        move, plan = self._driving.move, self._current_plan()
        start, longest = move.start, move.longest
        options = rate(plan, move, start.clear[longest], longest)
        for spaces in range(move.shortest, longest):
            options += rate(plan, move, start.clear[spaces], spaces)
        best = self._cheapest(move, options, (OUT, start.landing, 0))
        if best[0] > self._expected:
            best = self._rescue(plan, move, best)
        if start.to_pits and self._should_pit(plan, move, best[0]):
            return PIT
        return move.choices()[-1] if best[0] >= OUT else (best[1].space.id, best[2])

    def _cheapest(self, move: Move, options: list[Option], best: Option) -> Option:
        return cheapest(move, options, best, self._contact, self._debris, self._style.reads_traffic)

    def _rescue(self, plan: Plan, move: Move, best: Option) -> Option:
        """The roll has turned out worse than hoped: tries brakes, a way round the traffic, and a Driver Point."""
        options: list[Option] = []
        start = move.start
        for spaces in move.lengths():
            if spaces > move.longest:
                rated = rate(plan, move, start.clear[spaces], spaces)
                options += [(cost + _DRIVER_POINT, landing, spaces) for cost, landing, _ in rated]
            elif spaces >= move.shortest:
                if best[0] > self._expected + MOVE // 2:
                    options += rate(plan, move, start.reach[spaces], spaces)
            else:
                toll = move.toll(start.landing, spaces)
                if not toll.out:
                    options += rate(plan, move, start.clear[spaces], spaces, toll.brakes, toll.tires)
        return self._cheapest(move, options, best)

    def _should_pit(self, plan: Plan, move: Move, staying_out: int) -> bool:
        if (to_entry := move.pit_distance()) is None:
            return False
        car, lane = self._car, self._board.course.circuit.pit_lane
        on_the_way = 0 if move.longest >= to_entry + lane.index(car.bay.space.behind) else MOVE
        gain = max(plan.repairs()[1], _QUICK_STOP)
        return plan.from_pit()[1] + on_the_way - gain < staying_out

    def _pit_stop(self) -> Step:
        plan = self._current_plan()
        parts, worth = plan.repairs()
        self._plan = None
        return plan.from_pit()[0].value, *(PARTS[part] for part in parts if worth > 2 * _QUICK_STOP)

    def _draft(self) -> Step:
        move, plan, car = self._driving.move, self._current_plan(), self._car
        here = move.start.landing
        staying = rate(plan, move, (here,), 0)[0][0]
        staying += self._contact * sum(bool(self._board.occupant[space]) for space in here.space.touching)
        options = []
        for spaces in move.lengths():
            for landing in move.landings(spaces):
                if (brakes := move.toll(landing, spaces).brakes) <= car.wear[BRAKES]:
                    options += rate(plan, move, (landing,), spaces, brakes)
        _, landing, spaces = self._cheapest(move, options, (staying, here, 0))
        return (landing.space.id, spaces) if spaces else STAY

    def _coast(self) -> Step:
        """As far as it can, in the hope of reaching the flag."""
        move = self._driving.move
        spaces, lap = move.open_spaces(), self._board.course.circuit.lap_progress
        open_landings = [landing for landing in move.landings(spaces) if move.debris(landing, spaces) < BLOCKED]
        furthest = max(open_landings, key=lambda landing: (landing.space.progress - move.start.space.progress) % lap)
        return furthest.space.id, spaces
