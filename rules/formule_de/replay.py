"""Watches a saved race being played again, and turns it into frames."""

from collections.abc import Sequence

from rules.engine.race import Step
from rules.engine.replay import CarView, Frame, Point, Replay
from rules.engine.weekend import Setup
from rules.errors import IllegalError
from rules.formule_de.board import Board
from rules.formule_de.car import PARTS, Car
from rules.formule_de.circuit import Circuit, Space
from rules.formule_de.commentary import Commentator
from rules.formule_de.course import course_for
from rules.formule_de.drawing import drawing_for
from rules.formule_de.events import Event
from rules.formule_de.figures import figures_for
from rules.formule_de.race import FormuleRace

_LABELS = [part.capitalize() for part in PARTS]


def replay(setup: Setup, history: Sequence[Step]) -> Replay:
    recorder = _Recorder(course_for(setup.track, figures_for(setup.overrides)).circuit)
    race = FormuleRace(setup, recorder)
    for step in history:
        race.play(step)
    if race.pending is not None:
        raise IllegalError("The saved race stops before its end.")
    limits = {label: max(car.design[part] for car in race.board.cars) for part, label in enumerate(_LABELS)}
    chart = tuple(map(tuple, recorder.lap_chart))
    return Replay(recorder.drawing.map, recorder.build_up, tuple(recorder.frames), chart, limits)


class _Recorder:
    def __init__(self, circuit: Circuit) -> None:
        self.drawing = drawing_for(circuit)
        self.build_up: tuple[str, ...] = ()
        self.frames: list[Frame] = []
        self.lap_chart: list[list[int]] = []
        self._commentator = Commentator(circuit)
        self._lines: list[str] = []
        self._debris: list[Point] = []
        self._driven: dict[Car, list[Space]] = {}
        self._shown: dict[Car, tuple[object, ...]] = {}
        self._leader: Car | None = None
        self._restarts = -1

    def note(self, event: Event, car: Car | None, details: dict[str, object]) -> None:
        self._lines.append(self._commentator.say(event, car, details))

    def drove(self, car: Car, spaces: list[Space]) -> None:
        self._driven.setdefault(car, []).extend(spaces)

    def littered(self, space: Space) -> None:
        self._debris.append(self.drawing.centres[space.id])

    def end_frame(self, board: Board) -> None:
        if not self.frames:
            self.build_up, self._lines = tuple(self._lines), []
        order = board.finished + board.order_of_play() + board.retired[::-1]
        order += [car for car in board.cars if car.grid is None]
        swept = bool(self.frames) and board.restarts != self._restarts
        if board.restarts != self._restarts:
            self._restarts, self._leader = board.restarts, order[0]
            self.lap_chart = [[car.index for car in board.order_of_play()]]
        self._follow_leader(board, order[0])
        views = [view for car in board.cars if (view := self._view(board, car))]
        if views or self._lines:
            indexes = tuple(car.index for car in order)
            lines, debris = tuple(self._lines), tuple(self._debris)
            self.frames.append(Frame(board.turn, tuple(views), indexes, str(board.weather), lines, debris, swept))
        self._lines, self._debris, self._driven = [], [], {}

    def _follow_leader(self, board: Board, leader: Car) -> None:
        """Cars move one at a time, so who leads is judged only as a turn begins."""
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

    def _view(self, board: Board, car: Car) -> CarView | None:
        """A car that leaves the track is seen making its last move, and is gone in the next frame."""
        driven = self._driven.get(car)
        spaces = driven or ([car.spot.space] if car.running else [])
        state = (spaces[-1:], car.gear, car.fittings, *car.wear)
        if state == self._shown.get(car) and not driven:
            return None
        self._shown[car] = state
        panel: dict[str, int | str] = dict(zip(_LABELS, car.wear, strict=True)) if car.grid else {}
        if car.grid:
            panel["Tire type"] = car.fittings.compound.capitalize()
        if car.fittings.high_wing:
            panel["Wing"] = "High"
        if car.fittings.rsj407c:
            panel["Engine type"] = "RSJ407C"
        path = tuple(self.drawing.centres[space.id] for space in spaces)
        lap = min(max(car.lap, 1), board.laps)
        return CarView(car.index, path, self.drawing.heading(car.spot.space), lap, str(car.gear or "N"), panel)
