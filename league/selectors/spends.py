"""What a car may still spend in a race. Pages, the service and the bots all go by this."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from league.models import Driver, Spend, Team
from league.selectors.facts import season_records
from league.selectors.seasons import seasons_in_order
from league.selectors.sheets import Sheet, SheetDriver
from rules.championship import facts
from rules.championship.league_state import can_fund
from rules.championship.terms import PointKind

TAKE_BACK_WITHIN = timedelta(minutes=1)


@dataclass(frozen=True)
class SpendablePoints:
    """One kind of point, for one car in one race."""

    car: SheetDriver
    spent: int  # on this car, in this race
    left: int  # to its driver or its team
    most: int  # that a car may be given in a race

    @property
    def available(self) -> int:
        return max(0, min(self.left, self.most - self.spent))

    @property
    def next(self) -> int:
        return self.spent + 1


def spendable_points(sheet: Sheet, kind: PointKind) -> dict[Driver, SpendablePoints]:
    """By driver, for everyone on the sheet. A point already spent in a later race is not there to spend in this one."""
    rules, later = sheet.record.facts.rules, _later_spenders(sheet, kind)
    teams = {each.team: each.team_points - each.team_points_spent for table in sheet.tables for each in table.teams}
    found = {}
    for car in sheet.everyone:
        holder: Driver | Team | None
        if kind is PointKind.DRIVER:
            holder, spent, most = car.driver, car.driver_points_spent, rules.driver_points_per_race
            left = car.driver_points - spent
        else:
            holder, spent, most = car.team, car.team_points_given, rules.team_points_per_car
            left = teams.get(car.team, 0) if car.team else 0
        if holder and left > 0 and holder.pk in later:
            left = _fundable(
                sheet, facts.Spend(kind, car.driver.pk, holder.pk if kind is PointKind.TEAM else None), left
            )
        found[car.driver] = SpendablePoints(car, spent, max(0, left), most)
    return found


def may_take_back(spend: Spend) -> bool:
    """Whether the player spent this point themselves, and only just."""
    return spend.spent_at is not None and timezone.now() - spend.spent_at <= TAKE_BACK_WITHIN


def _later_spenders(sheet: Sheet, kind: PointKind) -> set[int | None]:
    """The drivers, or the teams, that have spent in a race after this one."""
    season = sheet.record.season
    so_far = [*(each.number for each in sheet.record.facts.before(sheet.number)), sheet.number]
    spends = (
        Spend.objects.filter(race__round__season__league=season.league_id, kind=kind)
        .exclude(race__round__season__in=sheet.seasons.keys() - {season.pk})
        .exclude(race__round__in=season.rounds.filter(number__in=so_far))
    )
    return set(spends.values_list("driver" if kind is PointKind.DRIVER else "team", flat=True))


def _fundable(sheet: Sheet, spend: facts.Spend, at_most: int) -> int:
    season = sheet.record.season
    seasons = [record.facts for record in season_records(seasons_in_order(season.league))]
    return next((n for n in range(at_most, 0, -1) if can_fund(seasons, season.pk, sheet.number, [spend] * n)), 0)
