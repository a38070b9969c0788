"""Who is here, and at which table."""

from functools import partial

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext, ngettext

from league.access import needs
from league.display.night import has_tables, is_history
from league.forms.night.line_ups import LineUpForm, MoveForm, NewcomerForm, StandInForm
from league.forms.refusals import posted, refusals_on
from league.models import Access, Driver, Round
from league.names import alphabetical
from league.selectors.answers import Answer
from league.selectors.sheets import Sheet, SheetDriver, race_sheet
from league.selectors.versions import seating_version
from league.services import line_ups, roster
from league.services.changes import change
from league.services.seating import move_to_table, seat_round
from league.views.night.frame import ShownVersion, back_to, in_use, page
from league.views.shared import actor_of, sent
from rules.championship.house_rules import Seating
from rules.championship.league_state import BanReason
from rules.championship.seating import table_sizes
from rules.championship.terms import Role
from rules.errors import RuleError


@needs(Access.ORGANISER)
def line_up(request: HttpRequest, round_: Round) -> HttpResponse:
    sheet = race_sheet(round_.season, round_.number)
    answers = {each.driver_id: Answer.of(each.coming) for each in round_.attendances.all()}
    roles = {entry.driver: entry.role for entry in sheet.record.facts.entries}
    cars = sorted(sheet.everyone, key=_by_team)
    here = [car.driver for car in _seated(sheet)]
    gone = {*sheet.state.careers_over, *sheet.record.facts.left_before(round_.number)}
    fit = [each for pk, each in sheet.roster.drivers.items() if pk not in gone]
    owners = [car.driver for car in cars if roles.get(car.driver.pk) is not Role.GUEST and not is_history(car)]
    visitors = [each for each in fit if roles.get(each.pk, Role.GUEST) is Role.GUEST and each not in here]

    form = LineUpForm(posted(request), [car for car in cars if not is_history(car)], here)
    stand_in = StandInForm(posted(request), owners, fit, _empty_car(sheet))
    guest = NewcomerForm(posted(request), "guest", gettext("Guest"), visitors)
    sent_forms = [each for each in (form, stand_in, guest) if each.is_bound]
    if (
        sent_forms
        and not any(each.errors for each in sent_forms)
        and _save_line_up(request, round_, form, stand_in, guest)
    ):
        if stand_in.is_bound or guest.is_bound:
            return back_to(request, round_, "line-up", saying=_newcomers_said(round_, stand_in, guest))
        return back_to(request, round_, "race-night", saying=gettext("The line-up is saved."))
    rows = [(car, box, roles.get(car.driver.pk), answers.get(car.driver.pk)) for car, box in form.rows()]
    to_run = not all(table.has_result for table in sheet.tables)
    return page(
        request,
        "line_up",
        round_,
        form=form,
        rows=rows,
        stand_in=stand_in,
        guest=guest,
        to_run=to_run,
        warnings=sheet.warnings,
    )


def _save_line_up(
    request: HttpRequest, round_: Round, form: LineUpForm, stand_in: StandInForm, guest: NewcomerForm
) -> bool:
    """Saves all that the page holds, whichever button was pressed, or else none of it."""
    actor, answers, summary = actor_of(request), form.answers(), None
    if guest.is_bound:
        summary = line_ups.guest_summary(round_, guest.name_of_driver())
    if stand_in.is_bound:
        summary = line_ups.stand_in_summary(round_, stand_in.cleaned_data["absentee"], stand_in.name_of_driver())
        answers.pop(stand_in.cleaned_data["absentee"], None)  # or an alternate who waits would take that car first
    at_fault: BaseForm = form
    try:
        with change(round_.season, actor, summary):
            if answers:
                line_ups.set_line_up(round_, answers, actor=actor)
            if stand_in.is_bound:
                at_fault, absentee = stand_in, stand_in.cleaned_data["absentee"]
                line_ups.stand_in(round_, absentee, _newcomer(request, round_, stand_in), actor=actor)
            if guest.is_bound:
                at_fault = guest
                line_ups.add_guest(round_, _newcomer(request, round_, guest), actor=actor)
    except RuleError:
        with refusals_on(at_fault):
            raise
        return False
    return True


def _newcomers_said(round_: Round, stand_in: StandInForm, guest: NewcomerForm) -> str:
    said = []
    if stand_in.is_bound:
        names = {"driver": stand_in.name_of_driver(), "absentee": stand_in.cleaned_data["absentee"]}
        said.append(gettext("%(driver)s stands in for %(absentee)s.") % names)
    if guest.is_bound:
        name, table = guest.name_of_driver(), 0
        if round_.races.count() > 1:
            table = round_.seats.get(driver=roster.find(Driver, round_.season.league, name)).race.table
        text = (
            gettext("%(driver)s races as a guest, at table %(table)s.")
            if table
            else gettext("%(driver)s races as a guest.")
        )
        said.append(text % {"driver": name, "table": table})
    return " ".join(said)


@needs(Access.ORGANISER)
def seating(request: HttpRequest, round_: Round) -> HttpResponse:
    in_use(has_tables(round_))
    season, actor = round_.season, actor_of(request)
    seen = ShownVersion(request, season, partial(seating_version, round_))
    if (action := request.POST.get("do")) in tuple(Seating):
        if seen.press(partial(seat_round, round_, actor=actor, method=Seating(action))):
            tables = round_.races.count()
            said = ngettext("Seated at %(count)s table.", "Seated at %(count)s tables.", tables) % {"count": tables}
            return back_to(request, round_, "seating", saying=said)
        return back_to(request, round_, "seating")
    sheet = race_sheet(season, round_.number)
    coming = _seated(sheet)
    form = MoveForm(
        sent(request, "move"),
        [car.driver for car in (*coming, *sheet.reserves)],
        round_.races.filter(source="").order_by("table"),
    )
    if form.is_valid():
        with refusals_on(form):
            race, driver = form.cleaned_data["table"], form.cleaned_data["driver"]
            move_to_table(race, driver, actor=actor)
            said = gettext("%(driver)s is at table %(table)s.") % {"driver": driver, "table": race.table}
            return back_to(request, round_, "seating", saying=said)
    return page(
        request,
        "seating",
        round_,
        seen=seen,
        form=form,
        tables=[] if sheet.needs_seating else sheet.tables,
        warnings=sheet.warnings,
        coming=len(coming),
        sizes=table_sizes(len(coming), season.rules.table_size),
        may_seat=not round_.results.exists(),
    )


def _seated(sheet: Sheet) -> list[SheetDriver]:
    return [car for table in sheet.tables for car in table.starters]


def _empty_car(sheet: Sheet) -> Driver | None:
    """An injured driver for whom nobody stands in yet."""
    lent = {car.stands_in_for for car in sheet.everyone}
    injured = (car.driver for car in sheet.everyone if car.ban and car.ban.reason is BanReason.INJURED)
    return next((driver for driver in injured if driver not in lent), None)


def _by_team(car: SheetDriver) -> tuple[object, ...]:
    return car.team is None, alphabetical(car.team.name if car.team else ""), alphabetical(car.driver.name)


def _newcomer(request: HttpRequest, round_: Round, form: NewcomerForm) -> Driver:
    known: Driver | None = form.cleaned_data.get("driver")
    return known or roster.add_driver(round_.season.league, form.cleaned_data["name"], actor=actor_of(request))
