"""Spending Driver Points and Team Points."""

from league.errors import ConflictError
from league.models import Driver, Race, Spend, Team
from league.selectors.facts import season_records
from league.selectors.seasons import seasons_in_order
from league.selectors.sheets import TableSheet, sheet_from
from league.services.changes import Actor, change
from league.services.checks import check_open
from rules.championship import facts
from rules.championship.league_state import can_fund
from rules.championship.limits import check_spend
from rules.championship.terms import PointKind
from rules.errors import IllegalError


def spend_point(race: Race, driver: Driver, kind: PointKind, *, actor: Actor, number: int | None = None) -> Spend:
    """Spends one of the driver's Driver Points, or gives one of the team's Team Points to the driver's car.

    `number` says which spend of the race this is meant to be, so that a double tap is refused.
    """
    season = race.round.season
    with change(season, actor, ""):
        check_open(race)
        spent = race.spends.filter(kind=kind, driver=driver).count()
        if number is not None and number != spent + 1:
            raise ConflictError(f"{driver}'s {kind.label}s have changed since you last saw them: {spent} spent.")
        check_spend(kind, spent, season.rules)
        seasons = seasons_in_order(season.league)
        records, turn = season_records(seasons), seasons.index(season)
        table = sheet_from(records[: turn + 1], race.round.number).table(race.table)
        team = _paying_team(table, driver, kind)
        spend = facts.Spend(kind, driver.pk, team.pk if team else None)
        if not can_fund([record.facts for record in records], season.pk, race.round.number, spend):
            raise IllegalError(f"{team or driver} has no {kind.label} to spend in this race.")
        return note_spend(race, driver, team, actor=actor)


def note_spend(race: Race, driver: Driver, team: Team | None, *, actor: Actor) -> Spend:
    """Records a spend known to have happened, funded or not: a Team Point if `team` is given."""
    kind = PointKind.TEAM if team else PointKind.DRIVER
    did = f"{team} gave {driver} a Team Point" if team else f"{driver} spent a Driver Point"
    with change(race.round.season, actor, f"{did} in {str(race).lower()}") as log:
        number = race.spends.filter(kind=kind, driver=driver).count() + 1
        return log.create(Spend(race=race, kind=kind, driver=driver, team=team, number=number))


def take_back_point(race: Race, driver: Driver, kind: PointKind, *, actor: Actor, number: int | None = None) -> None:
    """Takes back the latest spend, which must be the `number`th if that is given."""
    with change(race.round.season, actor, f"Took back a {kind.label} of {driver} in {str(race).lower()}") as log:
        spend = race.spends.filter(kind=kind, driver=driver).order_by("number").last()
        if spend is None or number not in (None, spend.number):
            raise ConflictError(f"That {kind.label} of {driver} is not the last one spent, or is already back.")
        log.delete(spend)


def _paying_team(table: TableSheet, driver: Driver, kind: PointKind) -> Team | None:
    car = next((each for each in table.drivers if each.driver == driver), None)
    if car is None:
        raise IllegalError(f"{driver} is not in this race.", "driver")
    if not car.may_start:
        raise IllegalError(f"{driver} may not start. {car.reason}.", "driver")
    if kind is PointKind.DRIVER:
        return None
    if car.team is None:
        raise IllegalError(f"{driver} has no team to give a Team Point.", "driver")
    return car.team
