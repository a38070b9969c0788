"""A Cockpit weekend as messages."""

from rules.championship.terms import Cause
from rules.cockpit.car import Car, Event, EventKind
from rules.cockpit.movement import GEAR_NAMES
from rules.cockpit.panel import TYRE_LABELS, TYRE_TYPES
from rules.cockpit.qualifying import Qualified
from rules.cockpit.race import CockpitRace
from rules.cockpit.table import PART_LABELS, PARTS, TOP_GEAR, TYRES
from rules.messages import Listed, Message, Ordinal, Plural, sentences

_PLAIN = {
    EventKind.LATE_START: Message("cockpit.event.late_start", "{car} misses the green light."),
    EventKind.BRAKING: Message("cockpit.event.braking", "{car} stands on the brakes."),
    EventKind.SKID: Message("cockpit.event.skid", "{car} spins on the oil."),
    EventKind.REJOINED: Message("cockpit.event.rejoined", "{car} is back on the track."),
    EventKind.PIT_STOP: Message("cockpit.event.pit_stop", "{car} stops in the pits."),
    EventKind.NO_SIGNAL: Message("cockpit.event.no_signal", "No signal from the mechanic: {car} has to wait."),
    EventKind.SIGNAL: Message("cockpit.event.signal", "{car} gets the mechanic's signal and pulls away."),
}
_RETIREMENTS = {
    Cause.COLLISION: Message("cockpit.out.collision", "{car} has no car left, and retires."),
    Cause.OTHER: Message("cockpit.out.idle", "{car} is getting nowhere, and is flagged off."),
    Cause.SUSPENSION: Message("cockpit.out.suspension", "{car} abandons the race with a broken suspension."),
    Cause.TIRES: Message("cockpit.out.tyres", "{car} abandons the race with no tyres left."),
    Cause.SPOILER: Message("cockpit.out.spoiler", "{car} abandons the race with a broken spoiler."),
    Cause.BRAKES: Message("cockpit.out.brakes", "{car} abandons the race with no brakes left."),
}
_SLOT = Message("cockpit.event.slot", "{slot} {car}")


