"""The steps of a race night, and how far each has got."""

from collections.abc import Iterator
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext, ngettext, pgettext

from league.models import Race, Round
from league.selectors.grids import grid_of
from league.selectors.sheets import Sheet, SheetDriver, TableSheet
from rules.championship.league_state import BanReason


class NightStep(NamedTuple):
    label: str
    url: str
    state: str = ""
    done: bool = False


def url_of(scope: Round | Race, route: str, *args: object) -> str:
    round_, table = (scope.round, [scope.table]) if isinstance(scope, Race) else (scope, [])
    return reverse(route, args=[round_.season.league.slug, round_.season.slug, round_.number, *table, *args])


def has_tables(round_: Round) -> bool:
    return bool(round_.season.rules.table_size) or round_.races.count() > 1


def is_history(car: SheetDriver) -> bool:
    """A career that ended earlier is no longer listed, once its player has a new driver."""
    return car.ban is not None and car.ban.reason is BanReason.CAREER_OVER and hasattr(car.driver, "successor")


def tabs(round_: Round, race: Race | None, *, several: bool) -> Iterator[NightStep]:
    """A round with several tables shows either its own steps or one table's."""
    yield NightStep(gettext("Round"), url_of(round_, "race-night"))
    if not (several and race):
        yield NightStep(gettext("Line-up"), url_of(round_, "line-up"))
    if several and not race:
        yield NightStep(gettext("Tables"), url_of(round_, "seating"))
    else:
        race = race or round_.races.get()
        yield from (NightStep(label, url_of(race, route)) for label, route in _race_steps(race))


def progress(race: Race, sheet: Sheet) -> list[NightStep]:
    """The steps that come before the result, each with how far it has got."""
    table = sheet.table(race.table)
    given = sum(car.team_points_given for car in table.drivers)
    spent = sum(car.driver_points_spent for car in table.drivers)
    states = {
        "race-pits": _pits(table),
        # Translators: Team Points.
        "race-team-points": (ngettext("%(count)s given", "%(count)s given", given) % {"count": given}, False),
        "race-grid": _grid(race, sheet),
        # Translators: Driver Points.
        "race-driver-points": (ngettext("%(count)s spent", "%(count)s spent", spent) % {"count": spent}, False),
    }
    return [
        NightStep(label, url_of(race, route), *states[route]) for label, route in _race_steps(race) if route in states
    ]


def _race_steps(race: Race) -> list[tuple[str, str]]:
    rules = race.round.season.rules
    steps = [
        (gettext("Pits"), "race-pits", rules.pit_order),
        (gettext("Team Points"), "race-team-points", rules.team_points),
        (gettext("Grid"), "race-grid", not race.has_result),
        (gettext("Driver Points"), "race-driver-points", rules.driver_points),
        (gettext("Result"), "race-result", True),
        (gettext("Corrections"), "race-corrections", race.has_result),
    ]
    return [(label, route) for label, route, in_use in steps if in_use]


def _pits(table: TableSheet) -> tuple[str, bool]:
    waiting = sum(pit.must_roll for pit in table.pits)
    if not waiting:
        return pgettext("the pit order", "Settled"), True
    return ngettext("%(count)s team to roll", "%(count)s teams to roll", waiting) % {"count": waiting}, False


def _grid(race: Race, sheet: Sheet) -> tuple[str, bool]:
    grid = grid_of(race, sheet)
    if not grid.slots:
        return gettext("To be set"), False
    return gettext("%(driver)s leads off") % {"driver": grid.lines[0].car.driver}, True
