"""A Race Step by Step. F-3 is F-1 without the control panel, the weather, new starts and the pits."""

from collections.abc import Sequence
from typing import cast

from rules.championship.grids import behind_the_rest, drawn_slots
from rules.championship.terms import Game, Status
from rules.cockpit.board import read_board
from rules.cockpit.car import Car, EventKind, State
from rules.cockpit.corrections import CORRECTIONS, RULES_VERSION
from rules.cockpit.figures import read_table
from rules.cockpit.flying_lap import FLYING_MOVE, PLACE, POINT, FlyingLap
from rules.cockpit.hexmap import GRID
from rules.cockpit.movement import NEUTRAL, Controls, Departure, Move
from rules.cockpit.panel import TYRE_TYPES
from rules.cockpit.qualifying import Lap, Qualified, rank
from rules.cockpit.track import Track
from rules.cockpit.weather import throw
from rules.engine.race import Decision, Race, Script, Step
from rules.engine.weekend import Classified, Outcome, Setup, check_setup
from rules.errors import IllegalError
from rules.messages import Message

MAX_CARS = len(GRID)
MOVE, REJOIN, TYRE_CHOICE, PIT_WORK = "move", "rejoin", "tyres", "pit"
LEAVE = "leave"
WAIT = "wait"

_REFUSALS = {
    PLACE: Message(
        "cockpit.not_on_run_up", "A session starts on a square between the qualifying line and the finish line."
    ),
    POINT: Message("cockpit.not_a_heading", "A heading is a number from 0 to 5."),
    REJOIN: Message(
        "cockpit.not_a_way_back",
        "A car leaves the gravel onto a free square next to the one it left, and waits only if there is none.",
    ),
    TYRE_CHOICE: Message("cockpit.not_tyres", "The tyres are slick or biscoito."),
    PIT_WORK: Message(
        "cockpit.not_a_job", "The mechanics cannot do that: the part is sound, beyond repair, or not on the panel."
    ),
}


