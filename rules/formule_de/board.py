"""Everything on the table during a weekend. The rules read it and change it; drivers only read it."""

from collections.abc import Generator
from operator import attrgetter
from typing import Any, Protocol, TypeVar

from rules.championship.terms import Cause, OptionalRule, Session
from rules.engine.race import Decision, Roll
from rules.engine.weekend import AccidentRoll, Setup
from rules.formule_de.car import Car
from rules.formule_de.circuit import Space
from rules.formule_de.corrections import Corrections
from rules.formule_de.course import Course, Spot
from rules.formule_de.events import Event
from rules.formule_de.figures import MAX_CARS
from rules.formule_de.handling import Fittings, Handling, handling_for
from rules.formule_de.traffic import Traffic
from rules.formule_de.weather import Weather, odds
from rules.messages import Ordinal

T = TypeVar("T")
# What comes back from a `yield` has passed the question's own check, so it has the type that the question implies.
Script = Generator[Roll | Decision, Any, T]

DIE = Roll(20)
_rank = attrgetter("rank")


class Watcher(Protocol):
    def note(self, event: Event, car: Car | None, details: dict[str, object]) -> None: ...

    def drove(self, car: Car, spaces: list[Space]) -> None: ...

    def littered(self, space: Space) -> None: ...

    def end_frame(self, board: "FormuleBoard") -> None: ...


class FormuleBoard:
    def __init__(self, setup: Setup, course: Course, corrections: Corrections, watcher: Watcher | None) -> None:
        self.setup = setup
        self.corrections = corrections
        self.course = course
        self.figures = course.figures
        self.watcher = watcher
        self.session = Session.RACE
        self.laps = self.figures.laps
        self.weather = Weather(course.circuit.weather_bands, self.figures.weather_settles, DIE.sides)
        self.odds = odds(self.figures, wet=False)
        self.traffic = Traffic(course)
        self.occupant: list[Car | None] = [None] * len(course.circuit.spaces)
        self.voted_tires = OptionalRule.SOFT_AND_RAIN_TIRES in setup.options
        plain = self.handling(Fittings())
        self.cars = [
            Car(index, entrant.name, course.bays[bay], course.trial_start, plain, entrant.driver_points)
            for index, (entrant, bay) in enumerate(zip(setup.entrants, _assign_bays(setup), strict=True))
        ]
        self.finished: list[Car] = []
        self.retired: list[Car] = []
        self.wrecked: list[Car] = []  # broken or retired, with an accident roll still to make
        self.accidents: list[AccidentRoll] = []
        self.turn = self.moves = self.restarts = self._started = 0
        self._arrivals = 0  # counts down, so that the first to arrive ranks higher

    def note(self, event: Event, car: Car | None = None, **details: object) -> None:
        if self.watcher:
            self.watcher.note(event, car, details)

    def handling(self, fittings: Fittings, age: int = 0) -> Handling:
        age = 0 if age < 0 else 2 if age > 2 else age
        return handling_for(self.figures, fittings, age, self.weather.wet, self.voted_tires)

    def refit(self, car: Car) -> None:
        """Called when its fittings, its lap or the weather change."""
        car.handling = self.handling(car.fittings, car.lap - car.tires_fitted)

    def set_weather(self, weather: Weather) -> None:
        self.weather, self.odds = weather, odds(self.figures, weather.wet)
        for car in self.cars:
            self.refit(car)

    def on_grid(self) -> bool:
        """No turn has been played since the cars lined up."""
        return self.turn == self._started

    def order_of_play(self) -> list[Car]:
        """Leader first. Level cars go by the higher gear, then by who got there first."""
        return sorted([car for car in self.cars if car.running], key=_rank, reverse=True)

    def advance(self, car: Car, spot: Spot) -> None:
        """Moves a car, and counts its lap if it has crossed the line."""
        left, space, car.spot = car.spot.space, spot.space, spot
        self.occupant[left.id] = None
        self.occupant[space.id] = car
        self.traffic.shift(left, space)
        if space.progress < left.progress:
            car.lap += 1
            self.refit(car)
        self._arrivals = arrivals = self._arrivals - 1
        car.rank = car.lap, space.progress, car.gear, arrivals

    def place(self, car: Car, spot: Spot) -> None:
        car.spot, car.running = spot, True
        self.traffic.enter(spot.space)
        self.advance(car, spot)

    def remove(self, car: Car) -> None:
        self.occupant[car.spot.space.id] = None
        self.traffic.leave(car.spot.space)
        car.running = False

    def finish(self, car: Car) -> None:
        self.remove(car)
        car.cause, car.turns_taken = None, self.turn - self._started
        self.finished.append(car)
        self.note(Event.FINISH if len(self.finished) > 1 else Event.WIN, car, place=Ordinal(len(self.finished)))

    def eliminate(self, car: Car, cause: Cause) -> None:
        self.remove(car)
        self.drop_debris(car)
        if not (car.cause and self.corrections.roll_when_broken):
            self.wrecked.append(car)
        car.cause = cause
        self.retired.append(car)
        self.note(Event.OUT, car, reason=cause)

    def break_down(self, car: Car, cause: Cause, coast: int) -> None:
        """Puts a car out under Vehicle Inertia, which leaves it on the track for now."""
        car.cause, car.coast, car.broke_in_turn = cause, coast, self.turn
        if self.corrections.roll_when_broken:
            self.wrecked.append(car)

    def clear_wrecks(self, cars: list[Car]) -> None:
        """Takes off the broken cars whose time is up, at the end of a turn."""
        for car in cars:
            waits = self.corrections.wrecks_stay_a_turn and car.broke_in_turn == self.turn
            if car.cause and car.running and not car.coast and not waits:
                self.eliminate(car, car.cause)

    def drop_debris(self, car: Car) -> None:
        space = car.spot.space
        if not space.in_pits and not self.traffic.debris & space.bit:
            self.traffic.drop_debris(space)
            if self.watcher:
                self.watcher.littered(space)

    def line_up(self, cars: list[Car], laps: int) -> None:
        """Forms a grid on a swept track."""
        self.laps, self._started = laps, self.turn
        self.traffic = Traffic(self.course)
        self.occupant = [None] * len(self.occupant)
        for car, slot in zip(cars, self.course.grid, strict=False):
            car.gear, car.lap, car.tires_fitted = 0, 0, 1
            car.pitting = False
            self.refit(car)
            self.place(car, slot)


def _assign_bays(setup: Setup) -> list[int]:
    """Each pit has two bays. A field that does not fit five pits takes the bays in order of pit."""
    pits = [entrant.pit for entrant in setup.entrants]
    bays = [2 * (pit - 1) + pits[:car].count(pit) for car, pit in enumerate(pits)]
    if len(set(bays)) == len(bays) and all(0 <= bay < MAX_CARS for bay in bays):
        return bays
    order = sorted(range(len(pits)), key=pits.__getitem__)
    return [order.index(car) for car in range(len(pits))]
