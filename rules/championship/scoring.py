"""Points Distribution: from the order on the track to the classification, and who is paid for it."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from rules.championship.facts import Car, RoundFacts, SeasonFacts
from rules.championship.house_rules import GuestPoints, Retirements, StandInPoints, StandInTeam
from rules.championship.points import Points, exact
from rules.championship.ruleset import RuleSet
from rules.championship.terms import Status

_STATUS_ORDER = {status: order for order, status in enumerate(Status)}
_FINISHED = Status.FINISHED  # asked of every car, and Python 3.11 is slow to look a member up


class Score(NamedTuple):
    """One car in the final classification. `driver` and `team` are those credited, if any."""

    car: Car
    place: int | None
    status: Status
    points: Points
    driver: int | None
    team: int | None

    @property
    def won(self) -> bool:
        return self.place == 1 and self.status is _FINISHED


def classify(cars: Sequence[Car], retirements: Retirements = Retirements.UNPLACED) -> dict[int, int]:
    """Each placed driver's final place. A place number that the result skips stays empty."""
    on_track = sorted([car for car in cars if car.place], key=attrgetter("place"))
    order = [car for car in on_track if not car.disqualified and car.status is _FINISHED]
    # From the back, so that a car is not handed its places again by the penalty of one behind it.
    for index in reversed(range(len(order))):
        if dropped := order[index].places_dropped:
            order.insert(index + dropped, order.pop(index))
    places = {car.driver: slot.place or 0 for car, slot in zip(order, on_track, strict=False)}
    if retirements is not Retirements.UNPLACED:
        unplaced = sum(car.status is Status.UNPLACED for car in cars)
        places |= _place_retirements(cars, retirements, behind=max(places.values(), default=0) + unplaced)
    return places


def _place_retirements(cars: Sequence[Car], method: Retirements, behind: int) -> dict[int, int]:
    """The retirements' places. Cars that cannot be told apart share the lowest of theirs, so none is overpaid."""

    def key(car: Car) -> tuple[int, int]:
        laps, out_order = -(car.laps or 0), -(car.out_order or 0)
        return (laps, out_order) if method is Retirements.BY_DISTANCE else (out_order, laps)

    retired = [car for car in cars if car.status is Status.RETIRED and not car.disqualified]
    keys = sorted(map(key, retired))
    return {car.driver: behind + bisect_right(keys, key(car)) for car in retired}


def score_race(cars: Sequence[Car], rules: RuleSet, round_number: int = 0, guests: Collection[int] = ()) -> list[Score]:
    """The race in its final order."""
    places = classify(cars, rules.retirements)
    table = rules.points_table(sum(car.started for car in cars)) if rules.points_by_starters else rules.points
    multiplier = rules.multiplier(round_number)
    passed_over: list[int] = []
    if rules.guest_points is GuestPoints.PASSED_ON:
        passed_over = sorted(places[car.driver] for car in cars if car.driver in places and _is_guest(car, guests))
    scores = []
    for car in cars:
        place = places.get(car.driver)
        status = Status.DISQUALIFIED if car.disqualified else car.status
        driver, team = _credit(car, rules, guests)
        points: Points = 0
        if place and (status is _FINISHED or rules.retirements_score):
            paid = place - bisect_left(passed_over, place)
            points = table[paid - 1] if paid <= len(table) else 0
        if car.grid == 1 and status is not Status.DISQUALIFIED:
            points += rules.pole_points
        if points:
            points = 0 if _is_guest(car, guests) else exact(points * multiplier)
        scores.append(Score(car, place, status, points, driver, team))
    return sorted(scores, key=_final_order)


def score_round(season: SeasonFacts, round_: RoundFacts) -> Iterable[Score]:
    """The scores at every table of a round."""
    guests = season.guests
    return (score for race in round_.races for score in score_race(race.cars, season.rules, round_.number, guests))


def _is_guest(car: Car, guests: Collection[int]) -> bool:
    """Whether the car is a guest's own. A guest who stands in races for the absentee, so that car scores."""
    return car.driver in guests and car.stands_in_for is None


def _credit(car: Car, rules: RuleSet, guests: Collection[int]) -> tuple[int | None, int | None]:
    if car.stands_in_for is None:
        return (None, None) if car.driver in guests else (car.driver, car.team)
    driver = {StandInPoints.STAND_IN: car.driver, StandInPoints.ABSENTEE: car.stands_in_for}.get(rules.stand_in_points)
    team = {StandInTeam.ABSENTEE: car.team, StandInTeam.OWN: car.own_team}.get(rules.stand_in_team)
    return None if driver in guests else driver, team


def _final_order(score: Score) -> tuple[float, ...]:
    car = score.car
    return score.place or math.inf, _STATUS_ORDER[score.status], -(car.laps or 0), -(car.out_order or 0), car.driver
