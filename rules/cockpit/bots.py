"""Bots follow the best line through the traffic. Movement has no dice, so skill is how seldom they make a mistake."""

from typing import NamedTuple, cast

from rules.championship.terms import Skill
from rules.cockpit.car import Car, EventKind
from rules.cockpit.flying_lap import FLYING_MOVE, PLACE, POINT, FlyingLap
from rules.cockpit.lines import NEVER, Option, RacingLine, position, solver_for
from rules.cockpit.movement import NEUTRAL, Move
from rules.cockpit.panel import BISCOITO, SLICK
from rules.cockpit.race import LEAVE, MOVE, REJOIN, TYRE_CHOICE, WAIT, CockpitRace
from rules.cockpit.strategy import PlannedStop, chance_of_rain, run_up, strategist_for
from rules.cockpit.table import HIGH_SPEED
from rules.engine.race import Decision, Step, luck


class MistakeRates(NamedTuple):
    """The chances of a mistake in each move."""

    slip: float  # a slightly slower line
    blunder: float  # misjudging the gear, whatever comes of it
    in_qualifying: float  # the share of these made on an empty track


MISTAKE_RATES = {
    Skill.ACE: MistakeRates(0.05, 0.002, 0.0),
    Skill.CLUB: MistakeRates(0.08, 0.004, 1.0),
    Skill.ROOKIE: MistakeRates(0.13, 0.010, 1.0),
}
_SLIP = 1.5  # the most that a slip loses, in moves
_COLLISION = (4.0, 9.0)  # what a bot would give to avoid one, at low speed and at high
_CRAWLING = 2  # a car in this gear or lower will still be about there next turn
_IN_SIGHT = 12  # squares: two moves in top gear
_PATIENCE = 3  # turns spent waiting before a bot takes any way out
_IN_THE_PIT = (EventKind.PIT_STOP, EventKind.REPAIR_BEGUN, EventKind.REPAIRED)
_PIT_WINDOW = 35  # squares before the line


