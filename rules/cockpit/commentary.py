"""A Cockpit weekend in plain words."""

from rules.championship.terms import Cause
from rules.cockpit.car import Event, Kind
from rules.cockpit.movement import GEAR_NAMES
from rules.cockpit.panel import TYRE_TYPES
from rules.cockpit.qualifying import DICE, Qualified
from rules.cockpit.race import CockpitRace
from rules.cockpit.table import TOP_GEAR

_PLAIN = {
    Kind.LATE_START: "{name} misses the green light.",
    Kind.BRAKING: "{name} stands on the brakes.",
    Kind.SKID: "{name} spins on the oil.",
    Kind.REJOINED: "{name} is back on the track.",
    Kind.PIT_STOP: "{name} stops in the pits.",
    Kind.NO_SIGNAL: "No signal from the mechanic: {name} has to wait.",
    Kind.SIGNAL: "{name} gets the mechanic's signal and pulls away.",
}
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")


class Commentator:
    def __init__(self, race: CockpitRace) -> None:
        self._race = race
        self._names = [entrant.name for entrant in race.setup.entrants]

    def build_up(self) -> list[str]:
        """To be called on the grid, once the first weather card is up."""
        race = self._race
        lines = [self._qualified(place, result) for place, result in enumerate(race.qualified)]
        if [result.driver for result in race.qualified] != [car.index for car in race.grid]:
            squares = ", ".join(f"{car.slot + 1} {self._names[car.index]}" for car in race.grid)
            lines.append(f"The grid: {squares}.")
        if race.table.f1:
            lines.append(f"The forecast gives a {race.track.weather.chance_of_rain:.0%} chance of rain.")
            for kind in TYRE_TYPES:
                if names := [self._names[car.index] for car in race.grid if car.panel.tyre_type == kind]:
                    lines.append(f"On {kind} tyres: {', '.join(names)}.")
            lines.append(f"The race starts in the {'rain' if race.track.weather.raining else 'sun'}.")
        return lines

    def _qualified(self, place: int, result: Qualified[int]) -> str:
        feat = f"qualifies {_PLACES[place]}" if place else "takes pole"
        reason = "on the dice" if result.tie_break == DICE else f"with {result.tie_break}"
        tie = f", winning the tie {reason}" if result.tie_break else ""
        return f"{self._names[result.driver]} {feat} in {result.lap.moves} moves{tie}."

    def describe(self, events: list[Event]) -> list[str]:
        """The events of one step. A change of weather speaks for all the limiter pins that it moves."""
        if weather := next((event for event in events if event.kind is Kind.WEATHER), None):
            return [self._weather()] if weather.detail else []
        return [line for event in events if (line := self._line(event))]

    def new_leader(self, car: int) -> str:
        return f"{self._names[car]} takes the lead."

    def _weather(self) -> str:
        if self._race.track.weather.raining:
            return "It starts to rain: cars on slicks lose a gear."
        return "The sun comes out: cars on biscoito tyres lose a gear."

    def _line(self, event: Event) -> str:
        name, (kind, _, detail) = self._names[event.car], event
        match kind, detail:
            case Kind.GRAVEL, int(gear):
                return f"{name} runs into the gravel in {GEAR_NAMES[gear]}."
            case Kind.COLLISION, int(other):
                return f"{name} runs into {self._names[other]}."
            case Kind.RESTART, int(other):
                reserve = "" if self._race.cars[event.car].cause else f" {name} takes the reserve car."
                return f"{name} hits {self._names[other]} at the start, so the race starts again.{reserve}"
            case Kind.SPEED_LIMIT, int(top):
                return f"{name} has every gear again." if top == TOP_GEAR else f"{name} is held to {GEAR_NAMES[top]}."
            case Kind.REPAIR_BEGUN, str(job):
                return f"The mechanics start on {name}'s {'tyres' if job in TYRE_TYPES else job}."
            case Kind.REPAIRED, str(job):
                return f"{name} takes new {job} tyres." if job in TYRE_TYPES else f"{name} has the {job} repaired."
            case Kind.LAP | Kind.FINISHED | Kind.ABANDONED, _:
                return self._standing(event, name)
        return _PLAIN.get(kind, "").format(name=name)

    def _standing(self, event: Event, name: str) -> str:
        race, car = self._race, self._race.cars[event.car]
        if event.kind is Kind.FINISHED:
            place = race.track.finished.index(car)
            if race.table.finish_by_distance:
                return f"{name} takes the flag."
            return f"{name} finishes {_PLACES[place]}." if place else f"{name} takes the flag and wins."
        if car.cause and event.kind is Kind.ABANDONED:
            if car.cause is Cause.COLLISION:
                return f"{name} has no car left, and retires."
            return f"{name} abandons the race: {'tyres' if car.cause is Cause.TIRES else car.cause.value}."
        first_round = all(other.laps < car.laps for other in race.cars if other is not car)
        if not first_round or car.laps == race.table.laps:
            return ""
        return f"{name} leads into {'the last lap' if car.laps + 1 == race.table.laps else f'lap {car.laps + 1}'}."
