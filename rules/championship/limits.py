"""What a calendar, a race and a spend may not exceed."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.championship.facts import Car
from rules.championship.ruleset import RuleSet
from rules.championship.terms import PointKind, Status
from rules.errors import IllegalError
from rules.messages import Message, Ordinal, Plural, SettingName, sentences

Namer = Callable[[int], str]


class Fault(NamedTuple):
    """Something wrong with one car of a result. `field` is a field of `Car`."""

    driver: int
    field: str
    message: Message


class ResultError(IllegalError):
    """A result that cannot stand, with everything that is wrong with it."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__(sentences(fault.message for fault in faults))
        self.faults = faults


def check_spend(kind: PointKind, already_spent: int, rules: RuleSet) -> None:
    """Refuses a spend that the rules do not allow.

    `already_spent` counts this kind of point on this car in this race.
    """
    if kind is PointKind.DRIVER:
        if not rules.driver_points:
            raise IllegalError(Message("spend.driver_points_off", "Driver Points are not used in this season."))
        if already_spent >= rules.driver_points_per_race:
            raise IllegalError(
                Plural(
                    "spend.driver_limit",
                    "A driver may spend at most {count} Driver Point in a race.",
                    "A driver may spend at most {count} Driver Points in a race.",
                    count=rules.driver_points_per_race,
                )
            )
    elif not rules.team_points:
        raise IllegalError(Message("spend.team_points_off", "Team Points are not used in this season."))
    elif already_spent >= rules.team_points_per_car:
        raise IllegalError(
            Plural(
                "spend.car_limit",
                "A car may be given at most {count} Team Point in a race.",
                "A car may be given at most {count} Team Points in a race.",
                count=rules.team_points_per_car,
            )
        )


def shared_grid_slot(slot: int) -> Message:
    return Message("grid.slot_shared", "Two cars are {slot} on the grid.", slot=Ordinal(slot))


def race_faults(cars: Sequence[Car], rules: RuleSet, driver_name: Namer, team_name: Namer) -> Iterator[Fault]:
    for car in _repeats(cars, lambda car: car.driver):
        said = Message("result.driver_twice", "{driver} is in this race twice.", driver=driver_name(car.driver))
        yield Fault(car.driver, "driver", said)
    for car in _repeats(cars, lambda car: car.place):
        said = Message("result.place_shared", "Two cars are in {place} place.", place=Ordinal(car.place or 0))
        yield Fault(car.driver, "place", said)
    for car in _repeats(cars, lambda car: car.grid):
        yield Fault(car.driver, "grid", shared_grid_slot(car.grid or 0))
    starters = [car for car in cars if car.started]
    for car in _repeats(starters, lambda car: car.team, rules.cars_per_team):
        said = Message(
            "result.too_many_cars",
            "{team} has too many cars: {setting} is {most}.",
            team=team_name(car.team or 0),
            setting=SettingName("cars_per_team"),
            most=rules.cars_per_team,
        )
        yield Fault(car.driver, "team", said)
    for car in _repeats(starters, lambda car: car.stands_in_for):
        absentee = driver_name(car.stands_in_for or 0)
        said = Message("result.two_stand_ins", "Two drivers stand in for {driver}.", driver=absentee)
        yield Fault(car.driver, "stands_in_for", said)
    racing = {car.driver for car in starters}
    for car in cars:
        yield from _car_faults(car, racing, driver_name)


def missing_places(places: Iterable[int | None]) -> list[int]:
    """The places that nobody holds, ahead of the last one that somebody does."""
    held = {place for place in places if place}
    return [place for place in range(1, max(held, default=0)) if place not in held]


def gap_faults(cars: Sequence[Car], before: Iterable[int | None], driver_name: Namer) -> Iterator[Fault]:
    """A gap that these cars open in the places. One that was there `before` stays, and an unplaced car fills one."""
    known = set(missing_places(before))
    opened = [place for place in missing_places(car.place for car in cars) if place not in known]
    shared = any(_repeats(cars, lambda car: car.place))
    if not shared and len(opened) > sum(car.status is Status.UNPLACED for car in cars):
        _, behind = min((car.place, car.driver) for car in cars if car.place and car.place > opened[0])
        said = Message(
            "result.gap", "Nobody is {place}, ahead of {driver}.", place=Ordinal(opened[0]), driver=driver_name(behind)
        )
        yield Fault(behind, "place", said)


def _car_faults(car: Car, racing: set[int], name: Namer) -> Iterator[Fault]:
    """The faults of one car. A name can cost a query, so it is asked for only where there is a fault."""
    who, absentee = car.driver, car.stands_in_for
    if absentee is not None and (absentee in racing or absentee == who):
        said = Message("result.absentee_races", "{driver} is racing and needs no stand-in.", driver=name(absentee))
        yield Fault(who, "stands_in_for", said)
    if car.status is Status.FINISHED and car.place is None:
        yield Fault(who, "place", Message("result.no_place", "{driver} finished, but has no place.", driver=name(who)))
    if car.place is not None and car.status not in (Status.FINISHED, Status.DISQUALIFIED):
        said = Message("result.placed_but_out", "{driver} did not finish, and so has no place.", driver=name(who))
        yield Fault(who, "place", said)
    if car.places_dropped and car.status is not Status.FINISHED:
        said = Message(
            "result.no_place_to_drop", "{driver} did not finish, and so has no place to drop from.", driver=name(who)
        )
        yield Fault(who, "places_dropped", said)


def _repeats(cars: Iterable[Car], value: Callable[[Car], int | None], allowed: int = 1) -> Iterator[Car]:
    seen: Counter[int | None] = Counter()
    for car in cars:
        seen[value(car)] += 1
        if value(car) is not None and seen[value(car)] > allowed:
            yield car
