"""Plays a saved race again, and takes a frame after every move."""

from dataclasses import replace

from rules.cockpit.car import EventKind
from rules.cockpit.car_views import car_at_rest, panel_limits, weather_of
from rules.cockpit.commentary import Commentator
from rules.cockpit.drawing import Drawing
from rules.cockpit.race import CockpitRace
from rules.engine.race import SavedRace
from rules.engine.replay import CarView, Frame, Replay
from rules.messages import Message

_CLEAR_LEAD = 6  # squares; closer than this the lead changes with every turn played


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
        chart = tuple(tuple(lap) for lap in self._lap_chart)
        return Replay(self._drawing.map(), tuple(self._build_up), tuple(self._frames), chart, panel_limits(table))

    def _change_of_lead(self) -> list[Message]:
        first, last_leader = self._race.track.order()[0], self._race.cars[self._leader]
        if self._race.track.finished or first.progress <= last_leader.progress + _CLEAR_LEAD:
            return []
        self._leader = first.index
        return [self._commentator.new_leader(first.index)]

    def _take(self, lines: list[Message]) -> None:
        race, views = self._race, []
        for car in race.cars:
            view, before = car_at_rest(self._drawing, race.table, car), self._shown.get(car.index)
            if view == before:
                continue
            self._shown[car.index] = view
            if before and view.path and view.path != before.path and car.path:
                view = replace(view, path=tuple(self._drawing.centre(square) for square in car.path))
            views.append(view)
        if views or lines:
            weather, wet = weather_of(race.track), race.track.weather.raining
            order = tuple(car.index for car in race.track.order())
            self._frames.append(
                Frame(race.turn if self._frames else 0, tuple(views), order, weather, wet, tuple(lines))
            )