class CockpitRace(Race):
    def __init__(self, setup: Setup, rules_version: int = RULES_VERSION) -> None:
        _check(setup)
        corrections = CORRECTIONS[rules_version]
        overrides = setup.overrides
        if setup.game is Game.COCKPIT_F1 and not corrections.drops_to_limit:
            overrides = {"move.limit_drop": "1", **overrides}
        self.board = read_board(setup.track)
        self.table = read_table(overrides, f1=setup.game is Game.COCKPIT_F1)
        self.track = Track(self.board, self.table, corrections)
        self.cars = [Car(index, self.table) for index in range(len(setup.entrants))]
        self.grid: list[Car] = []
        self.session: FlyingLap | None = None
        self.flying_laps: dict[int, list[Lap]] = {car.index: [] for car in self.cars}
        self.qualified: list[Qualified[int]] = []
        self.turn = 0
        self.moves = 0
        super().__init__(setup, rules_version)

    def script(self) -> Script[None]:
        yield from self._starting_grid()
        self.track.running = self.grid.copy()
        self.track.line_up()
        if self.table.f1:
            yield from self.track.weather.forecast()
            for car in self.grid:
                car.panel.tyre_type = cast(str, (yield Decision(car.index, TYRE_CHOICE)))
            yield from self._weather_routine(self.grid[0])
        yield from self._race()

    def _starting_grid(self) -> Script[None]:
        order = self.setup.grid
        if order is None and self.setup.qualifying:
            self.qualified = yield from self._qualifying_sessions()
            order = tuple(place.driver for place in self.qualified)
        slots = (yield from self._draw_slots()) if order is None else {car: slot for slot, car in enumerate(order, 1)}
        if self.setup.grid is None:
            slots = behind_the_rest(slots, {car: each.sent_back for car, each in enumerate(self.setup.entrants)})
        self.grid = sorted(self.cars, key=lambda car: slots[car.index])
        for car in self.grid:
            car.slot = slots[car.index] - 1

    def _draw_slots(self) -> Script[dict[int, int]]:
        thrown: list[tuple[int, int]] = []
        for car in self.cars:
            while car.index not in drawn_slots(thrown):
                thrown.append((car.index, (yield from throw())))
        return drawn_slots(thrown)

    def _qualifying_sessions(self) -> Script[list[Qualified[int]]]:
        laps = self.flying_laps
        for index in list(laps) * self.table.sessions:
            self.session = session = FlyingLap(self.board, self.table, self.track.corrections, index)
            laps[index].append((yield from session.script()))
            self.moves += session.turns
        self.session = None
        ranking = rank(laps)
        try:
            next(ranking)
            while True:
                ranking.send((yield from throw()))
        except StopIteration as done:
            return cast(list[Qualified[int]], done.value)

    def _race(self) -> Script[None]:
        track, weather, racing = self.track, self.track.weather, State.RACING
        asked = [Decision(car.index, MOVE) for car in self.cars]
        # Enough turns to go round in 1st gear three times over. It ends only a race that nobody is trying to finish.
        last_turn = 3 * self.table.laps * self.board.length
        while track.running and self.turn < last_turn:
            self.turn += 1
            home = len(track.finished)
            for car in track.running.copy():
                if car.state is racing or (yield from self._stationary_turn(car)):
                    track.drive(car, cast(Move, (yield asked[car.index])))
                    self.moves += 1
                if track.restart_due:
                    track.line_up()
                    break
                track.end_turn(car)
                if car.progress >= weather.due_at and not track.finished:
                    yield from self._weather_routine(car)
            if self.table.finish_by_distance:
                track.finished[home:] = sorted(track.finished[home:], key=lambda car: -car.progress)

    def _stationary_turn(self, car: Car) -> Script[bool]:
        """Whether the car goes on to make an ordinary move in this turn."""
        if car.state is State.OUT:
            return False
        car.path = ()
        away = False
        if car.state is State.ON_GRID:
            away = yield from self._start(car)
        elif car.state is State.SPUN:
            car.heading = cast(int, (yield Decision(car.index, POINT)))
            car.state, car.departure = State.RACING, Departure.AFTER_SKID
        elif car.state is State.IN_GRAVEL:
            if (square := (yield Decision(car.index, REJOIN))) != WAIT:
                self.track.rejoin(car, cast(int, square))
        else:
            away = yield from self._pit_stop(car)
        self.moves += not away
        return away

    def _start(self, car: Car) -> Script[bool]:
        away = (yield from throw()) + (yield from throw()) > self.table.late_start
        car.state, car.gear = State.RACING, NEUTRAL
        self.track.note(EventKind.GREEN_LIGHT if away else EventKind.LATE_START, car)
        return away

    def _pit_stop(self, car: Car) -> Script[bool]:
        if car.state is State.IN_PITS and (job := cast(str, (yield Decision(car.index, PIT_WORK)))) != LEAVE:
            self.track.note(EventKind.REPAIRED if car.panel.repair(job) else EventKind.REPAIR_BEGUN, car, job)
            self.track.set_limiter(car)
            return False
        signalled = (yield from throw()) != (yield from throw())
        car.state = State.RACING if signalled else State.AWAITING_SIGNAL
        car.departure = Departure.ON_SIGNAL
        self.track.note(EventKind.SIGNAL if signalled else EventKind.NO_SIGNAL, car)
        return signalled

    def _weather_routine(self, leader: Car) -> Script[None]:
        weather = self.track.weather
        was_raining = weather.raining
        yield from weather.routine(leader.progress)
        self.track.note(EventKind.WEATHER, leader, int(weather.raining != was_raining))
        for car in self.track.running:
            self.track.set_limiter(car)

    def choices(self) -> Sequence[Step]:
        if not isinstance(self.pending, Decision):
            return ()
        car, kind = self.cars[self.pending.car], self.pending.kind
        if kind == PLACE:
            return self.board.run_up
        if kind == POINT:
            return range(6)
        if kind == REJOIN:
            return self.track.ways_back(car) or [WAIT]
        if kind == TYRE_CHOICE:
            return TYRE_TYPES
        if kind == PIT_WORK:
            return [*car.panel.jobs(), LEAVE]
        return self.controls(car).moves()

    def decision_refusal(self, decision: Decision, step: Step) -> Message | None:
        if decision.kind in (MOVE, FLYING_MOVE):
            return self.controls(self.cars[decision.car]).refusal(step)
        return None if step in self.choices() else _REFUSALS[decision.kind]

    def controls(self, car: Car) -> Controls:
        return self.session.controls() if self.session else self.track.controls(car)

    def outcome(self) -> Outcome:
        classified = tuple(self._classify(car, place) for place, car in enumerate(self.track.order(), start=1))
        return Outcome(classified, accidents=(), moves=self.moves, restarts=self.track.restarts)

    def _classify(self, car: Car, place: int) -> Classified:
        grid = self.grid.index(car) + 1
        if car.state is State.FINISHED:
            return Classified(car.index, Status.FINISHED, grid, place, car.laps)
        if car.state is State.OUT:
            out_order = self.track.retired.index(car) + 1
            return Classified(car.index, Status.RETIRED, grid, None, car.laps, car.cause, out_order)
        return Classified(car.index, Status.NOT_CLASSIFIED, grid, None, car.laps)


def _check(setup: Setup) -> None:
    check_setup(setup, (Game.COCKPIT_F1, Game.COCKPIT_F3), MAX_CARS)
    if setup.options or setup.accidents:
        raise IllegalError(
            Message("cockpit.no_options", "Optional rules and accident rolls belong to Formule Dé."), "options"
        )
