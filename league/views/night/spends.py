"""Team Points before a race, and Driver Points during it."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from league.access import needs
from league.display.wear import wear_sheet
from league.forms.night.spends import SpendForm
from league.forms.refusals import posted, refusals_on
from league.models import Access, Race
from league.selectors.sheets import sheet_of
from league.selectors.spends import spendable_points
from league.services import spends
from league.views.night.frame import back_to, in_use, page
from league.views.shared import actor_of, sent
from rules.championship.terms import PointKind


def _spend(request: HttpRequest, race: Race, kind: PointKind, form: SpendForm) -> str:
    """Says what was done, or leaves on the form why it was not."""
    with refusals_on(form):
        driver, number = form.cleaned_data["driver"], form.cleaned_data["number"]
        made = spends.spend_point(race, driver, kind, actor=actor_of(request), number=number)
        said = (
            gettext("%(team)s gave %(driver)s a Team Point.")
            if made.team
            else gettext("%(driver)s spent a Driver Point.")
        )
        return said % {"team": made.team, "driver": driver}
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
            said = gettext("The point spent on %(driver)s's car is back.") % {"driver": driver}
            return back_to(request, race, route, saying=said)
    elif form.is_valid() and (did := _spend(request, race, kind, form)):
        return back_to(request, race, route, saying=did)
    if form.is_bound:
        sheet, table = sheet_of(race)  # a refusal may mean that somebody else has just spent
    spendable = spendable_points(sheet, kind)
    listed = [(spendable[car.driver], form.refusal_for(car.driver)) for car in cars if car.driver in spendable]
    shown = [(each, refusal) for each, refusal in listed if each.left or each.spent or refusal]
    wear = wear_sheet(race.round.season)
    return page(
        request,
        "points",
        race,
        kind=kind,
        form=form,
        refused=any(refusal for _, refusal in shown),
        cards=[(each, refusal, wear.budget(each.car.team_points_given)) for each, refusal in shown],
        most=rules.driver_points_per_race if kind is PointKind.DRIVER else rules.team_points_per_car,
        with_a_point=wear.budget(1),
    )
