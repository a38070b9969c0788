"""The tables after an imagined result of the next round. Nothing is written."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from league.models import Season
from league.selectors.sheets import Sheet, SheetDriver, race_sheet
from league.selectors.title import SeasonOutlook, Titles, season_outlook, titles
from rules.championship.facts import Car, RaceFacts, RoundFacts, SeasonFacts
from rules.championship.seating import seat
from rules.championship.terms import Status
from rules.errors import IllegalError


@dataclass(frozen=True)
class WhatIfDriver:
    """A driver who could be placed."""

    car: SheetDriver
    place: int | None
    starts: bool
    has_car: bool  # False once team-mates have been placed in all the team's cars


@dataclass(frozen=True)
class WhatIf:
    sheet: Sheet
    tables: list[list[WhatIfDriver]]  # those with no result yet
    order: list[int]  # the part of the order asked for that can happen
    poles: list[int]
    before: Titles
    after: Titles


def what_if(season: Season, order: Sequence[int], poles: Sequence[int] = ()) -> WhatIf | None:
    """The tables if drivers finish in `order`, each at their own table, and the rest race without a place.

    There is nothing to imagine once no round is left.
    """
    ahead = season_outlook(season)
    if not ahead.left:
        return None
    sheet = race_sheet(season, ahead.left[0].number)
    first, *others = _line_ups(sheet)
    limit = season.rules.cars_per_team
    tables = [_picks(first, sheet.reserves, order, limit), *(_picks(cars, [], order, limit) for cars in others)]
    placed = {pick.car.driver.pk for table in tables for pick in table if pick.place}
    poles = [pole for table in tables if (pole := _pole(table, poles))]
    before = after = titles(ahead, sheet.roster)
    if placed:
        races = [RaceFacts(cars=[_car(pick, poles) for pick in table if pick.starts]) for table in tables]
        imagined = _with_races(ahead.season, sheet.number, races)
        after = titles(SeasonOutlook([imagined], ahead.left[1:], ahead.open_ended), sheet.roster)
    return WhatIf(sheet, tables, [driver for driver in dict.fromkeys(order) if driver in placed], poles, before, after)


def _line_ups(sheet: Sheet) -> list[list[SheetDriver]]:
    """The cars at each table still to race. A large field that is not yet seated is seated as it might be."""
    season = sheet.record.facts
    waiting = (table for table in sheet.tables if not (table.race and table.race.has_result))
    line_ups = [[car for car in table.drivers if car.may_start] for table in waiting] or [[]]
    if len(sheet.tables) == 1 and season.rules.table_size and len(line_ups[0]) > season.rules.table_size:
        cars = {car.driver.pk: car for car in line_ups[0]}
        with suppress(IllegalError):
            seated = seat(season, sheet.number, {pk: _team(car) for pk, car in cars.items()}, Random(0))
            return [[cars[pk] for pk in table] for table in seated]
    return line_ups


def _picks(
    line_up: list[SheetDriver], reserves: list[SheetDriver], order: Sequence[int], limit: int
) -> list[WhatIfDriver]:
    """One table's drivers with their places. A reserve who is placed takes the car of a team-mate who is not."""
    cars = {car.driver.pk: car for car in (*line_up, *reserves)}
    used: Counter[int | None] = Counter()

    def has_car(driver: int) -> bool:
        return cars[driver].team is None or used[_team(cars[driver])] < limit

    places: dict[int, int] = {}
    for driver in order:
        if driver in cars and driver not in places and has_car(driver):
            places[driver] = len(places) + 1
            used[_team(cars[driver])] += 1
    free = {driver for driver in cars if driver in places or has_car(driver)}
    starters = set(places)
    for driver in (car.driver.pk for car in line_up):
        if driver not in places and has_car(driver):
            starters.add(driver)
            used[_team(cars[driver])] += 1
    return [WhatIfDriver(car, places.get(driver), driver in starters, driver in free) for driver, car in cars.items()]


def _pole(table: Sequence[WhatIfDriver], asked: Sequence[int]) -> int | None:
    """The driver on pole: the one asked for, or else the one on the real grid."""
    starters = [pick.car for pick in table if pick.starts]
    chosen = [car for car in starters if car.driver.pk in asked] or [car for car in starters if car.grid == 1]
    return chosen[0].driver.pk if chosen else None


def _team(car: SheetDriver) -> int | None:
    return car.team.pk if car.team else None


def _car(pick: WhatIfDriver, poles: Sequence[int]) -> Car:
    car = pick.car
    return Car(
        car.driver.pk,
        _team(car),
        Status.FINISHED if pick.place else Status.UNPLACED,
        pick.place,
        grid=1 if car.driver.pk in poles else None,
        stands_in_for=car.stands_in_for.pk if car.stands_in_for else None,
    )


def _with_races(season: SeasonFacts, number: int, races: list[RaceFacts]) -> SeasonFacts:
    own_teams = {entry.driver: entry.team for entry in season.entries}
    for race in races:
        race.cars = [car._replace(own_team=own_teams.get(car.driver)) for car in race.cars]
    round_ = season.round(number) or RoundFacts(number)
    imagined = RoundFacts(number, [*(race for race in round_.races if race.cars), *races])
    return replace(season, rounds=[*(each for each in season.rounds if each is not round_), imagined])
