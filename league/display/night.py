"""The steps of a race night, and how far each has got."""

from collections.abc import Iterator
from typing import NamedTuple

from django.urls import reverse

from league.models import Race, Round
from league.selectors.grids import grid_of
from league.selectors.sheets import Sheet, SheetDriver, TableSheet
from rules.championship.league_state import BanReason


class Step(NamedTuple):
    label: str
    url: str
    state: str = ""
    done: bool = False


def url_of(scope: Round | Race, route: str, *args: object) -> str:
    round_, table = (scope.round, [scope.table]) if isinstance(scope, Race) else (scope, [])
    return reverse(route, args=[round_.season.league.slug, round_.season.slug, round_.number, *table, *args])


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def has_tables(round_: Round) -> bool:
    return bool(round_.season.rules.table_size) or round_.races.count() > 1


def needs_seating(sheet: Sheet) -> bool:
    """Everyone is still at the first table, and there are too many of them."""
    most, first = sheet.record.facts.rules.table_size, sheet.tables[0]
    if most is None or len(sheet.tables) > 1 or (first.race and first.race.has_result):
        return False
    return sum(car.may_start for car in first.drivers) > most


def is_history(car: SheetDriver) -> bool:
    """A career that ended earlier is no longer listed, once its player has a new driver."""
    return car.ban is not None and car.ban.reason is BanReason.CAREER_OVER and hasattr(car.driver, "successor")


def tabs(round_: Round, race: Race | None, *, several: bool) -> Iterator[Step]:
    """A round with several tables shows either its own steps or one table's."""
    yield Step("Overview", url_of(round_, "race-night"))
    if not (several and race):
        yield Step("Line-up", url_of(round_, "line-up"))
    if several and not race:
        yield Step("Tables", url_of(round_, "seating"))
    else:
        race = race or round_.races.get()
        yield from (Step(label, url_of(race, route)) for label, route in _race_steps(race))


def progress(race: Race, sheet: Sheet) -> list[Step]:
    """Of what comes before the result."""
    table = sheet.table(race.table)
    states = {
        "race-pits": _pits(table),
        "race-team-points": (f"{sum(car.team_points_given for car in table.drivers)} given", False),
        "race-grid": _grid(race, sheet),
        "race-driver-points": (f"{sum(car.driver_points_spent for car in table.drivers)} spent", False),
    }
    return [Step(label, url_of(race, route), *states[route]) for label, route in _race_steps(race) if route in states]


def _race_steps(race: Race) -> list[tuple[str, str]]:
    rules = race.round.season.rules
    steps = [
        ("Pits", "race-pits", rules.pit_order),
        ("Team Points", "race-team-points", rules.team_points),
        ("Grid", "race-grid", not race.has_result),
        ("Driver Points", "race-driver-points", rules.driver_points),
        ("Result", "race-result", True),
        ("Corrections", "race-corrections", race.has_result),
    ]
    return [(label, route) for label, route, in_use in steps if in_use]


def _pits(table: TableSheet) -> tuple[str, bool]:
    waiting = sum(pit.must_roll for pit in table.pits)
    return (f"{counted(waiting, 'team')} to roll", False) if waiting else ("Settled", True)


def _grid(race: Race, sheet: Sheet) -> tuple[str, bool]:
    grid = grid_of(race, sheet)
    return (f"{grid.lines[0].car.driver} leads off", True) if grid.slots else ("To be set", False)
