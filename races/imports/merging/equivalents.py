"""Where a file says what the record says, but in the way that a sheet must: the merge sees no change there."""

from itertools import count, islice

from races.imports.merging.cars import PENALTIES, Cars, Ending, by_table, detail, for_scoring
from races.imports.merging.three_way import UNKNOWN
from rules.championship.ruleset import RuleSet
from rules.championship.scoring import classify
from rules.championship.terms import NON_STARTERS, Status


def in_the_records_terms(cars: Cars, stored: Cars, rules: RuleSet) -> Cars:
    """A file's cars, or a baseline's, as they are to be compared with the stored ones."""
    if not stored or any(car["ending"] is UNKNOWN for car in cars.values()):
        return cars
    cars = dict(cars)
    for table in by_table(stored).values():
        cars |= _places_known(cars, table, rules)
        cars |= _before_penalties(cars, table)
    return cars


def _places_known(cars: Cars, table: Cars, rules: RuleSet) -> Cars:
    """A sheet of points cannot tell seventh place from a retirement."""
    starters = {driver: car for driver, car in table.items() if car["ending"].status not in NON_STARTERS}
    paid = sum(points > 0 for points in rules.points_table(len(starters)))
    final = _classified(table)
    return {
        driver: cars[driver] | {"ending": car["ending"]}
        for driver, car in starters.items()
        if driver in cars
        and cars[driver]["ending"].status is Status.UNPLACED
        and not 0 < (car["ending"].place or 0) <= paid
        and not 0 < final.get(driver, 0) <= paid
    }


def _before_penalties(cars: Cars, table: Cars) -> Cars:
    """A sheet that shows a penalised car where its penalty puts it must not have that penalty applied again."""
    penalised = [
        driver
        for driver, car in table.items()
        if driver in cars
        and any(detail(car, name) and detail(cars[driver], name) in (0, UNKNOWN) for name in PENALTIES)
    ]
    final = _classified(table) if penalised else {}
    shown = {driver: table[driver]["ending"] for driver in penalised if _shows(cars, table, driver, final.get(driver))}
    if not shown:
        return {}
    number = detail(next(iter(table.values())), "table")
    rivals = (driver for driver, car in cars.items() if driver in table or detail(car, "table") == number)
    placed = {driver: place for driver in rivals if (place := cars[driver]["ending"].place)}
    others = sorted((driver for driver in placed if driver not in shown), key=placed.__getitem__)
    # The places that the sheet uses, and after them one for each car that it has taken out of the order.
    slots = sorted(set(placed.values()) - {ending.place for ending in shown.values()})
    highest = max([*placed.values(), *(ending.place or 0 for ending in shown.values())], default=0)
    slots += islice(count(highest + 1), len(others))
    endings = shown | {driver: Ending(Status.FINISHED, slot) for driver, slot in zip(others, slots, strict=False)}
    return {driver: cars[driver] | {"ending": ending} for driver, ending in endings.items()}


def _shows(cars: Cars, table: Cars, driver: str, final_place: int | None) -> bool:
    ending = cars[driver]["ending"]
    if detail(table[driver], "disqualified"):
        return bool(ending.status is Status.DISQUALIFIED)
    return bool(ending.place == final_place != table[driver]["ending"].place)


def _classified(table: Cars) -> dict[str, int]:
    drivers = list(table)
    return {drivers[index]: place for index, place in classify(for_scoring(table.values())).items()}