class Commentator:
    def __init__(self, race: CockpitRace) -> None:
        self._race = race
        self._names = [entrant.name for entrant in race.setup.entrants]

    def build_up(self) -> list[Message]:
        """What happened before the start. To be called on the grid, once the first weather card is up."""
        race = self._race
        lines = [self._qualified(place, result) for place, result in enumerate(race.qualified, start=1)]
        if [result.driver for result in race.qualified] != [car.index for car in race.grid]:
            slots = Listed((_SLOT.given(slot=car.slot + 1, car=self._names[car.index]) for car in race.grid), ",")
            lines.append(Message("cockpit.event.grid", "The grid: {slots}.", slots=slots))
        if race.table.f1:
            percent = round(100 * race.track.weather.chance_of_rain)
            lines.append(
                Message("cockpit.event.forecast", "The forecast gives a {percent}% chance of rain.", percent=percent)
            )
            for kind in TYRE_TYPES:
                if names := [self._names[car.index] for car in race.grid if car.panel.tyre_type == kind]:
                    lines.append(
                        Message(
                            "cockpit.event.on_tyres",
                            "On {tyres} tyres: {cars}.",
                            tyres=TYRE_LABELS[kind],
                            cars=Listed(names, ","),
                        )
                    )
            if race.track.weather.raining:
                lines.append(Message("cockpit.event.wet_start", "The race starts in the rain."))
            else:
                lines.append(Message("cockpit.event.dry_start", "The race starts in the sun."))
        return lines

    def _qualified(self, place: int, result: Qualified[int]) -> Message:
        name, moves = self._names[result.driver], result.lap.moves
        if place == 1:
            line = Plural(
                "cockpit.event.pole",
                "{car} takes pole in {count} move.",
                "{car} takes pole in {count} moves.",
                count=moves,
                car=name,
            )
        else:
            line = Plural(
                "cockpit.event.qualifies",
                "{car} qualifies {place} in {count} move.",
                "{car} qualifies {place} in {count} moves.",
                count=moves,
                car=name,
                place=Ordinal(place),
            )
        if result.tie_break is None:
            return line
        return sentences([line, Message("cockpit.event.tie", "Tie-break: {reason}.", reason=result.tie_break)])

    def describe(self, events: list[Event]) -> list[Message]:
        """The commentary on one step. A change of weather speaks for all the limiter pins that it moves."""
        if weather := next((event for event in events if event.kind is EventKind.WEATHER), None):
            return [self._weather()] if weather.detail else []
        return [line.given(car=self._names[event.car]) for event in events if (line := self._line(event))]

    def new_leader(self, car: int) -> Message:
        return Message("cockpit.event.lead", "{car} takes the lead.", car=self._names[car])

    def _weather(self) -> Message:
        if self._race.track.weather.raining:
            return Message("cockpit.event.rain", "It starts to rain: cars on slicks lose a gear.")
        return Message("cockpit.event.sun", "The sun comes out: cars on biscoito tyres lose a gear.")

    def _line(self, event: Event) -> Message | None:
        """What is said of an event, still to be given the car's name."""
        car = self._race.cars[event.car]
        match event.kind, event.detail:
            case EventKind.GRAVEL, int(gear):
                return Message("cockpit.event.gravel", "{car} runs into the gravel in {gear}.", gear=GEAR_NAMES[gear])
            case EventKind.COLLISION, int(other):
                return Message("cockpit.event.collision", "{car} runs into {other}.", other=self._names[other])
            case EventKind.RESTART, int(other):
                return _restart(car).given(other=self._names[other])
            case EventKind.SPEED_LIMIT, int(top):
                return _speed_limit(top)
            case EventKind.REPAIR_BEGUN | EventKind.REPAIRED, str(job):
                return _repair(job, done=event.kind is EventKind.REPAIRED)
            case EventKind.ABANDONED, _:
                return _RETIREMENTS[car.cause or Cause.OTHER]
            case EventKind.FINISHED, _:
                return self._finish(car)
            case EventKind.LAP, _:
                return self._lap(car)
        return _PLAIN.get(event.kind)

    def _finish(self, car: Car) -> Message:
        if self._race.table.finish_by_distance:
            return Message("cockpit.event.flag", "{car} takes the flag.")
        if place := self._race.track.finished.index(car):
            return Message("cockpit.event.finish", "{car} finishes {place}.", place=Ordinal(place + 1))
        return Message("cockpit.event.win", "{car} takes the flag and wins.")

    def _lap(self, car: Car) -> Message | None:
        laps = self._race.table.laps
        if car.laps == laps or any(other.laps >= car.laps for other in self._race.cars if other is not car):
            return None
        if car.laps + 1 == laps:
            return Message("cockpit.event.last_lap", "{car} leads into the last lap.")
        return Message("cockpit.event.lap", "{car} leads into lap {lap}.", lap=car.laps + 1)


def _restart(car: Car) -> Message:
    if car.cause:
        return Message("cockpit.event.restart", "{car} hits {other} at the start, so the race starts again.")
    return Message(
        "cockpit.event.restart_in_reserve",
        "{car} hits {other} at the start, so the race starts again. {car} takes the reserve car.",
    )


def _speed_limit(top: int) -> Message:
    if top == TOP_GEAR:
        return Message("cockpit.event.no_limit", "{car} has every gear again.")
    return Message("cockpit.event.limit", "{car} is held to {gear}.", gear=GEAR_NAMES[top])


def _repair(job: str, *, done: bool) -> Message:
    part = PART_LABELS[TYRES if job in TYRE_TYPES else PARTS.index(job)]
    if not done:
        return Message("cockpit.event.repair_begun", "The mechanics start a repair for {car}: {part}.", part=part)
    if job in TYRE_TYPES:
        return Message("cockpit.event.new_tyres", "{car} takes new {tyres} tyres.", tyres=TYRE_LABELS[job])
    return Message("cockpit.event.repaired", "The mechanics finish a repair for {car}: {part}.", part=part)
