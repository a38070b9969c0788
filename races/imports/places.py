"""What is wrong with a race's places, said of the cells that hold them."""

from races.imports.merging.cars import Cars, by_table
from races.imports.reading.contents import FileResult, FileRound
from races.imports.reading.remarks import Findings
from rules.championship.limits import missing_places
from rules.messages import Listed, Message, Ordinal, Plural

_MOST_NAMED = 5


def refuse_shared_places(race: FileRound, number: int, findings: Findings) -> None:
    tables: dict[int, dict[int, list[FileResult]]] = {}
    for car in race.results:
        if car.place:
            tables.setdefault(car.table, {}).setdefault(car.place, []).append(car)
    for places in tables.values():
        for place, cars in places.items():
            if len(cars) > 1:
                _refuse_shared(race, number, place, cars, findings)


def warn_of_skipped_places(cars: Cars, number: int, findings: Findings) -> None:
    for table in by_table(cars).values():
        if skipped := missing_places(car["ending"].place for car in table.values()):
            message = Plural(
                "import.skipped_places",
                "Round {number} skips {count} place, {places}. Nobody is moved up.",
                "Round {number} skips {count} places, starting with {places}. Nobody is moved up.",
                count=len(skipped),
                number=number,
                places=Listed(map(Ordinal, skipped[:_MOST_NAMED])),
            )
            findings.warn(message)


def _refuse_shared(race: FileRound, number: int, place: int, cars: list[FileResult], findings: Findings) -> None:
    message = Message(
        "import.shared_place",
        "{drivers} share {place} place in round {number}. Give each a place of their own.",
        drivers=Listed(car.driver for car in cars[:_MOST_NAMED]),
        place=Ordinal(place),
        number=number,
    )
    for car in cars:
        findings.refuse(message, car.source)
    # Recording the rest finds their faults too, without finding this one again.
    refused = set(map(id, cars[1:]))
    race.results = [car for car in race.results if id(car) not in refused]
