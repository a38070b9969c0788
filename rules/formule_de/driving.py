"""One car's turn: the start, the move, drafting, and the checks that follow."""

from rules.championship.terms import Cause
from rules.formule_de import damage, pits
from rules.formule_de.board import DIE, FormuleBoard, Script
from rules.formule_de.car import BODYWORK, BRAKES, SUSPENSION, TIRES, Car, DecisionKind
from rules.formule_de.coasting import Coasting
from rules.formule_de.course import Landing
from rules.formule_de.events import Event
from rules.formule_de.move import COAST, DRAFT, PIT, RACE, Move, MoveCost
from rules.formule_de.shifting import skip_gears


class Driving:
    """Plays turns. `move` or `coasting` is what a driver is being asked about."""

    __slots__ = ("board", "coasting", "move", "trial_score", "trial_scores")
    move: Move
    coasting: Coasting | Move
    trial_score: int  # of the time trial under way

    def __init__(self, board: FormuleBoard) -> None:
        self.board = board
        self.trial_scores: dict[Car, int] = {}  # of those that are over

    def start(self, car: Car) -> Script[None]:
        board, figures = self.board, self.board.figures
        roll = yield DIE
        if roll <= figures.stall_on:
            board.note(Event.STALL, car)
        elif roll >= figures.great_start_on:
            board.note(Event.GREAT_START, car)
            board.moves += 1
            car.gear = 1
            yield from self._drive(car, figures.great_start_spaces)
        else:
            yield from self.turn(car)

    def turn(self, car: Car) -> Script[None]:
        """Declare a gear, roll, move. A car at a standstill has only 1st, unless it is in its pit."""
        board, spot = self.board, car.spot
        board.moves += 1
        gear = (yield car.ask_gear) if car.gear or spot is car.bay else 1
        if gear < car.gear - 1:
            skip_gears(board, car, gear)
            if car.cause:
                return
        car.gear = gear
        roll = yield DIE
        spaces = car.handling.gears[gear][roll]
        if car.pitting:
            yield from self._drive_to_pit(car, spaces)
            return
        if not spot.meets:
            board.course.tabulate([spot])
        length = car.handling.lengths[spot.meets[spaces]][spaces]
        longest = length.without_bonus if spot is car.bay else length.longest
        self.move = move = Move(board, car, spot, length.shortest, longest, RACE)
        step = yield car.ask_move
        if rest := self._carry_out(move, step):
            yield from rest
        if gear >= board.figures.engine_gear and not spot.space.in_pits:
            top_roll = roll >= board.figures.engine_trigger
            if car.fittings.rsj407c and board.corrections.rsj407c_always_checks:
                if step != PIT:  # or it was checked as it turned in
                    yield from damage.strain_engine(board, car)
            elif top_roll or car.fittings.rsj407c:
                yield from damage.engine_check(board, car)
            if top_roll:
                yield from damage.check_other_engines(board, car)
                yield from self._variable_weather()

    def vehicle_inertia(self, car: Car) -> Script[None]:
        """A broken car's turn. It pays for nothing, and is in the way until the end of its last one."""
        board, spaces = self.board, car.coast
        board.moves += 1
        any_lane = board.corrections.wrecks_take_any_lane
        self.coasting = Coasting(board, car) if any_lane else Move(board, car, car.spot, spaces, spaces, COAST)
        space, moved = yield car.ask(DecisionKind.COAST)
        board.note(Event.COAST, car, count=moved)
        driven, spot = self.coasting.driven(space, moved)
        if board.watcher:
            board.watcher.drove(car, driven)
        board.advance(car, spot)
        first_move, car.coast = spaces == car.gear, 0
        if car.lap > board.laps:
            board.finish(car)
        elif car.cause is Cause.ENGINE and (not first_move or (yield DIE) <= board.figures.coast_on):
            car.coast = spaces - 1

    def _drive(self, car: Car, spaces: int) -> Script[None]:
        """A move of a fixed length."""
        self.move = move = Move(self.board, car, car.spot, spaces, spaces, RACE)
        yield from self._carry_out(move, (yield car.ask_move)) or ()

    def _carry_out(self, move: Move, step: tuple[int, int] | str) -> Script[None] | None:
        """Makes the chosen move. Most need nothing more; for the others it returns the rest of the script."""
        if isinstance(step, str):
            return self._turn_into_pits(move) if step == PIT else damage.collision(self.board, move.car)
        space, spaces = step
        landing, board = move.destination(space, spaces), self.board
        stretch = board.course.circuit.between(move.start.space.progress, landing.space.progress + 1)
        if board.traffic.debris & stretch and move.debris(landing, spaces):
            return self._through_debris(move, landing, spaces)
        return self._land(move, landing, spaces)

    def _through_debris(self, move: Move, landing: Landing, spaces: int) -> Script[None]:
        if (yield from self._survives_debris(move, landing, spaces)):
            yield from self._land(move, landing, spaces) or ()

    def _land(self, move: Move, landing: Landing, spaces: int) -> Script[None] | None:
        board, car, space = self.board, move.car, landing.space
        lap, out = car.lap, None
        if landing.overshoot or not move.shortest <= spaces <= move.longest or move.kind is not RACE:
            out = self._pay(move, move.cost(landing, spaces), spaces)
        if board.watcher:
            self._show(move, landing, spaces)
        board.advance(car, landing.spot)
        if out:
            car.lap = lap  # it went off before the line
            self._crash(car, out)
        elif car.lap > board.laps:
            board.finish(car)
        elif board.traffic.cars & space.touching:
            return self._drafting(move, landing) if move.may_draft(landing, spaces) else damage.collision(board, car)
        return None

    def _arrive(self, move: Move, landing: Landing, spaces: int) -> None:
        self._show(move, landing, spaces)
        self.board.advance(move.car, landing.spot)

    def _show(self, move: Move, landing: Landing, spaces: int) -> None:
        if self.board.watcher:
            self.board.watcher.drove(move.car, [spot.space for spot in move.route(landing, spaces)])

    def _pay(self, move: Move, cost: MoveCost, spaces: int) -> Cause | None:
        board, car = self.board, move.car
        car.wear[BRAKES] -= cost.brakes
        car.wear[TIRES] = max(0, car.wear[TIRES] - cost.tires)
        if spaces > move.longest:
            car.driver_points -= 1
            car.driver_points_spent += 1
        if cost.spin:
            car.gear = 0
        if board.watcher:
            self._report(move, cost, spaces)
        return cost.out

    def _report(self, move: Move, cost: MoveCost, spaces: int) -> None:
        board, car = self.board, move.car
        if move.kind is DRAFT and (ahead := board.occupant[move.start.space.ahead.id]):
            board.note(Event.DRAFT, car, other=ahead.name)
        if spaces > move.longest:
            board.note(Event.DRIVER_POINT, car)
        if cost.spaces_blocked:
            board.note(Event.BLOCKED, car, count=cost.spaces_blocked)
        if cost.brakes:
            board.note(Event.BRAKE, car, count=cost.brakes)
        if cost.overshoot:
            board.note(Event.OVERSHOOT, car, corner=cost.overshoot, count=cost.overshoot.spaces, tires=cost.tires)
        if cost.spin:
            board.note(Event.SPIN, car)

    def _crash(self, car: Car, cause: Cause) -> None:
        """A blocked car that cannot stop runs into the one ahead."""
        board, space = self.board, car.spot.space
        board.eliminate(car, cause)
        in_the_way = (board.occupant[to.id] for to in (space.ahead, *space.diagonals))
        if cause is Cause.BLOCKED and (ahead := next(filter(None, in_the_way), None)) and not ahead.cause:
            board.note(Event.CONTACT, ahead, other=car.name)
            damage.lose(board, ahead, BODYWORK)

    def _survives_debris(self, move: Move, landing: Landing, spaces: int) -> Script[bool]:
        """A car that does not has stopped where its suspension broke. Debris beyond the flag does not count."""
        board, car = self.board, move.car
        crossed = move.debris(landing, spaces)
        if move.finishes(landing):
            crossed = sum(not move.finishes(piece) for piece, _ in self._debris_on_route(move, landing, spaces))
        fatal = yield from damage.debris_and_suspension(board, car, crossed)
        if fatal is not None:
            self._arrive(move, *self._debris_on_route(move, landing, spaces)[fatal])
            damage.lose(board, car, SUSPENSION)
        return fatal is None

    def _debris_on_route(self, move: Move, landing: Landing, spaces: int) -> list[tuple[Landing, int]]:
        route = enumerate(move.route(landing, spaces), start=1)
        return [(spot.landing, moved) for moved, spot in route if self.board.traffic.debris & spot.space.bit]

    def _drafting(self, last: Move, landing: Landing) -> Script[None]:
        """The driver may take it or `STAY`. Collisions are rolled for where the chain ends."""
        car, spaces = last.car, self.board.figures.draft_spaces
        self.move = move = Move(self.board, car, landing.onward, spaces, spaces, DRAFT)
        yield from self._carry_out(move, (yield car.ask(DecisionKind.DRAFT))) or ()

    def _turn_into_pits(self, move: Move) -> Script[None]:
        board, car = self.board, move.car
        entry, spaces = board.course.pit_entry, move.pit_distance()
        if (yield from self._survives_debris(move, entry, spaces)):
            self._arrive(move, entry, spaces)
            board.note(Event.PIT_ENTRY, car)
            at_speed = car.gear >= board.figures.engine_gear
            if car.fittings.rsj407c and at_speed and board.corrections.rsj407c_always_checks:
                yield from damage.strain_engine(board, car)
            if not car.cause:
                yield from self._drive_to_pit(car, move.longest - spaces)

    def _drive_to_pit(self, car: Car, spaces: int) -> Script[None]:
        pits.pit_lane(self.board, car, spaces)
        if not car.pitting and (at_once := (yield from pits.pit_stop(self.board, car))):
            yield from self._drive(car, at_once)

    def _variable_weather(self) -> Script[None]:
        board, weather = self.board, self.board.weather
        if not weather.settled:
            was_wet = weather.wet
            weather.change((yield DIE))
            if weather.wet != was_wet or weather.settled:
                board.note(Event.WEATHER_CHANGE, weather=weather)
                board.set_weather(weather)
