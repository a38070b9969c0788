"""Driver Points and Team Points in hand."""

from dataclasses import dataclass

from league.models import Driver, Season, Team
from league.selectors.facts import history_to, roster, state_of
from league.selectors.tables import tables_of
from rules.championship.accounts import Account
from rules.championship.terms import PointKind


@dataclass(frozen=True)
class Balance:
    kind: PointKind
    holder: Driver | Team
    account: Account


def balances(season: Season) -> list[Balance]:
    """As the season stands, in the order of its tables, for each kind of point that it uses."""
    history = history_to(season)
    table = tables_of(history[-1], roster(season.league))
    state, rules = state_of(history), season.rules
    drivers = [each.driver for each in table.drivers] if rules.driver_points else []
    teams = [each.team for each in table.teams] if rules.team_points else []
    return [
        *(Balance(PointKind.DRIVER, driver, state.driver_account(driver.pk)) for driver in drivers),
        *(Balance(PointKind.TEAM, team, state.team_account(team.pk)) for team in teams),
    ]
