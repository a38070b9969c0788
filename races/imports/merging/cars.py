"""One car's result in the form that the file, the baseline and the record are compared in."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from races.imports.reading.contents import FileResult
from rules.championship.facts import Car
from rules.championship.terms import Cause, Status
from rules.messages import Listed, Message, Ordinal, Plural

# An "ending", and whichever of `BLANK`'s details are given. Drivers and teams are names.
CarDetails = dict[str, Any]
Cars = dict[str, CarDetails]  # a round's, by driver

BLANK: Mapping[str, Any] = {
    "table": 1,
    "team": "",
    "grid": None,
    "laps": None,
    "out_order": None,
    "cause": "",
    "reason": "",
    "stands_in_for": "",
    "own_team": "",
    "places_dropped": 0,
    "disqualified": False,
    "penalty_reason": "",
}
PENALTIES = ("places_dropped", "disqualified")


class Ending(NamedTuple):
    """How a car's race ended on the track."""

    status: Status
    place: int | None = None


def detail(car: Mapping[str, Any], name: str) -> Any:
    return car.get(name, BLANK.get(name))


def without_blanks(car: Mapping[str, Any]) -> CarDetails:
    return {name: value for name, value in car.items() if name == "ending" or value != BLANK[name]}


def with_ending(details: CarDetails, status: Status, place: int | None) -> CarDetails:
    """The car with another ending. With its place on the track kept, a disqualification can be lifted later."""
    if status is Status.DISQUALIFIED and place:
        return details | {"ending": Ending(Status.FINISHED, place), "disqualified": True}
    return details | {"ending": Ending(status, place)}


def car_in_file(result: FileResult) -> CarDetails:
    """All that the file says of it. A blank is there only if the file has a cell for it."""
    details: CarDetails = {"disqualified": False}
    for name, blank in BLANK.items():
        value = getattr(result, name, blank) or blank
        if value != blank or name in result.stated:
            details[name] = value
    return with_ending(details, result.status or Status.UNPLACED, result.place)


def renamed(cars: Cars, driver: Callable[[str], str], team: Callable[[str], str] = str) -> Cars:
    namers = {"team": team, "own_team": team, "stands_in_for": driver}
    return {
        driver(name): car | {key: namer(car[key]) for key, namer in namers.items() if isinstance(car.get(key), str)}
        for name, car in cars.items()
    }


def by_table(cars: Cars) -> dict[int, Cars]:
    tables: dict[int, Cars] = {}
    for driver, car in cars.items():
        tables.setdefault(detail(car, "table"), {})[driver] = car
    return tables


def for_scoring(cars: Iterable[CarDetails]) -> list[Car]:
    """The rules' own cars, each with its index as its driver."""
    return [
        Car(
            index,
            None,
            *car["ending"],
            **{name: detail(car, name) for name in ("grid", "laps", "out_order", *PENALTIES)},
        )
        for index, car in enumerate(cars)
    ]


def describe(car: CarDetails | None, beside: CarDetails | None, game: str) -> Message:
    """The car's ending, with each detail in which it differs from the other."""
    if car is None:
        return Message("import.no_result", "No result")
    ending = car["ending"]
    differing = [name for name in BLANK if beside is not None and detail(car, name) != detail(beside, name)]
    shown = [name for name in BLANK if name in differing or (name in PENALTIES and detail(car, name))]
    details = [_describe_detail(name, detail(car, name), game) for name in shown if detail(car, name)]
    parts = Listed([Ordinal(ending.place) if ending.place else ending.status.message, *details], ",")
    return Message("import.car", "{details}", details=parts)


def _describe_detail(name: str, value: Any, game: str) -> Message:
    match name:
        case "table":
            return Message("import.detail_table", "table {number}", number=value)
        case "team":
            return Message("import.detail_team", "for {team}", team=value)
        case "grid":
            return Message("import.detail_grid", "{slot} on the grid", slot=Ordinal(value))
        case "laps":
            return Plural("import.detail_laps", "{count} lap", "{count} laps", count=value)
        case "out_order":
            return Message("import.detail_out_order", "{turn} to drop out", turn=Ordinal(value))
        case "cause":
            return Cause(value).message_in(game)
        case "stands_in_for":
            return Message("import.detail_stands_in_for", "standing in for {driver}", driver=value)
        case "own_team":
            return Message("import.detail_own_team", "on loan from {team}", team=value)
        case "places_dropped":
            return Plural("import.detail_dropped", "dropped {count} place", "dropped {count} places", count=value)
        case "disqualified":
            return Status.DISQUALIFIED.message
    return Message("import.detail_reason", "“{reason}”", reason=value)
