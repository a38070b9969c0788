"""What a calendar, a race and a spend may not exceed."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.championship.facts import Car
from rules.championship.ruleset import RuleSet
from rules.championship.terms import PointKind, Status
from rules.errors import IllegalError
from rules.numbers import ordinal

Namer = Callable[[int], str]


class Fault(NamedTuple):
    """Something wrong with one car of a result. `field` is a field of `Car`."""

    driver: int
    field: str
    message: str


class ResultError(IllegalError):
    """A result that cannot stand, with everything that is wrong with it."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__(" ".join(dict.fromkeys(fault.message for fault in faults)))
        self.faults = faults


def check_season_length(number: int, cancelled: int, rules: RuleSet) -> None:
    if number < 1:
        raise IllegalError("Rounds are numbered from 1.", "number")
    if number > rules.last_round(cancelled):
        raise IllegalError(
            f"There can be no round {number}: this season has at most {rules.max_races} races. "
            "Raise its max_races setting to add more.",
            "number",
        )


def check_spend(kind: PointKind, already_spent: int, rules: RuleSet) -> None:
    """`already_spent` counts this kind of point on this car in this race."""
    if kind is PointKind.DRIVER:
        in_use, most, who = rules.driver_points, rules.driver_points_per_race, "A driver may spend"
    else:
        in_use, most, who = rules.team_points, rules.team_points_per_car, "A car may be given"
    if not in_use:
        raise IllegalError(f"{kind.label}s are not used in this season.")
    if already_spent >= most:
        raise IllegalError(f"{who} at most {most} {kind.label}{'s' * (most > 1)} in a race.")


def race_faults(cars: Sequence[Car], rules: RuleSet, driver_name: Namer, team_name: Namer) -> Iterator[Fault]:
    for car in _repeats(cars, lambda car: car.driver):
        yield Fault(car.driver, "driver", f"{driver_name(car.driver)} is in this race twice.")
    for car in _repeats(cars, lambda car: car.place):
        yield Fault(car.driver, "place", f"Two cars are in {ordinal(car.place or 0)} place.")
    for car in _repeats(cars, lambda car: car.grid):
        yield Fault(car.driver, "grid", f"Two cars are {ordinal(car.grid or 0)} on the grid.")
    starters = [car for car in cars if car.started]
    for car in _repeats(starters, lambda car: car.team, rules.cars_per_team):
        limit = f"a team may race at most {rules.cars_per_team} (the cars_per_team setting)"
        yield Fault(car.driver, "team", f"{team_name(car.team or 0)} has too many cars: {limit}.")
    for car in _repeats(starters, lambda car: car.stands_in_for):
        yield Fault(car.driver, "stands_in_for", f"Two drivers stand in for {driver_name(car.stands_in_for or 0)}.")
    racing = {car.driver for car in starters}
    for car in cars:
        yield from _car_faults(car, racing, driver_name)


def _car_faults(car: Car, racing: set[int], name: Namer) -> Iterator[Fault]:
    """A name can cost a query, so it is asked for only where there is a fault."""
    who = car.driver
    if car.stands_in_for is not None and (car.stands_in_for in racing or car.stands_in_for == who):
        yield Fault(who, "stands_in_for", f"{name(car.stands_in_for)} is racing and needs no stand-in.")
    if car.status is Status.FINISHED and car.place is None:
        yield Fault(who, "place", f"{name(who)} finished, but has no place.")
    if car.place is not None and car.status not in (Status.FINISHED, Status.DISQUALIFIED):
        yield Fault(who, "place", f"{name(who)} did not finish, and so has no place.")
    if car.places_dropped and car.status is not Status.FINISHED:
        yield Fault(who, "places_dropped", f"{name(who)} did not finish, and so has no place to drop from.")


def _repeats(cars: Iterable[Car], value: Callable[[Car], int | None], allowed: int = 1) -> Iterator[Car]:
    seen: Counter[int | None] = Counter()
    for car in cars:
        seen[value(car)] += 1
        if value(car) is not None and seen[value(car)] > allowed:
            yield car
