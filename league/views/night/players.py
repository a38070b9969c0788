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
from league.forms.refusals import posted, refusals_as_messages, refusals_on
from league.models import Access, Driver, Race, Round, Season
from league.selectors.accidents import without_successor
from league.selectors.sheets import Sheet, SheetDriver, race_sheet
from league.selectors.spends import SpendablePoints, spendable_points
from league.services import entries, line_ups
from league.services.changes import change
from league.services.seats import check_to_run
from league.views.night.frame import back_to, page
from league.views.night.spends import spend
from league.views.shared import actor_of, done, sent, show
from rules.championship.terms import PointKind


@dataclass(frozen=True)
class OwnCar:
    car: SheetDriver
    coming: bool | None
    race: Race | None  # None until the driver has a table
    points: SpendablePoints | None
    refusal: list[str]


@needs(Access.PLAYER)
def my_race(request: HttpRequest, round_: Round) -> HttpResponse:
    season, user = round_.season, actor_of(request)
    own = {str(driver.pk): driver for driver in season.league.drivers.filter(player__user=user)}
    form = SpendForm(sent(request, "spend"), own.values())
    if request.method == "POST":
        if request.POST.get("driver") not in own:
            raise PermissionDenied(gettext("That driver is not yours."))
        driver = own[request.POST["driver"]]
        if request.POST.get("do") in ("coming", "not-coming"):
            with refusals_as_messages(request):
                line_ups.set_attendance(round_, {driver: bool(sent(request, "coming"))}, actor=user)
            return back_to(request, round_, "my-race")
        if form.is_valid() and (did := _spend_own(request, round_, driver, form)):
            return back_to(request, round_, "my-race", saying=did)
    sheet = race_sheet(season, round_.number)
    cars = [car for car in sheet.everyone if str(car.driver.pk) in own and not is_history(car)]
    goes_ahead = not season.closed and round_.state != Round.State.CANCELLED
    answers = dict(round_.attendances.values_list("driver", "coming"))
    points = spendable_points(sheet, PointKind.DRIVER)
    return page(
        request,
        "my_race",
        round_,
        form=form,
        cars=[_own(sheet, points[car.driver], answers, form) for car in cars],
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


def _own(sheet: Sheet, points: SpendablePoints, answers: dict[int, bool | None], form: SpendForm) -> OwnCar:
    car = points.car
    table = None if sheet.needs_seating else sheet.table_of(car.driver)
    coming, refusal = answers.get(car.driver.pk), form.refusal_for(car.driver)
    if table is None or not car.may_start:
        return OwnCar(car, coming, None, None, refusal)
    return OwnCar(car, coming, table.race, points, refusal)


def _spend_own(request: HttpRequest, round_: Round, driver: Driver, form: SpendForm) -> str:
    """Spends a point while the race is still to finish. Afterwards it is a correction, and the organiser's to make."""
    with refusals_on(form), change(round_.season, actor_of(request)):
        table = race_sheet(round_.season, round_.number).table_of(driver)
        race = round_.races.get(table=table.table if table else 1)
        check_to_run(race)
        return spend(request, race, PointKind.DRIVER, form)
    return ""
