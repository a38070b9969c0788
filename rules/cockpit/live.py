"""A Cockpit race as its drivers and spectators see it."""

from dataclasses import replace
from math import inf

from rules.cockpit.car import Car, State
from rules.cockpit.car_views import car_at_rest, gear_label, panel_limits, weather_of
from rules.cockpit.commentary import Commentator
from rules.cockpit.drawing import Drawing
from rules.cockpit.flying_lap import FLYING_MOVE, PLACE
from rules.cockpit.prompts import prompt_for
from rules.cockpit.qualifying import better
from rules.cockpit.race import MOVE, REJOIN, CockpitRace
from rules.engine import live
from rules.engine.live import Prompt, Scene, StepOutcome
from rules.engine.race import Decision, Roll, SavedRace
from rules.engine.replay import CarView
from rules.messages import Message, Plural

_STANDING = {State.FINISHED: live.FINISHED, State.OUT: live.OUT}


class CockpitView:
    def __init__(self, saved: SavedRace) -> None:
        self.race = CockpitRace(saved.setup, saved.rules_version)
        for step in saved.steps:
            self.race.push(step)
        self._drawing, self._commentator = Drawing(self.race.board), Commentator(self.race)

    def play(self, step: object) -> StepOutcome:
        race, asked = self.race, self.race.pending
        session, turn, told, restarts = race.session, race.turn, len(race.track.events), race.track.restarts
        mover = (session or race.cars[asked.car]) if isinstance(asked, Decision) else None
        start = mover.square if mover else 0
        race.play(step)
        lines = self._commentator.describe(race.track.events[told:])
        if race.turn and not turn:
            lines = self._commentator.build_up()
        if session and session.crossings == 2 and isinstance(asked, Decision):
            timed = Plural(
                "live.flying_lap",
                "{driver} laps in {count} move.",
                "{driver} laps in {count} moves.",
                count=session.moves_counted,
                driver=race.setup.entrants[asked.car].name,
            )
            lines = [timed, *lines]
        paths = {}
        moved = mover and mover.square != start and race.track.restarts == restarts
        if mover and moved and isinstance(asked, Decision) and asked.kind in (MOVE, FLYING_MOVE, REJOIN):
            paths[asked.car] = [self._drawing.centre(square) for square in (start, *mover.path)]
        played = race.history[-1]
        return StepOutcome(
            paths, lines, played if isinstance(asked, Roll) and isinstance(played, int) and turn else None
        )

    def scene(self) -> Scene:
        race, track = self.race, self.race.track
        best = {} if race.grid else {car: better(laps) for car, laps in race.flying_laps.items() if laps}
        order = track.order() or sorted(
            race.cars, key=lambda car: best[car.index].merit if car.index in best else (inf,)
        )
        cars = tuple(self._view(car) for car in order)
        times = {
            car: Plural("live.lap_moves", "{count} move", "{count} moves", count=lap.moves) for car, lap in best.items()
        }
        standing = {car.index: _STANDING[car.state] for car in race.cars if car.state in _STANDING}
        weather = weather_of(track) if race.turn else None
        laps = race.table.laps if race.turn else 0
        return Scene(
            self._stage(),
            cars,
            standing,
            weather,
            track.weather.raining,
            panel_limits(race.table),
            laps,
            lap_times=times,
        )

    def prompt(self) -> Prompt:
        return prompt_for(self.race, self._drawing)

    def lap_of(self, car: int) -> int:
        return self.race.cars[car].laps + 1 if self.race.grid else 0

    def is_mid_move(self) -> bool:
        return False

    def set_aside(self) -> None:
        """A board's solved lines are small enough to keep as they are."""

    def _view(self, car: Car) -> CarView:
        race, asked = self.race, self.race.pending
        view = car_at_rest(self._drawing, race.table, car)
        if race.grid:
            return view
        if race.session and isinstance(asked, Decision) and asked.car == car.index and asked.kind != PLACE:
            lap = race.session
            return replace(
                view, path=(self._drawing.centre(lap.square),), heading=lap.heading * 60, gear=gear_label(lap.gear)
            )
        return replace(view, path=())

    def _stage(self) -> Message:
        race = self.race
        if race.pending is None:
            return live.FINISHED
        if not race.turn:
            return live.QUALIFYING if race.session else live.BEFORE_THE_START
        return live.lap_message(min(race.track.order()[0].laps + 1, race.table.laps), race.table.laps)
