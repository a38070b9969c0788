"""Watches a saved race being played again, and turns it into frames."""

from rules.engine.race import SavedRace
from rules.engine.replay import CarView, Frame, Point, Replay
from rules.formule_de.board import FormuleBoard
from rules.formule_de.car import Car
from rules.formule_de.car_views import car_view, panel_limits, race_order
from rules.formule_de.circuit import Space
from rules.formule_de.commentary import commentary
from rules.formule_de.course import Course, course_for
from rules.formule_de.drawing import drawing_of
from rules.formule_de.events import Event
from rules.formule_de.figures import figures_for
from rules.formule_de.race import FormuleRace
from rules.messages import Message


def replay(saved: SavedRace) -> Replay:
    recorder = _Recorder(course_for(saved.setup.track, figures_for(saved.setup.overrides)))
    race = FormuleRace(saved.setup, recorder, saved.rules_version)
    for step in saved.steps:
        race.play(step)
    if race.pending is None:
        recorder.end_frame(race.board)  # in which the last car to move leaves the track too
    chart = tuple(map(tuple, recorder.lap_chart))
    return Replay(recorder.drawing.map, recorder.build_up, tuple(recorder.frames), chart, panel_limits(race.board))


class _Recorder:
    def __init__(self, course: Course) -> None:
        self.drawing = drawing_of(course)
        self.build_up: tuple[Message, ...] = ()
        self.frames: list[Frame] = []
        self.lap_chart: list[list[int]] = []
        self._circuit = course.circuit
        self._lines: list[Message] = []
        self._debris: list[Point] = []
        self._driven: dict[Car, list[Space]] = {}
        self._shown: dict[Car, tuple[object, ...]] = {}
        self._leader: Car | None = None
        self._restarts = -1

    def note(self, event: Event, car: Car | None, details: dict[str, object]) -> None:
        self._lines.append(commentary(self._circuit, event, car, details))

    def drove(self, car: Car, spaces: list[Space]) -> None:
        self._driven.setdefault(car, []).extend(spaces)

    def littered(self, space: Space) -> None:
        self._debris.append(self.drawing.centres[space.id])

    def end_frame(self, board: FormuleBoard) -> None:
        if not self.frames:
            self.build_up, self._lines, self._driven = tuple(self._lines), [], {}
        order = race_order(board)
        swept = bool(self.frames) and board.restarts != self._restarts
        if board.restarts != self._restarts:
            self._restarts, self._leader = board.restarts, order[0]
            self.lap_chart = [[car.index for car in board.order_of_play()]]
        self._follow_leader(board, order[0])
        views = [view for car in board.cars if (view := self._view(board, car))]
        if views or self._lines:
            indexes = tuple(car.index for car in order)
            lines, debris = tuple(self._lines), tuple(self._debris)
            self.frames.append(
                Frame(board.turn, tuple(views), indexes, board.weather.message, board.weather.wet, lines, debris, swept)
            )
        self._lines, self._debris, self._driven = [], [], {}

    def _follow_leader(self, board: FormuleBoard, leader: Car) -> None:
        """Notes changes of lead and lap. Cars move one at a time, so the lead is judged as a turn begins."""
        new_turn = self.frames and self.frames[-1].turn != board.turn
        if new_turn and (ahead := board.cars[self.frames[-1].order[0]]) is not self._leader and not board.finished:
            if self._leader and ahead is leader:
                self.note(Event.LEAD, ahead, {"other": self._leader.name})
            self._leader = ahead
        for car in self._driven:
            if (done := car.lap - 1) >= 1:
                if done == len(self.lap_chart):
                    self.lap_chart.append([])
                    if done < board.laps:
                        self.note(Event.LAP, car, {"lap": done})
                if car.index not in self.lap_chart[done]:
                    self.lap_chart[done].append(car.index)

    def _view(self, board: FormuleBoard, car: Car) -> CarView | None:
        """The car, if it has changed. One that leaves the track makes its last move, and is gone a frame later."""
        driven = self._driven.get(car)
        spaces = driven or ([car.spot.space] if car.running else [])
        state = (spaces[-1:], car.gear, car.fittings, *car.wear)
        if state == self._shown.get(car) and not driven:
            return None
        self._shown[car] = state
        return car_view(board, car, spaces)
