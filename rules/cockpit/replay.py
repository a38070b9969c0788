"""Plays a saved race again, and takes a frame after every move."""

from dataclasses import replace

from rules.cockpit.car import Car, EventKind, State
from rules.cockpit.commentary import Commentator
from rules.cockpit.drawing import Drawing
from rules.cockpit.movement import GEAR_NAMES
from rules.cockpit.panel import TYRE_LABELS
from rules.cockpit.race import CockpitRace
from rules.cockpit.table import PART_LABELS
from rules.engine.race import SavedRace
from rules.engine.replay import CarView, Frame, Replay
from rules.messages import Message

_CLEAR_LEAD = 6  # squares; closer than this the lead changes with every turn played
_RAIN, _SUN = Message("weather.rain", "Rain"), Message("weather.sun", "Sun")
_TYRE_TYPE = Message("cockpit.panel.tyre_type", "Tyre type")
_SPEED_LIMIT = Message("cockpit.panel.speed_limit", "Speed limit")


def replay(saved: SavedRace) -> Replay:
    race = CockpitRace(saved.setup, saved.rules_version)
    recorder = _Recorder(race)
    recorder.look()
    for step in saved.steps:
        race.play(step)
        recorder.look()
    return recorder.replay()


class _Recorder:
    def __init__(self, race: CockpitRace) -> None:
        self._race, self._drawing, self._commentator = race, Drawing(race.board), Commentator(race)
        self._build_up: list[Message] = []
        self._frames: list[Frame] = []
        self._shown: dict[int, CarView] = {}  # each car at rest, as the frames so far leave it
        self._lap_chart: list[list[int]] = []
        self._moves = self._events = self._leader = 0

    def look(self) -> None:
        race = self._race
        if not race.turn:
            return
        events, self._events = race.track.events[self._events :], len(race.track.events)
        moved, self._moves = race.moves != self._moves, race.moves
        if not self._frames:
            self._build_up = self._commentator.build_up()
            self._lap_chart = [[car.index for car in race.grid]]
            self._leader = race.grid[0].index
            self._take([])
            return
        for event in events:
            if event.kind is EventKind.LAP:
                if event.detail == len(self._lap_chart):
                    self._lap_chart.append([])
                self._lap_chart[int(event.detail)].append(event.car)
        lines = self._commentator.describe(events) + self._change_of_lead()
        if moved or events:
            self._take(lines)

    def replay(self) -> Replay:
        table, finished = self._race.table, self._race.track.finished
        if finished:
            self._lap_chart[-1] = [car.index for car in finished]
        limits = {part: section.abandon for part, section in zip(PART_LABELS, table.sections, strict=True)}
        chart = tuple(tuple(lap) for lap in self._lap_chart)
        return Replay(
            self._drawing.map(), tuple(self._build_up), tuple(self._frames), chart, limits if table.f1 else {}
        )

    def _change_of_lead(self) -> list[Message]:
        first, last_leader = self._race.track.order()[0], self._race.cars[self._leader]
        if self._race.track.finished or first.progress <= last_leader.progress + _CLEAR_LEAD:
            return []
        self._leader = first.index
        return [self._commentator.new_leader(first.index)]

    def _take(self, lines: list[Message]) -> None:
        race, views = self._race, []
        for car in race.cars:
            view, before = self._at_rest(car), self._shown.get(car.index)
            if view == before:
                continue
            self._shown[car.index] = view
            if before and view.path and view.path != before.path and car.path:
                view = replace(view, path=tuple(self._drawing.centre(square) for square in car.path))
            views.append(view)
        if views or lines:
            wet = race.track.weather.raining
            weather = (_RAIN if wet else _SUN) if race.table.f1 else None
            order = tuple(car.index for car in race.track.order())
            self._frames.append(
                Frame(race.turn if self._frames else 0, tuple(views), order, weather, wet, tuple(lines))
            )

    def _at_rest(self, car: Car) -> CarView:
        table = self._race.table
        path = () if car.state in (State.FINISHED, State.OUT) else (self._drawing.centre(car.square),)
        panel: dict[Message, int | Message] = {}
        if table.f1:
            panel = dict(zip(PART_LABELS, car.panel.pins, strict=True))
            panel |= {_TYRE_TYPE: TYRE_LABELS[car.panel.tyre_type], _SPEED_LIMIT: GEAR_NAMES[car.top]}
        return CarView(car.index, path, car.heading * 60, min(car.laps + 1, table.laps), GEAR_NAMES[car.gear], panel)
