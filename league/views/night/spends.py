"""Team Points before a race, and Driver Points during it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse

from league.access import needs
from league.display.wear import wear_sheet
from league.forms.night.spends import SpendForm
from league.forms.refusals import posted, refusals_on
from league.models import Access, Race
from league.selectors.sheets import SheetDriver, TableSheet, sheet_of
from league.services import spends
from league.views.night.frame import back_to, in_use, page
from league.views.shared import actor_of, sent
from rules.championship.terms import PointKind


@dataclass(frozen=True)
class SpendablePoints:
    """What one car has spent in this race, and what there is left for it."""

    car: SheetDriver
    spent: int
    left: int
    refusal: Sequence[str]

    @property
    def next(self) -> int:
        return self.spent + 1


def purse(car: SheetDriver, table: TableSheet, kind: PointKind, refusal: Sequence[str]) -> SpendablePoints:
    if kind is PointKind.DRIVER:
        spent, left = car.driver_points_spent, car.driver_points - car.driver_points_spent
    else:
        spent = car.team_points_given
        left = sum(team.team_points - team.team_points_spent for team in table.teams if team.team == car.team)
    return SpendablePoints(car, spent, max(0, left), refusal)


def spend(request: HttpRequest, race: Race, kind: PointKind, form: SpendForm) -> str:
    """Says what was done, or leaves on the form why it was not."""
    with refusals_on(form):
        driver, number = form.cleaned_data["driver"], form.cleaned_data["number"]
        made = spends.spend_point(race, driver, kind, actor=actor_of(request), number=number)
        return f"{made.team} gave {driver} a Team Point." if made.team else f"{driver} spent a Driver Point."
    return ""


@needs(Access.ORGANISER)
def points(request: HttpRequest, race: Race, kind: PointKind) -> HttpResponse:
    rules, route = race.round.season.rules, f"race-{kind}-points"
    in_use(rules.driver_points if kind is PointKind.DRIVER else rules.team_points)
    sheet, table = sheet_of(race)
    # One who has left the race can still be owed a point that was spent in it.
    spenders = set(race.spends.filter(kind=kind).values_list("driver", flat=True))
    cars = [car for car in sheet.everyone if (car in table.drivers and car.may_start) or car.driver.pk in spenders]
    form = SpendForm(posted(request), [car.driver for car in cars])
    if form.is_valid() and sent(request, "take-back"):
        with refusals_on(form):
            driver, number = form.cleaned_data["driver"], form.cleaned_data["number"]
            spends.take_back_point(race, driver, kind, actor=actor_of(request), number=number)
            return back_to(request, race, route, saying=f"The {kind.label} spent on {driver}'s car is back.")
    elif form.is_valid() and (did := spend(request, race, kind, form)):
        return back_to(request, race, route, saying=did)
    if form.is_bound:
        sheet, table = sheet_of(race)  # a refusal may mean that somebody else has just spent
        cars = [car for car in sheet.everyone if car.driver in [each.driver for each in cars]]
    purses = [purse(car, table, kind, form.refusal_for(car.driver)) for car in cars]
    shown = [each for each in purses if each.left or each.spent or each.refusal]
    wear = wear_sheet(race.round.season)
    return page(
        request,
        "points",
        race,
        kind=kind,
        form=form,
        refused=any(each.refusal for each in shown),
        purses=[(each, wear.budget(each.car.team_points_given)) for each in shown],
        most=rules.driver_points_per_race if kind is PointKind.DRIVER else rules.team_points_per_car,
        with_a_point=wear.budget(1),
    )
