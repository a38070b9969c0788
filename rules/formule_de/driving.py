"""One car's turn: the start, the move, drafting, and the checks that follow."""

from typing import cast

from rules.championship.terms import Cause
from rules.engine.race import Decision, Script, Step
from rules.formule_de import damage, pits
from rules.formule_de.board import DIE, Board
from rules.formule_de.car import BODYWORK, BRAKES, SUSPENSION, TIRES, Ask, Car
from rules.formule_de.course import Landing
from rules.formule_de.events import Event
from rules.formule_de.move import FREE, PIT, STAY, Kind, Move, Toll
from rules.formule_de.shifting import skip_gears

_RACE = Kind.RACE  # looking up a member of an enum is slow, and this one is needed on every move


class Driving:
    """`move` is the move that a driver is being asked about."""

    __slots__ = ("board", "move")
    move: Move

    def __init__(self, board: Board) -> None:
        self.board = board

    def start(self, car: Car) -> Script[None]:
        board, figures = self.board, self.board.figures
        roll = yield from damage.d20()
        if roll <= figures.stall_on:
            board.note(Event.STALL, car)
        elif roll >= figures.great_start_on:
            board.note(Event.GREAT_START, car)
            board.moves += 1
            car.gear = 1
            yield from self._drive(car, figures.great_start_spaces, figures.great_start_spaces)
        else:
            yield from self.turn(car)

    def turn(self, car: Car) -> Script[None]:
        """Declare a gear, roll, move. A car at a standstill has only 1st, unless it is in its pit."""
        board, spot = self.board, car.spot
        board.moves += 1
        gear = cast(int, (yield car.ask_gear)) if car.gear or spot is car.bay else 1
        if gear < car.gear - 1:
            skip_gears(board, car, gear)
            if car.cause:
                return
        car.gear = gear
        roll = cast(int, (yield DIE))
        spaces = car.handling.gears[gear][roll]
        if car.pitting:
            yield from self._drive_to_pit(car, spaces)
            return
        shortest, longest, without_bonus = car.handling.lengths[spot.meets[spaces]][spaces]
        yield from self._drive(car, shortest, without_bonus if spot is car.bay else longest)
        if gear >= board.figures.engine_gear and not car.spot.space.in_pits:
            if roll >= board.figures.engine_trigger:
                yield from damage.engine_checks(board, car)
                yield from self._variable_weather()
            elif car.fittings.rsj407c:
                yield from damage.engine_check(board, car)

    def vehicle_inertia(self, car: Car) -> Script[None]:
        """A broken car rolls on. It pays for nothing, and is in the way until the end of its last turn."""
        board, spaces = self.board, car.coast
        board.moves += 1
        board.lift(car)
        self.move = move = Move(board, car, car.spot, spaces, spaces, Kind.COAST)
        landing, moved = self.chosen((yield car.ask(Ask.COAST)))
        board.note(Event.COAST, car, spaces=moved)
        self._arrive(move, landing, moved)
        first_move, car.coast = spaces == car.gear, 0
        if car.lap > board.laps:
            board.finish(car)
        elif car.cause is Cause.ENGINE and (not first_move or (yield from damage.d20()) <= board.figures.coast_on):
            car.coast = spaces - 1

    def chosen(self, step: Step) -> tuple[Landing, int]:
        space, spaces = cast("tuple[int, int]", step)
        landing = self.move.landing_on(space, spaces)
        assert landing is not None
        return landing, spaces

    def _drive(self, car: Car, shortest: int, longest: int) -> Script[None]:
        board = self.board
        move: Move | None = Move(board, car, car.spot, shortest, longest, _RACE)
        question: Decision = car.ask_move
        board.lift(car)
        while move:
            self.move = move
            step = yield question
            if step == STAY:
                board.place(car, car.spot)
                break
            landing, spaces = (board.course.pit_entry, move.pit_distance() or 0) if step == PIT else self.chosen(step)
            toll = (
                move.toll(landing, spaces) if landing.overshoot or spaces < shortest or move.kind is not _RACE else FREE
            )
            if move.debris(landing, spaces) and not (yield from self._cross_debris(move, landing, spaces)):
                return
            if step == PIT:
                self._arrive(move, landing, spaces)
                board.note(Event.PIT_ENTRY, car)
                yield from self._drive_to_pit(car, longest - spaces)
                return
            if not self._land(move, landing, spaces, toll):
                return
            if move := self._drafting(move, landing, spaces):
                question = car.ask(Ask.DRAFT)
                board.lift(car)
        occupant = board.occupant
        if others := [other for space in car.spot.space.touching if (other := occupant[space])]:
            yield from damage.collision(board, car, others)

    def _land(self, move: Move, landing: Landing, spaces: int, toll: Toll) -> bool:
        """Ends a move and pays for it. Says whether the car is still in the race."""
        board, car = self.board, move.car
        if spaces > move.longest:
            car.driver_points -= 1
            car.driver_points_spent += 1
            board.note(Event.DRIVER_POINT, car)
        if move.kind is not _RACE:
            ahead = board.occupant[move.start.space.ahead.id]
            board.note(Event.DRAFT, car, other=ahead and ahead.name)
        if toll is not FREE:
            self._pay(car, toll)
        lap = car.lap
        self._arrive(move, landing, spaces)
        if toll.out:
            car.lap = lap  # it went off before the line
            self._crash(car, toll.out)
        elif car.lap > board.laps:
            board.finish(car)
        return car.running

    def _arrive(self, move: Move, landing: Landing, spaces: int) -> None:
        if self.board.watcher:
            self.board.watcher.drove(move.car, [spot.space for spot in move.route(landing, spaces)])
        self.board.place(move.car, landing.spot)

    def _pay(self, car: Car, toll: Toll) -> None:
        board = self.board
        car.wear[BRAKES] -= toll.brakes
        car.wear[TIRES] = max(0, car.wear[TIRES] - toll.tires)
        if toll.spaces_blocked:
            board.note(Event.BLOCKED, car, spaces=toll.spaces_blocked)
        if toll.brakes:
            board.note(Event.BRAKE, car, brakes=toll.brakes)
        if toll.overshoot:
            board.note(Event.OVERSHOOT, car, corner=toll.overshoot, spaces=toll.overshoot.spaces, tires=toll.tires)
        if toll.spin:
            car.gear = 0
            board.note(Event.SPIN, car)

    def _crash(self, car: Car, cause: Cause) -> None:
        """A blocked car that cannot stop runs into the one ahead."""
        board, space = self.board, car.spot.space
        board.eliminate(car, cause)
        in_the_way = (board.occupant[to.id] for to in (space.ahead, *space.diagonals))
        if cause is Cause.BLOCKED and (ahead := next(filter(None, in_the_way), None)) and not ahead.cause:
            board.note(Event.CONTACT, ahead, other=car.name)
            damage.lose(board, ahead, BODYWORK)

    def _cross_debris(self, move: Move, landing: Landing, spaces: int) -> Script[bool]:
        """Says whether the car gets through. If not, it has stopped where its suspension broke."""
        board, car = self.board, move.car
        crossed = move.debris(landing, spaces)
        if move.finishes(landing):
            pieces = self._debris_on_route(move, landing, spaces)
            crossed = sum(not move.finishes(piece) for piece, _ in pieces)
        fatal = yield from damage.debris_and_suspension(board, car, crossed)
        if fatal is not None:
            self._arrive(move, *self._debris_on_route(move, landing, spaces)[fatal])
            damage.lose(board, car, SUSPENSION)
        return fatal is None

    def _debris_on_route(self, move: Move, landing: Landing, spaces: int) -> list[tuple[Landing, int]]:
        route = enumerate(move.route(landing, spaces), start=1)
        return [(spot.landing, moved) for moved, spot in route if self.board.traffic.has_debris(spot.space)]

    def _drafting(self, move: Move, landing: Landing, spaces: int) -> Move | None:
        """The move on offer to a car that has ended right behind another at speed, without braking."""
        board, car, space = self.board, move.car, landing.space
        ahead = board.occupant[space.ahead.id]
        if not ahead or ahead.cause or not board.figures.draft_gear <= ahead.gear <= car.gear:
            return None
        if spaces < move.shortest or landing.overshoot or space.in_pits:
            return None
        return Move(board, car, landing.onward, board.figures.draft_spaces, board.figures.draft_spaces, Kind.DRAFT)

    def _drive_to_pit(self, car: Car, spaces: int) -> Script[None]:
        pits.pit_lane(self.board, car, spaces)
        if not car.pitting and (at_once := (yield from pits.pit_stop(self.board, car))):
            yield from self._drive(car, at_once, at_once)

    def _variable_weather(self) -> Script[None]:
        board, weather = self.board, self.board.weather
        if not weather.settled:
            was_wet = weather.wet
            weather.change((yield from damage.d20()))
            if weather.wet != was_wet or weather.settled:
                board.note(Event.WEATHER_CHANGE, weather=weather)
                for car in board.cars:
                    board.refit(car)
