"""What a player does for their own drivers."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext

from league.access import access_in, needs
from league.display.night import is_history
from league.forms.night.accidents import SuccessorForm
from league.forms.night.spends import SpendForm
from league.forms.refusals import posted, refusals_on
from league.models import Access, Driver, Race, Round, Season
from league.selectors.accidents import without_successor
from league.selectors.sheets import Sheet, SheetDriver, race_sheet
from league.selectors.spends import SpendablePoints, may_take_back, spendable_points
from league.services import entries, spends
from league.services.changes import change
from league.views.night.frame import back_to, page
from league.views.shared import actor_of, done, sent, show
from rules.championship.accidents import RaceState
from rules.championship.terms import PointKind


@dataclass(frozen=True)
class OwnCar:
    car: SheetDriver
    refusal: list[str]
    race: Race | None = None  # None until the driver has a table
    points: SpendablePoints | None = None
    under_way: bool = False
    may_take_back: bool = False


@needs(Access.PLAYER)
def my_race(request: HttpRequest, round_: Round) -> HttpResponse:
    season, user = round_.season, actor_of(request)
    own = {str(driver.pk): driver for driver in season.league.drivers.filter(player__user=user)}
    form = SpendForm(posted(request), own.values())
    if request.method == "POST":
        if request.POST.get("driver") not in own:
            raise PermissionDenied(gettext("That driver is not yours."))
        driver = own[request.POST["driver"]]
        if form.is_valid() and (did := _spend_own(request, round_, driver, form)):
            return back_to(request, round_, "my-race", saying=did)
    sheet = race_sheet(season, round_.number)
    cars = [car for car in sheet.everyone if str(car.driver.pk) in own and not is_history(car)]
    goes_ahead = not season.closed and round_.state != Round.State.CANCELLED
    points = spendable_points(sheet, PointKind.DRIVER)
    return page(
        request,
        "my_race",
        round_,
        form=form,
        cars=[_own(sheet, points[car.driver], form) for car in cars],
        to_run=goes_ahead and round_.races.filter(source="").exists(),
        without_successor=without_successor(season).filter(player__user=user),
        rounds=season.rounds.order_by("number"),
    )


@needs(Access.PLAYER)
def new_driver(request: HttpRequest, season: Season, pk: int) -> HttpResponse:
    user, driver = actor_of(request), get_object_or_404(season.league.drivers, pk=pk)
    is_own = driver.player is not None and driver.player.user_id == user.pk
    if not is_own and access_in(request, season.league) < Access.ORGANISER:
        raise PermissionDenied(gettext("That driver is not yours."))
    form = SuccessorForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            new = entries.name_successor(season, driver, form.cleaned_data["name"], actor=user)
            said = gettext("%(successor)s succeeds %(driver)s.") % {"successor": new, "driver": driver}
            return done(request, said, "next-race-night", season)
    return show(request, "night/new_driver", season, driver=driver, form=form)


def _own(sheet: Sheet, points: SpendablePoints, form: SpendForm) -> OwnCar:
    car, refusal = points.car, form.refusal_for(points.car.driver)
    table = None if sheet.needs_seating else sheet.table_of(car.driver)
    if table is None or table.race is None or not car.may_start:
        return OwnCar(car, refusal)
    last = table.race.spends.filter(kind=PointKind.DRIVER, driver=car.driver).order_by("number").last()
    under_way = table.race.state is RaceState.UNDER_WAY
    return OwnCar(car, refusal, table.race, points, under_way, last is not None and may_take_back(last))


def _spend_own(request: HttpRequest, round_: Round, driver: Driver, form: SpendForm) -> str:
    """Spends a point or takes it back, and says so. A refusal is left on the form."""
    user, number = actor_of(request), form.cleaned_data["number"]
    with refusals_on(form), change(round_.season, user):
        table = race_sheet(round_.season, round_.number).table_of(driver)
        race = round_.races.get(table=table.table if table else 1)
        if sent(request, "take-back"):
            spends.take_back_own_point(race, driver, actor=user, number=number)
            return gettext("The point spent on %(driver)s's car is back.") % {"driver": driver}
        spends.spend_own_point(race, driver, actor=user, number=number)
        return gettext("%(driver)s spent a Driver Point. You can take it back for a minute.") % {"driver": driver}
    return ""
