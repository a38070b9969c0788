"""Events in plain words."""

from string import Formatter

from rules.championship.terms import Cause
from rules.formule_de.car import PARTS, Car
from rules.formule_de.circuit import Circuit
from rules.formule_de.course import Overshoot
from rules.formule_de.events import Event
from rules.formule_de.handling import Fittings
from rules.formule_de.weather import Weather

_REASONS = {
    Cause.BODYWORK: "the bodywork is wrecked",
    Cause.ENGINE: "the engine has blown",
    Cause.SUSPENSION: "the suspension has collapsed",
    Cause.OVERSHOOT: "too fast for the corner",
    Cause.HEAVY_OVERSHOOT: "far too fast for the corner",
    Cause.BLOCKED: "boxed in, with no way to stop",
    Cause.TIRES: "the tires are gone",
}


class Commentator(Formatter):
    """In an event's words, `{n:th}` is an ordinal, and `{n:tire}` is a count of that thing."""

    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit

    def say(self, event: Event, car: Car | None, details: dict[str, object]) -> str:
        if isinstance(design := details.get("design"), tuple):
            details = details | {"design": [f"{points} {part}" for points, part in zip(design, PARTS, strict=True)]}
        return self.format(event.value, car=car and car.name, **details)

    def format_field(self, value: object, format_spec: str) -> str:
        match value:
            case int() if format_spec == "th":
                return f"{value}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(value, 'th') }"
            case int() if format_spec:
                return f"{value} {format_spec}{'' if value == 1 else 's'}"
            case Cause():
                return _REASONS[value]
            case Weather():
                return str(value).lower()
            case Overshoot():
                return self._corner(value)
            case Fittings():
                extras = ["the high wing"] * value.high_wing + ["the RSJ407C"] * value.rsj407c
                return _listed([f"{value.compound} tires", *extras])
            case list():
                return _listed(list(dict.fromkeys(value)))
        return str(value)

    def _corner(self, overshoot: Overshoot) -> str:
        circuit = self._circuit
        exit_at = overshoot.exit_progress * circuit.length / circuit.lap_progress
        number = sum(start < exit_at for start in circuit.corner_starts)
        return circuit.corners[number - 1].name or f"corner {number}"


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