class Bot:
    """A driver that reads only the race as it stands."""

    def __init__(self, race: CockpitRace, car: Car, seed: int) -> None:
        self._race, self._track, self._car, self._seed = race, race.track, car, seed
        self._solver = solver_for(race.board, race.table)
        self._strategist = strategist_for(self._solver)
        self._mistakes = MISTAKE_RATES[race.setup.entrants[car.index].skill]

    def __call__(self, decision: Decision) -> Step:
        kind = decision.kind
        if kind == MOVE:
            return self._move()
        if kind == FLYING_MOVE:
            return self._flying_move(cast(FlyingLap, self._race.session))
        if kind == PLACE:
            return run_up(self._solver).square
        if kind == POINT:
            return self._point()
        if kind == REJOIN:
            return self._rejoin()
        return self._tyres() if kind == TYRE_CHOICE else self._pit_work()

    def _flying_move(self, lap: FlyingLap) -> Move:
        at = position(lap.square, lap.heading, lap.gear)
        options = self._solver.flying_lap(lap.brakes_left).options(at)
        if lap.departure:
            return self._legal(options)[0].move
        if not lap.timed and (move := dict(run_up(self._solver).moves).get(at)):
            return move
        slips = self._mistakes.slip * self._mistakes.in_qualifying
        if slips and (drawn := luck(self._race, self._seed)) < slips:
            return self._mistake(options, options[0], drawn).move
        return options[0].move

    def _move(self) -> Move:
        car = self._car
        line = self._line()
        options = line.options(position(car.square, car.heading, car.gear))
        if car.departure:
            options = self._legal(options)
        choice = self._through_traffic(line, options)
        drawn = luck(self._race, self._seed)
        if drawn < self._mistakes.slip:
            choice = self._mistake(self._clear(options), choice, drawn)
        if car.idle_turns >= _PATIENCE and choice.move[0] == NEUTRAL:
            ways_out = [option for option in self._clear(options) if not option.run.leaves_track] or [choice]
            choice = ways_out[int(drawn * len(ways_out))]
        return choice.move

    def _legal(self, options: list[Option]) -> list[Option]:
        """Those that are open to a car leaving a standstill, of which the solved lines know nothing."""
        moves = self._race.controls(self._car).moves()
        return [option for option in options if option.move in moves]

    def _line(self) -> RacingLine:
        car, table = self._car, self._track.table
        if car.crossings == table.laps:
            return self._solver.last_lap(car.top)
        if table.f1 and self._track.board.to_go[car.square] <= _PIT_WINDOW and self._wants_to_stop():
            return self._solver.to_pits(car.top)
        return self._solver.lap(car.top)

    def _through_traffic(self, line: RacingLine, options: list[Option]) -> Option:
        car, taken, lap = self._car, self._track.occupied.keys(), self._track.board.length
        crawling = set()
        for other in self._track.running:
            if other.gear <= _CRAWLING and other is not car and (other.progress - car.progress) % lap <= _IN_SIGHT:
                crawling.add(other.square)
        if not (crawling or options[0].move[2]) and taken.isdisjoint(options[0].run.path):
            return options[0]
        best, best_cost = options[0], 3 * NEVER
        for option in options:
            cost, move, run, landing = option
            if cost >= best_cost:
                break
            if move[2] and not car.panel.may_brake():
                continue
            if not taken.isdisjoint(run.path):
                cost = max(cost, line.values.item(position(car.square, move[1], NEUTRAL)))
                cost += _COLLISION[move[0] >= HIGH_SPEED]
            elif crawling and move[0] > 1:
                cost += _held_up(line.options(landing), crawling)
            if cost < best_cost:
                best, best_cost = option, cost
        return best

    def _clear(self, options: list[Option]) -> list[Option]:
        taken = self._track.occupied.keys()
        return [option for option in options if not option.move[2] and taken.isdisjoint(option.run.path)]

    def _mistake(self, options: list[Option], best: Option, drawn: float) -> Option:
        others = [option for option in options if best.cost + 0.5 < option.cost < NEVER and not option.move[2]]
        if drawn < self._mistakes.blunder:
            wrong = [other for other in others if other.move[1] == best.move[1] and other.move[0] != NEUTRAL]
            return max(wrong, key=lambda option: option.move[0], default=best)
        return others[0] if others and others[0].cost <= best.cost + _SLIP else best

    def _point(self) -> int:
        lap = self._race.session
        square = lap.square if lap else self._car.square
        line = self._solver.flying_lap(lap.brakes_left) if lap else self._line()
        ways_out = (line.options(position(square, heading, NEUTRAL))[0] for heading in range(6))
        return min(ways_out, key=lambda option: option.cost).move[1]

    def _rejoin(self) -> Step:
        car, track, values = self._car, self._track, self._solver.lap(self._car.top).values
        ways = {square: position(square, track.heading_back(car, square), 1) for square in track.ways_back(car)}
        return min(ways, key=lambda square: values.item(ways[square])) if ways else WAIT

    def _tyres(self) -> str:
        """The type that the forecast favours, though a careless driver may gamble against it."""
        rain, drawn = self._track.weather.chance_of_rain, luck(self._race, self._seed)
        biscoito = drawn < 0.5 if rain == 0.5 else (rain > 0.5) != (drawn < self._mistakes.slip)
        return BISCOITO if biscoito else SLICK

    def _wants_to_stop(self) -> bool:
        car = self._car
        if not car.crossings or (gain := self._best_stop().gain) <= 1:
            return False
        at = position(car.square, car.heading, car.gear)
        return gain > self._solver.to_pits(car.top).values.item(at) - self._solver.lap(car.top).values.item(at)

    def _best_stop(self) -> PlannedStop:
        laps_left = self._track.table.laps - self._car.crossings
        panel, weather = self._car.panel, self._track.weather
        rain = chance_of_rain(weather.raining, weather.chance_of_rain, laps_left)
        return self._strategist.best_stop(tuple(panel.pins), panel.tyre_type, rain, laps_left)

    def _pit_work(self) -> str:
        """The next job of the best stop from here, after finishing any slow repair that is half done."""
        last = next(
            event
            for event in reversed(self._track.events)
            if event.car == self._car.index and event.kind in _IN_THE_PIT
        )
        begun = [str(last.detail)] if last.kind is EventKind.REPAIR_BEGUN else []
        return next((job for job in (*begun, *self._best_stop().jobs) if job in self._car.panel.jobs()), LEAVE)


def _held_up(next_options: list[Option], crawling: set[int]) -> float:
    """The moves that cars crawling ahead would cost on the turn after this one."""
    for cost, move, run, _ in next_options:
        if not move[2] and crawling.isdisjoint(run.path):
            return min(cost - next_options[0].cost, _COLLISION[1])
    return _COLLISION[1]
