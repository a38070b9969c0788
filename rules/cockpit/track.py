"""The cars on the board: moving, Track Accidents, wear, and the Final Flag."""

from rules.championship.terms import Cause
from rules.cockpit.board import HexBoard
from rules.cockpit.car import Car, Event, EventKind, State
from rules.cockpit.corrections import IDLE_TURNS, Corrections
from rules.cockpit.movement import NEUTRAL, Controls, Departure, Move, Run, runs_on
from rules.cockpit.panel import Panel
from rules.cockpit.table import HIGH_SPEED, FigureTable, Wear
from rules.cockpit.weather import Weather
from rules.messages import Message

MAX_RESTARTS = 2
_END_OF_THE_START = 5  # the weather point
_BRAKES_WORN = Message("cockpit.brakes_worn", "The brakes are too worn for deliberate use.")
_NO_BRAKES = Message("cockpit.no_brakes", "F-3 cars have no brakes.")
_CAUSES = (Cause.SUSPENSION, Cause.TIRES, Cause.SPOILER, Cause.BRAKES)


class Track:
    def __init__(self, board: HexBoard, table: FigureTable, corrections: Corrections) -> None:
        self.corrections = corrections
        self.board, self.table, self.runs = board, table, runs_on(board)
        self.weather = Weather(board, table)
        self.running: list[Car] = []  # in order of play
        self.finished: list[Car] = []
        self.retired: list[Car] = []
        self.occupied: dict[int, Car] = {}
        self.events: list[Event] = []
        self.restarts = 0
        self.restart_due = False

    def note(self, kind: EventKind, car: Car, detail: int | str = 0) -> None:
        self.events.append(Event(kind, car.index, detail))

    def order(self) -> list[Car]:
        """Every car, leader first."""
        return self.finished + sorted(self.running, key=lambda car: -car.progress) + self.retired[::-1]

    def line_up(self) -> None:
        self.restart_due = False
        for car in self.running:
            car.square = self.board.grid[car.slot]
            car.heading = self.board.forwards(car.square)
            car.state, car.gear, car.crossings, car.path = State.ON_GRID, NEUTRAL, 0, ()
            car.progress = car.furthest = -self.board.to_go[car.square]
            car.departure, car.idle_turns = Departure.FROM_GRID, 0
        self.occupied.clear()
        self.occupied.update((car.square, car) for car in self.running)
        if self.restarts and self.running and self.corrections.weather_counts_from_grid:
            self.weather.count_from(self.running[0].progress)

    def controls(self, car: Car) -> Controls:
        slowing = self.table.f1 and car.square in self.board.pits and not car.has_stopped
        no_brakes = None if car.panel.may_brake() else _BRAKES_WORN if self.table.f1 else _NO_BRAKES
        return Controls(self.table, car.gear, car.heading, car.top, not slowing, no_brakes, self._departure(car))

    def _departure(self, car: Car) -> Departure | None:
        """How the car must move off, if it is bound. The grid does not send it into a car that is right ahead."""
        boxed_in = car.departure is Departure.FROM_GRID and self.board.beside[car.square][car.heading] in self.occupied
        return car.departure if self.corrections.departures_bind and not boxed_in else None

    def run_of(self, car: Car, move: Move) -> tuple[Run, Car | None]:
        """How far a move gets, and the car that it hits."""
        gear, heading, brakes = move
        runs, occupied = self.runs[car.square][heading], self.occupied
        run = runs[self.table.squares[gear] - brakes]
        if occupied.keys().isdisjoint(run.path):
            return run, None
        clear = next(count for count, square in enumerate(run.path) if square in occupied)
        return runs[clear], occupied[run.path[clear]]

    def drive(self, car: Car, move: Move) -> None:
        """Makes a move. Whichever comes first counts: the flag, a car, the edge of the track, or oil at the end."""
        gear, car.heading, brakes = move
        run, hit = self.run_of(car, move)
        pits = self.board.pits
        inside = run.end in pits and (car.square in pits or not self.corrections.stops_inside_pits)
        car.has_stopped = inside and (car.has_stopped or car.gear == NEUTRAL)
        if gear != NEUTRAL:
            car.departure = None
        car.gear, car.path = gear, run.path
        self._advance(car, run.end, run.crossed)
        if hit or brakes or run.crossed or run.leaves_track or run.skids or gear == NEUTRAL:
            self._settle(car, run, hit, brakes)

    def end_turn(self, car: Car) -> None:
        """Flags off a car that has long got no further, so that nobody can hold a race open."""
        if car.progress > car.furthest:
            car.furthest, car.idle_turns = car.progress, 0
            return
        car.idle_turns += 1
        if car.idle_turns >= IDLE_TURNS and self.corrections.idlers_flagged and car in self.running:
            car.cause = Cause.OTHER
            self._remove(car, State.OUT)

    def ways_back(self, car: Car) -> list[int]:
        """From the gravel: the free squares next to the one that the car left, or failing those that one itself."""
        side = self.board.beside[car.left_from].index(car.square)
        either_side = [self.board.beside[car.left_from][(side + turn) % 6] for turn in (1, -1)]
        free = [square for square in either_side if square < self.board.size and square not in self.occupied]
        return free or ([] if car.left_from in self.occupied else [car.left_from])

    def heading_back(self, car: Car, square: int) -> int:
        return (self.board.beside[square].index(car.square) + 3) % 6

    def rejoin(self, car: Car, square: int) -> None:
        crossed = self.board.crossing(car.left_from, square)
        run = Run((square,), square, crossed, leaves_track=False, skids=square in self.board.oil)
        car.state, car.gear, car.heading, car.path = State.RACING, 1, self.heading_back(car, square), run.path
        self.note(EventKind.REJOINED, car)
        self._advance(car, square, crossed)
        self._settle(car, run, None, 0)

    def set_limiter(self, car: Car) -> None:
        if (top := car.panel.speed_limit(raining=self.weather.raining)) != car.top:
            car.top = top
            self.note(EventKind.SPEED_LIMIT, car, top)

    def _advance(self, car: Car, square: int, crossed: int) -> None:
        del self.occupied[car.square]
        self.occupied[square] = car
        car.square = square
        if crossed > 0 or (crossed and self.table.whole_laps):
            car.crossings += crossed
        car.progress = car.crossings * self.board.length - self.board.to_go[square]

    def _settle(self, car: Car, run: Run, hit: Car | None, brakes: int) -> None:
        """Everything that an eventful move brings."""
        events = self.table.events
        wear = []
        if brakes:
            self.note(EventKind.BRAKING, car)
            wear.append(events.braking)
        if car.crossings - 1 > car.laps:
            car.laps += 1
            self.note(EventKind.LAP, car, car.laps)
            wear.append(events.lap)
        if car.laps == self.table.laps:
            self._remove(car, State.FINISHED)
            return
        if hit:
            wear += self._collision(car, hit)
        elif run.leaves_track:
            wear += self._gravel(car)
        elif run.skids:
            car.state, car.gear, car.heading = State.SPUN, NEUTRAL, (car.heading + 3) % 6
            self.note(EventKind.SKID, car)
            wear.append(events.skid)
        elif car.gear == NEUTRAL and self.table.f1 and car.square in self.board.pits:
            car.state = State.IN_PITS
            self.note(EventKind.PIT_STOP, car)
        if not self.restart_due:
            self._wear(car, wear)

    def _gravel(self, car: Car) -> list[Wear]:
        """The car takes the nearest free patch beside the square that it left, and hits a car if there is none."""
        patches = [self.board.beside[car.square][(car.heading + turn) % 6] for turn in (0, 1, -1, 2, -2, 3)]
        free = [patch for patch in patches if patch >= self.board.size and patch not in self.occupied]
        if not free:
            return self._collision(car, self.occupied[patches[0]])
        self.note(EventKind.GRAVEL, car, car.gear)
        wear = self.table.events.gravel[car.gear >= HIGH_SPEED]
        self.occupied[free[0]] = self.occupied.pop(car.square)
        car.left_from, car.square, car.path = car.square, free[0], (*car.path, free[0])
        car.state, car.gear = State.IN_GRAVEL, NEUTRAL
        return [wear]

    def _collision(self, car: Car, hit: Car) -> list[Wear]:
        if self.calls_for_new_start():
            self._new_start(car, hit)
            return []
        high = car.gear >= HIGH_SPEED  # the hitter's speed sets the damage to both
        self.note(EventKind.COLLISION, car, hit.index)
        car.gear = NEUTRAL
        if hit.state is State.RACING:  # one that is spun, stuck or being repaired stays at PM
            hit.gear = 1
        self._wear(hit, [self.table.events.hit[high]])
        return [self.table.events.hitter[high]]

    def calls_for_new_start(self) -> bool:
        point = self.board.length - self.board.to_go[self.board.weather_points[_END_OF_THE_START - 1]]
        at_the_start = all(car.gear < HIGH_SPEED and car.progress < point for car in self.order())
        return self.table.f1 and self.restarts < MAX_RESTARTS and at_the_start

    def _new_start(self, car: Car, hit: Car) -> None:
        self.restarts += 1
        self.restart_due = True
        self.note(EventKind.RESTART, car, hit.index)
        if car.has_reserve:
            car.has_reserve, car.panel = False, Panel(self.table, car.panel.tyre_type)
            self.set_limiter(car)
        else:
            car.cause = Cause.COLLISION
            self._remove(car, State.OUT)

    def _wear(self, car: Car, wear: list[Wear]) -> None:
        if not (self.table.f1 and wear):
            return
        for pins in wear:
            car.panel.advance(pins)
        if (part := car.panel.failed_part()) is None:
            self.set_limiter(car)
        else:
            car.cause = _CAUSES[part]
            self._remove(car, State.OUT)

    def _remove(self, car: Car, state: State) -> None:
        car.state = state
        del self.occupied[car.square]
        self.running.remove(car)
        finished = state is State.FINISHED
        (self.finished if finished else self.retired).append(car)
        self.note(EventKind.FINISHED if finished else EventKind.ABANDONED, car)
