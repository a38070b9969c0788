"""The weekend from end to end: weather, qualifying, car design, the race and any restarts."""

from collections.abc import Callable, Sequence

from rules.championship.accidents import RESTART_LAPS, RaceEffect
from rules.championship.terms import Game, Session, Status
from rules.engine.race import Decision, Race, Step
from rules.engine.weekend import Classified, Outcome, Setup, check_setup
from rules.errors import IllegalError
from rules.formule_de import design, pits, shifting
from rules.formule_de.accidents import fatal_driver_accidents
from rules.formule_de.board import DIE, FormuleBoard, Script, Watcher
from rules.formule_de.car import Car, DecisionKind
from rules.formule_de.coasting import Coasting
from rules.formule_de.corrections import CORRECTIONS, RULES_VERSION
from rules.formule_de.course import course_for
from rules.formule_de.driving import Driving
from rules.formule_de.events import Event
from rules.formule_de.figures import MAX_CARS, figures_for
from rules.formule_de.move import Move
from rules.formule_de.time_trial import grid_by_dice, qualifying
from rules.formule_de.weather import Weather
from rules.messages import Message

_MOST_TEAM_POINTS = 20
# Every other kind of decision is about a move, which answers for itself.
_QUESTIONS: dict[
    str, tuple[Callable[[FormuleBoard, Car], Sequence[Step]], Callable[[FormuleBoard, Car, Step], Message | None]]
] = {
    DecisionKind.FITTINGS: (design.fittings_choices, design.fittings_refusal),
    DecisionKind.DESIGN: (design.design_choices, design.design_refusal),
    DecisionKind.GEAR: (shifting.gear_choices, shifting.gear_refusal),
    DecisionKind.PIT_STOP: (pits.pit_stop_choices, pits.pit_stop_refusal),
}


class FormuleRace(Race):
    def __init__(self, setup: Setup, watcher: Watcher | None = None, rules_version: int = RULES_VERSION) -> None:
        _check(setup)
        self.board = FormuleBoard(
            setup, course_for(setup.track, figures_for(setup.overrides)), CORRECTIONS[rules_version], watcher
        )
        self.driving = Driving(self.board)
        self._stopped = False
        super().__init__(setup, rules_version)

    def script(self) -> Script[None]:
        """The whole weekend. Turns are played here, not a level down, since every step passes through each level."""
        board, driving = self.board, self.driving
        yield from self._build_up()
        while cars := board.order_of_play():
            take_turn = driving.start if board.on_grid() else driving.turn
            board.turn += 1
            last = cars[-1]
            for car in cars:
                if not car.cause:
                    yield from take_turn(car)
                elif car.running and car.coast:
                    yield from driving.vehicle_inertia(car)
                if car is last:
                    board.clear_wrecks(cars)
                effect = (yield from fatal_driver_accidents(board)) if board.wrecked else None
                if board.watcher:
                    board.watcher.end_frame(board)
                if effect and effect is not RaceEffect.CONTINUES:
                    self._red_flag(effect)
                    break

    def _build_up(self) -> Script[None]:
        board = self.board
        grid = yield from self._grid()
        board.session = Session.RACE
        if grid:
            board.note(Event.POLE, grid[0])
        yield from self._roll_weather(Event.RACE_WEATHER)
        for slot, car in enumerate(grid, start=1):
            car.grid = slot
            yield from design.choose_fittings(board, car)
            yield from design.car_design(board, car)
        for car in board.cars:
            car.lap = 0
        board.line_up(grid, board.figures.laps)
        self._end_frame()

    def _grid(self) -> Script[list[Car]]:
        board = self.board
        if self.setup.grid is not None:
            return [board.cars[car] for car in self.setup.grid]
        if self.setup.qualifying:
            board.session = Session.QUALIFYING
            yield from self._roll_weather(Event.QUALIFYING_WEATHER)
            order = yield from qualifying(self.driving)
        else:
            order = yield from grid_by_dice(board.cars)
        return sorted(order, key=lambda car: self.setup.entrants[car.index].sent_back)

    def _roll_weather(self, event: Event) -> Script[None]:
        board = self.board
        roll = yield DIE
        board.set_weather(Weather(board.course.circuit.weather_bands, board.figures.weather_settles, roll))
        board.note(event, weather=board.weather)

    def _red_flag(self, effect: RaceEffect) -> None:
        board = self.board
        if effect is RaceEffect.RESTARTED:
            board.restarts += 1
            laps = min(RESTART_LAPS, board.laps)
            board.note(Event.RESTARTED, count=laps)
            board.line_up(board.order_of_play(), laps)
        else:
            self._stopped = True
            board.note(Event.STOPPED)
            for car in board.order_of_play():
                board.finish(car)
        self._end_frame()

    def _end_frame(self) -> None:
        if self.board.watcher:
            self.board.watcher.end_frame(self.board)

    def choices(self) -> Sequence[Step]:
        if not isinstance(self.pending, Decision):
            return ()
        if question := _QUESTIONS.get(self.pending.kind):
            return question[0](self.board, self.board.cars[self.pending.car])
        return self._move(self.pending).choices()

    def decision_refusal(self, decision: Decision, step: Step) -> Message | None:
        if question := _QUESTIONS.get(decision.kind):
            return question[1](self.board, self.board.cars[decision.car], step)
        return self._move(decision).refusal(step)

    def _move(self, decision: Decision) -> Move | Coasting:
        return self.driving.coasting if decision.kind == DecisionKind.COAST else self.driving.move

    def outcome(self) -> Outcome:
        if self.pending is not None:
            raise IllegalError(Message("race.not_over", "The race is not over."))
        board = self.board
        cars = [_classify(car, Status.FINISHED, place=place) for place, car in enumerate(board.finished, start=1)]
        cars += reversed([_classify(car, Status.RETIRED, out=out) for out, car in enumerate(board.retired, start=1)])
        cars += [_classify(car, Status.DID_NOT_START) for car in board.cars if car.grid is None]
        return Outcome(tuple(cars), tuple(board.accidents), board.moves, board.restarts, self._stopped)


def _classify(car: Car, status: Status, place: int | None = None, out: int | None = None) -> Classified:
    laps = max(0, car.lap - 1)
    return Classified(
        car.index, status, car.grid, place, laps, car.cause, out, car.driver_points_spent, car.team_points_spent
    )


def _check(setup: Setup) -> None:
    check_setup(setup, (Game.FORMULE_DE,), MAX_CARS)
    if not all(0 <= entrant.team_points <= _MOST_TEAM_POINTS for entrant in setup.entrants):
        raise IllegalError(
            Message("formule_de.team_points", "A car is offered 0 to {most} Team Points.", most=_MOST_TEAM_POINTS),
            "entrants",
        )
