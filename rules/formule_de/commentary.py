"""Events as messages."""

from rules.championship.terms import Cause
from rules.formule_de.car import PART_LABELS, PARTS, Car
from rules.formule_de.circuit import Circuit
from rules.formule_de.course import Overshoot
from rules.formule_de.events import Event
from rules.formule_de.handling import Compound, Fittings
from rules.formule_de.weather import Weather
from rules.messages import Listed, Message, Ordinal, Parameter

_REASONS = {
    Cause.BODYWORK: Message("formule_de.out.bodywork", "The bodywork is wrecked."),
    Cause.ENGINE: Message("formule_de.out.engine", "The engine has blown."),
    Cause.SUSPENSION: Message("formule_de.out.suspension", "The suspension has collapsed."),
    Cause.OVERSHOOT: Message("formule_de.out.overshoot", "The car was too fast for the corner."),
    Cause.HEAVY_OVERSHOOT: Message("formule_de.out.heavy_overshoot", "The car was far too fast for the corner."),
    Cause.BLOCKED: Message("formule_de.out.blocked", "The car was boxed in, with no way to stop."),
    Cause.TIRES: Message("formule_de.out.tires", "The tires are gone."),
}
_TIRES = {
    Compound.HARD: Message("formule_de.fitted.hard", "hard tires"),
    Compound.SOFT: Message("formule_de.fitted.soft", "soft tires"),
    Compound.RAIN: Message("formule_de.fitted.rain", "rain tires"),
}
_HIGH_WING = Message("formule_de.fitted.high_wing", "high wing")
_RSJ407C = Message("formule_de.fitted.rsj407c", "RSJ407C engine")
_POINTS = Message("formule_de.part_points", "{part} {points}")


def commentary(circuit: Circuit, event: Event, car: Car | None, details: dict[str, object]) -> Message:
    params = {name: _parameter(circuit, value) for name, value in details.items()}
    wording: Message = event.value
    return wording.given(**params, **({"car": car.name} if car else {}))


def _parameter(circuit: Circuit, value: object) -> Parameter:
    match value:
        case Cause():
            return _REASONS[value]
        case Compound():
            return _TIRES[value]
        case Weather():
            return value.message
        case Overshoot():
            return _corner(circuit, value)
        case Fittings():
            return Listed([_TIRES[value.compound], *[_HIGH_WING] * value.high_wing, *[_RSJ407C] * value.rsj407c], ",")
        case tuple():  # a design
            return Listed((_POINTS.given(part=part, points=n) for part, n in zip(PART_LABELS, value, strict=True)), ",")
        case list():  # repairs
            return Listed(PART_LABELS[PARTS.index(part)] for part in dict.fromkeys(value))
    assert isinstance(value, int | str | Ordinal)
    return value


def _corner(circuit: Circuit, overshoot: Overshoot) -> Parameter:
    exit_at = overshoot.exit_progress * circuit.length / circuit.lap_progress
    number = sum(start < exit_at for start in circuit.corner_starts)
    return circuit.corners[number - 1].name or Message("circuit.corner", "Corner {number}", number=number)
