"""A Formule Dé race as its drivers and spectators see it."""

from math import inf

from rules.championship.terms import Session
from rules.engine import live
from rules.engine.live import Prompt, Scene, StepOutcome
from rules.engine.race import Decision, Roll, SavedRace
from rules.engine.replay import Point
from rules.formule_de.board import FormuleBoard
from rules.formule_de.bots.tables import pack_tables
from rules.formule_de.car import Car, DecisionKind
from rules.formule_de.car_views import car_view, panel_limits, race_order
from rules.formule_de.circuit import Space
from rules.formule_de.commentary import commentary
from rules.formule_de.drawing import drawing_of
from rules.formule_de.events import Event
from rules.formule_de.prompts import prompt_for
from rules.formule_de.race import FormuleRace
from rules.formule_de.time_trial import STARTS_LAST
from rules.messages import Message, Plural

_OPENS_A_MOVE = (DecisionKind.GEAR, DecisionKind.FITTINGS, DecisionKind.COAST)
_SCORE = Message("live.trial_score", "Score {score}")
_VOID = Message("live.void_lap", "Void")


class FormuleView:
    def __init__(self, saved: SavedRace) -> None:
        self.race = FormuleRace(saved.setup, rules_version=saved.rules_version)
        for step in saved.steps:
            self.race.push(step)
        self._board = self.race.board
        self._board.watcher = self
        self._centres = drawing_of(self._board.course).centres
        self._paths: dict[int, list[Point]] = {}
        self._lines: list[Message] = []

    def play(self, step: object) -> StepOutcome:
        self._paths, self._lines, asked = {}, [], self.race.pending
        self.race.play(step)
        played, now = self.race.history[-1], self.race.pending
        # Dozens of checks pass unremarked in a lap. The rolls worth showing move a car or make news.
        moves_a_car = isinstance(now, Decision) and now.kind == DecisionKind.MOVE
        if not (isinstance(asked, Roll) and isinstance(played, int) and (moves_a_car or self._paths or self._lines)):
            return StepOutcome(self._paths, self._lines)
        return StepOutcome(self._paths, self._lines, played, self._caption() if moves_a_car else None)

    def scene(self) -> Scene:
        board = self._board
        scores = self.race.driving.trial_scores if board.session is Session.QUALIFYING else {}
        order = sorted(race_order(board), key=lambda car: scores.get(car, inf))
        cars = [car_view(board, car, [car.spot.space] * self._is_on_track(car)) for car in order]
        times = {
            car.index: _VOID if score == STARTS_LAST else _SCORE.given(score=score) for car, score in scores.items()
        }
        standing = {car.index: live.FINISHED for car in board.finished}
        standing |= {car.index: live.OUT for car in board.cars if car.cause}
        spaces = board.course.circuit.spaces
        debris = tuple(self._centres[space.id] for space in spaces if board.traffic.debris & space.bit)
        weather, laps = board.weather, board.laps if board.turn else 0
        return Scene(
            self._stage(), tuple(cars), standing, weather.message, weather.wet, panel_limits(board), laps, debris, times
        )

    def prompt(self) -> Prompt:
        return prompt_for(self.race)

    def lap_of(self, car: int) -> int:
        return 0 if self._board.session is Session.QUALIFYING else max(1, self._board.cars[car].lap)

    def is_mid_move(self) -> bool:
        return isinstance(self.race.pending, Decision) and self.race.pending.kind not in _OPENS_A_MOVE

    def set_aside(self) -> None:
        pack_tables(self._board.course)

    def _caption(self) -> Message:
        move = self.race.driving.move
        return Plural(
            "live.rolled",
            "{driver}: {count} space",
            "{driver}: {count} spaces",
            count=move.longest,
            driver=self.race.setup.entrants[move.car.index].name,
        )

    def _is_on_track(self, car: Car) -> bool:
        asked = self.race.pending
        return car.running or (
            self._board.session is Session.QUALIFYING and isinstance(asked, Decision) and asked.car == car.index
        )

    def _stage(self) -> Message:
        board = self._board
        if self.race.pending is None:
            return live.FINISHED
        if board.session is Session.QUALIFYING:
            return live.QUALIFYING
        if not board.turn:
            return live.BEFORE_THE_START
        return live.lap_message(min(max(1, race_order(board)[0].lap), board.laps), board.laps)

    # As the board's watcher:

    def note(self, event: Event, car: Car | None, details: dict[str, object]) -> None:
        self._lines.append(commentary(self._board.course.circuit, event, car, details))

    def drove(self, car: Car, spaces: list[Space]) -> None:
        path = self._paths.setdefault(car.index, [self._centres[car.spot.space.id]])
        path += [self._centres[space.id] for space in spaces]

    def littered(self, space: Space) -> None:
        """The scene has all the debris."""

    def end_frame(self, board: FormuleBoard) -> None:
        """A live race is shown step by step."""
