"""Who is here, and at which table."""

from functools import partial

from django.http import HttpRequest, HttpResponse

from league.access import needs
from league.display.night import counted, has_tables, is_history, needs_seating
from league.forms.night.line_ups import LineUpForm, MoveForm, NewcomerForm, StandInForm
from league.forms.refusals import refusals_on
from league.models import Access, Driver, Round
from league.names import alphabetical
from league.selectors.sheets import Sheet, SheetDriver, race_sheet
from league.selectors.versions import seating_version
from league.services import line_ups, roster
from league.services.changes import change
from league.views.night.frame import ShownVersion, back_to, in_use, page
from league.views.shared import actor_of, sent
from rules.championship.house_rules import Seating
from rules.championship.league_state import BanReason
from rules.championship.seating import table_sizes
from rules.championship.terms import Role


@needs(Access.ORGANISER)
def line_up(request: HttpRequest, round_: Round) -> HttpResponse:
    season, actor = round_.season, actor_of(request)
    sheet = race_sheet(season, round_.number)
    answers = dict(round_.attendances.values_list("driver", "coming"))
    roles = {entry.driver: entry.role for entry in sheet.record.facts.entries}
    cars = sorted(sheet.everyone, key=_by_team)
    here = [car.driver for car in _seated(sheet) + (_waiting(round_, sheet) if has_tables(round_) else [])]
    fit = [each for pk, each in sheet.roster.drivers.items() if pk not in sheet.state.careers_over]
    owners = [car.driver for car in cars if roles.get(car.driver.pk) is not Role.GUEST and not is_history(car)]
    visitors = [each for each in fit if roles.get(each.pk, Role.GUEST) is Role.GUEST and each not in here]

    form = LineUpForm(sent(request, "line-up"), [car for car in cars if not is_history(car)], here)
    stand_in = StandInForm(sent(request, "stand-in"), owners, fit, _empty_car(sheet))
    guest = NewcomerForm(sent(request, "guest"), "guest", "Guest", visitors)
    if form.is_valid():
        with refusals_on(form):
            if changed := form.answers():
                line_ups.set_line_up(round_, changed, actor=actor)
            return back_to(request, round_, "race-night", saying="The line-up is saved.")
    if stand_in.is_valid():
        with refusals_on(stand_in):
            absentee = stand_in.cleaned_data["absentee"]
            with change(season, actor, line_ups.stand_in_summary(round_, absentee, _named(stand_in))):
                seat = line_ups.stand_in(round_, absentee, _newcomer(request, round_, stand_in), actor=actor)
            return back_to(request, round_, "line-up", saying=f"{seat.driver} stands in for {absentee}.")
    if guest.is_valid():
        with refusals_on(guest):
            with change(season, actor, line_ups.guest_summary(round_, _named(guest))):
                line_ups.add_guest(round_, _newcomer(request, round_, guest), actor=actor)
            return back_to(request, round_, "line-up", saying=f"{_named(guest)} races as a guest.")
    rows = [(car, box, roles.get(car.driver.pk), answers.get(car.driver.pk)) for car, box in form.rows()]
    to_run = round_.races.filter(source="").exists()
    return page(request, "line_up", round_, form=form, rows=rows, stand_in=stand_in, guest=guest, to_run=to_run)


@needs(Access.ORGANISER)
def seating(request: HttpRequest, round_: Round) -> HttpResponse:
    in_use(has_tables(round_))
    season, actor = round_.season, actor_of(request)
    seen = ShownVersion(request, season, partial(seating_version, round_))
    if (action := request.POST.get("do")) in tuple(Seating):
        if seen.press(partial(line_ups.seat_round, round_, actor=actor, method=Seating(action))):
            return back_to(request, round_, "seating", saying=f"Seated at {counted(round_.races.count(), 'table')}.")
        return back_to(request, round_, "seating")
    sheet = race_sheet(season, round_.number)
    waiting = _waiting(round_, sheet)
    coming = [car.driver for car in _seated(sheet) + waiting]
    form = MoveForm(sent(request, "move"), coming, round_.races.filter(source="").order_by("table"))
    if form.is_valid():
        with refusals_on(form):
            race, driver = form.cleaned_data["table"], form.cleaned_data["driver"]
            line_ups.move_to_table(race, driver, actor=actor)
            return back_to(request, round_, "seating", saying=f"{driver} is at table {race.table}.")
    return page(
        request,
        "seating",
        round_,
        seen=seen,
        form=form,
        tables=[] if needs_seating(sheet) else sheet.tables,
        waiting=waiting,
        coming=len(coming),
        sizes=table_sizes(len(coming), season.rules.table_size),
        may_seat=not round_.results.exists(),
    )


def _seated(sheet: Sheet) -> list[SheetDriver]:
    return [car for table in sheet.tables for car in table.drivers if car.may_start]


def _waiting(round_: Round, sheet: Sheet) -> list[SheetDriver]:
    coming = set(round_.attendances.filter(coming=True).values_list("driver", flat=True))
    return [car for car in sheet.reserves if car.driver.pk in coming]


def _empty_car(sheet: Sheet) -> Driver | None:
    """An injured driver for whom nobody stands in yet."""
    lent = {car.stands_in_for for car in sheet.everyone}
    injured = (car.driver for car in sheet.everyone if car.ban and car.ban.reason is BanReason.INJURED)
    return next((driver for driver in injured if driver not in lent), None)


def _by_team(car: SheetDriver) -> tuple[object, ...]:
    return car.team is None, alphabetical(car.team.name if car.team else ""), alphabetical(car.driver.name)


def _named(form: NewcomerForm) -> str:
    return str(form.cleaned_data.get("driver") or form.cleaned_data["name"])


def _newcomer(request: HttpRequest, round_: Round, form: NewcomerForm) -> Driver:
    known: Driver | None = form.cleaned_data.get("driver")
    return known or roster.add_driver(round_.season.league, form.cleaned_data["name"], actor=actor_of(request))
