"""The three-way merge of one round's result, car by car and detail by detail."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from races.imports.merging.cars import BLANK, PENALTIES, CarDetails, Cars, by_table, detail, without_blanks
from races.imports.merging.three_way import UNKNOWN, Changed, Side, compare
from rules.championship.terms import Status

_OF_A_RETIREMENT = ("out_order", "cause", "reason")


@dataclass
class MergedResult:
    """One race's cars, merged from the file and the record.

    `conflicts` and `behind` hold drivers. A conflict is listed even where a winner has settled it.
    """

    cars: Cars = field(default_factory=dict)
    conflicts: set[str] = field(default_factory=set)
    behind: set[str] = field(default_factory=set)


def merge_result(baseline: Cars, stored: Cars, in_file: Cars, winner: Side | None) -> MergedResult:
    """One race's cars, merged three ways. With no winner, each conflict keeps what is stored."""
    merged = MergedResult()
    for driver in {**in_file, **stored}:
        before, ours, theirs = baseline.get(driver), stored.get(driver), in_file.get(driver)
        if ours is not None and theirs is not None:
            car: CarDetails | None = _merge_car(merged, driver, before or {}, ours, theirs, winner)
        else:
            changed = _presence(before, ours, theirs)
            _note(merged, driver, changed)
            car = theirs if changed.goes_to_file(winner) else ours
        if car is not None:
            merged.cars[driver] = without_blanks(car)
    if stored and merged.cars != stored:
        _keep_the_order_whole(merged, stored, in_file, winner)
        _keep_the_grid_whole(merged, stored, in_file, winner)
    return merged


def _note(merged: MergedResult, driver: str, changed: Changed) -> None:
    if changed is Changed.IN_BOTH:
        merged.conflicts.add(driver)
    elif changed is Changed.IN_PITWALL:
        merged.behind.add(driver)


def _presence(before: CarDetails | None, ours: CarDetails | None, theirs: CarDetails | None) -> Changed:
    """For a car that only one side has. A file never removes a stored result unasked."""
    if theirs is None:
        return Changed.IN_PITWALL if before is None else Changed.IN_BOTH
    return compare(before and before["ending"], None, theirs["ending"])


def _merge_car(
    merged: MergedResult, driver: str, before: CarDetails, ours: CarDetails, theirs: CarDetails, winner: Side | None
) -> CarDetails:
    car = dict(ours)
    for name, value in theirs.items():
        earlier = detail(before, name)
        if value == BLANK.get(name) and (earlier is UNKNOWN or earlier == value):
            # A blank takes back only what a file has brought. Otherwise it is silence.
            if name == "places_dropped" and detail(ours, name):
                merged.behind.add(driver)
            continue
        changed = compare(earlier, detail(ours, name), value)
        _note(merged, driver, changed)
        if changed.goes_to_file(winner):
            car[name] = value
    if car["ending"].place and not ours["ending"].place:
        car = {name: value for name, value in car.items() if name not in _OF_A_RETIREMENT or name in theirs}
    if detail(car, "places_dropped") and not car["ending"].place and not detail(theirs, "places_dropped"):
        # The file says that the car did not finish, which leaves its penalty no place to drop from.
        merged.conflicts.add(driver)
        if not Changed.IN_BOTH.goes_to_file(winner):
            return ours
        car["places_dropped"] = 0
    if any(detail(ours, name) for name in PENALTIES) and not any(detail(car, name) for name in PENALTIES):
        car["penalty_reason"] = detail(theirs, "penalty_reason")
    return car


def _keep_the_order_whole(merged: MergedResult, stored: Cars, in_file: Cars, winner: Side | None) -> None:
    """Two sound corrections can put two cars in one place, or leave a place empty. Then one side's order stands."""
    shared = _sharing(merged.cars, lambda car: car["ending"].place)
    if not shared and _empty_places(merged.cars) <= _empty_places(stored) | _empty_places(in_file):
        return
    differing = {driver for driver in {*stored, *in_file} if _slot(stored.get(driver)) != _slot(in_file.get(driver))}
    merged.conflicts |= differing
    merged.behind -= differing
    side = in_file if Changed.IN_BOTH.goes_to_file(winner) else stored
    for driver in differing:
        if driver not in side:
            merged.cars.pop(driver, None)
            continue
        car = merged.cars.get(driver, side[driver]) | {"ending": side[driver]["ending"]}
        car |= {"table": detail(side[driver], "table")} if side is stored or "table" in side[driver] else {}
        merged.cars[driver] = without_blanks(car if car["ending"].place else car | {"places_dropped": 0})


def _keep_the_grid_whole(merged: MergedResult, stored: Cars, in_file: Cars, winner: Side | None) -> None:
    shared = _sharing(merged.cars, lambda car: car.get("grid"))
    if not shared:
        return
    merged.conflicts |= shared
    if Changed.IN_BOTH.goes_to_file(winner):
        grid = {driver: car["grid"] for driver, car in in_file.items() if car.get("grid")}
        grid = dict.fromkeys(shared) | grid
    else:
        grid = {driver: stored.get(driver, {}).get("grid") for driver in merged.cars}
    for driver in grid.keys() & merged.cars.keys():
        merged.cars[driver] = without_blanks(merged.cars[driver] | {"grid": grid[driver]})


def _slot(car: CarDetails | None) -> object:
    return car and (car["ending"], detail(car, "table"))


def _sharing(cars: Cars, number_of: Callable[[CarDetails], int | None]) -> set[str]:
    slots = {driver: (detail(car, "table"), number_of(car)) for driver, car in cars.items() if number_of(car)}
    counts = Counter(slots.values())
    return {driver for driver, slot in slots.items() if counts[slot] > 1}


def _empty_places(cars: Cars) -> set[tuple[int, int]]:
    """Any of them may belong to a car whose place is unknown."""
    empty = set()
    for number, table in by_table(cars).items():
        if all(car["ending"].status is not Status.UNPLACED for car in table.values()):
            places = {car["ending"].place or 0 for car in table.values()}
            empty |= {(number, place) for place in range(1, max(places)) if place not in places}
    return empty
