"""Two people with one name. They are told apart by team, car number or player, or else the import asks."""

from collections.abc import Callable, Mapping

from races.imports.names import Names, key_of
from races.imports.reading.contents import FileResult, FileSeason
from races.imports.reading.remarks import Findings, Question
from rules.messages import Listed, Message

_MARKS: tuple[Callable[[FileResult], str], ...] = (
    lambda car: car.team,
    lambda car: f"#{car.number.lstrip('#')}" if car.number else "",
    lambda car: car.player,
)


def name_drivers(contents: FileSeason, names: Names, team_of: Mapping[str, str], findings: Findings) -> None:
    """Gives every result its driver's one name. `team_of` holds the teams of those already in the season."""
    by_name: dict[str, list[tuple[int, FileResult]]] = {}
    for index, race in enumerate(contents.rounds):
        for car in race.results:
            car.driver = names.told(f"line {car.source.line}") or car.driver
            by_name.setdefault(key_of(car.driver), []).append((index, car))
    for cars in by_name.values():
        if len({index for index, _ in cars}) < len(cars):
            _tell_apart(cars, names, team_of, findings)
    for race in contents.rounds:
        race.results = [car for car in race.results if car.driver]
    everyone = [*contents.results(), *contents.entrants]
    for car in everyone:
        car.driver = names.resolve(_already_told_apart(car, names) or car.driver)
    for car in everyone:
        car.stands_in_for = names.resolve(car.stands_in_for)


def _already_told_apart(car: FileResult, names: Names) -> str | None:
    marked = (f"{car.driver} ({mark(car)})" for mark in _MARKS if mark(car))
    return next((name for name in marked if key_of(name) in names.known or key_of(name) in names.former), None)


def _tell_apart(
    cars: list[tuple[int, FileResult]], names: Names, team_of: Mapping[str, str], findings: Findings
) -> None:
    name = cars[0][1].driver
    for mark in _MARKS:
        if all(mark(car) for _, car in cars) and len({(at, key_of(mark(car))) for at, car in cars}) == len(cars):
            # One who is already in the season, with this team, stays who they are.
            own_team = team_of.get(names.find(name) or "") if mark is _MARKS[0] else None
            for _, car in cars:
                car.driver = name if car.team == own_team else f"{name} ({mark(car)})"
            message = Message(
                "import.namesakes",
                "{name} is in one race more than once. Read as different drivers: {drivers}.",
                name=name,
                drivers=Listed(dict.fromkeys(car.driver for _, car in cars)),
            )
            findings.warn(message)
            return
    seen: set[int] = set()
    for index, car in cars:
        if index in seen:
            line = car.source.line or 0
            message = Message(
                "import.name_twice",
                "{name} is in one race twice. If line {line} is another person, what is their name?",
                name=name,
                line=line,
            )
            findings.ask(Question(f"drivers:line {line}", message, cells=(car.source,)))
            car.driver = ""
        seen.add(index)
