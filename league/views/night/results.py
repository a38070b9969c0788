"""Tapping in a result, and the new grid of a restart."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from league.access import needs
from league.forms.night.results import ResultForm, rolling_causes
from league.forms.refusals import refusals_on
from league.models import Access, Accident, Race, Spend
from league.models.base import MAX_REASON
from league.selectors.accidents import awaits_restart, lacks_new_grid, new_grid
from league.selectors.results import result_version
from league.selectors.sheets import sheet_of
from league.selectors.versions import restart_version
from league.services import drafts, restarts
from league.services.proposals import track_order
from league.services.results import Finish, finishes_of, record_result
from league.submissions.repeats import runs_every_time
from league.views.night.frame import ShownVersion, back_to, in_use, page, to_next_roll
from league.views.shared import actor_of, sent
from rules.championship.accidents import RESTART_LAPS
from rules.championship.limits import ResultError
from rules.championship.terms import Session

_NOT_KEPT = ("csrfmiddlewaretoken", "do", "roll")


@needs(Access.ORGANISER)
def result(request: HttpRequest, race: Race) -> HttpResponse:
    user = actor_of(request)
    if sent(request, "discard"):
        drafts.discard_draft(race, user)
        return back_to(request, race, "race-result")
    if request.method == "POST" and (request.POST.get("add") or not sent(request, "save")):
        drafts.keep_draft(race, user, _typed(request))
        if driver := re.fullmatch("[0-9]{1,18}", request.POST.get("roll", "")):
            return back_to(request, race, "race-accident", Session.RACE, driver[0])
        return back_to(request, race, "race-result")
    sheet, _ = sheet_of(race)
    if sheet.needs_seating:
        messages.warning(request, gettext("There are too many drivers for one table. Seat them first."))
        return back_to(request, race.round, "seating")
    saving = request.method == "POST"
    typed = _typed(request) if saving else drafts.draft_of(race, user)
    form = ResultForm(race, sheet, typed, bound=saving)
    if form.is_valid() and _save(request, race, form):
        drafts.discard_draft(race, user)
        return to_next_roll(race) or back_to(request, race.round, "race-night")
    race.refresh_from_db(fields=["source"])
    if typed and typed.get("seen", "") != result_version(race):
        return _overtaken(request, race, typed, saving=saving)
    if saving:
        drafts.keep_draft(race, user, typed)
    return _show_result(request, race, form, has_draft=bool(typed))


@runs_every_time
@needs(Access.ORGANISER)
@require_POST
def draft(request: HttpRequest, race: Race) -> HttpResponse:
    """The page's script posts here after each tap. One that arrives after its own result was saved is dropped."""
    user = actor_of(request)
    overtaken = request.POST.get("seen", "") != result_version(race)
    if not overtaken or drafts.draft_of(race, user):
        drafts.keep_draft(race, user, _typed(request))
    return HttpResponse(status=HTTPStatus.CONFLICT if overtaken else HTTPStatus.NO_CONTENT)


@needs(Access.ORGANISER)
def restart(request: HttpRequest, race: Race) -> HttpResponse:
    user, season = actor_of(request), race.round.season
    in_use(season.rules.accidents)
    if not lacks_new_grid(race):
        said = gettext("The new grid is already set.") if race.restarts else gettext("No restart is due.")
        messages.warning(request, said)
        return back_to(request, race, "race-result")
    seen, saving = ShownVersion(request, season, partial(restart_version, race)), request.method == "POST"
    marked_out = {name: text for name, text in drafts.draft_of(race, user).items() if not name.startswith("place_")}
    form = ResultForm(race, sheet_of(race)[0], _typed(request) if saving else marked_out, bound=saving)
    if form.is_valid():
        with refusals_on(form):
            try:
                with seen.unchanged():
                    restarts.restart(race, form.finishes(), actor=user)
            except ResultError as error:
                form.show(error.faults)
            else:
                drafts.discard_draft(race, user)
                said = gettext("The new grid is set.")
                return to_next_roll(race) or back_to(request, race, "race-result", saying=said)
        race.refresh_from_db(fields=["source"])
    return page(request, "restart", race, form=form, version=seen.version(), laps=RESTART_LAPS)


def _save(request: HttpRequest, race: Race, form: ResultForm) -> bool:
    rolled, spent = list(race.accidents.all()), list(race.spends.all())
    with refusals_on(form):
        try:
            changed = record_result(
                race, form.finishes(), actor=actor_of(request), version=request.POST.get("seen", "")
            )
        except ResultError as error:
            form.show(error.faults)
            return False
        messages.success(request, gettext("The result is saved.") if changed else gettext("The result is as it was."))
        said = gettext("%(driver)s's accident roll is taken back, since that cause calls for none.")
        _tell_what_went(request, said, rolled, race.accidents.all())
        said = gettext("%(driver)s did not start, so what was spent on that car is handed back.")
        _tell_what_went(request, said, spent, race.spends.all())
        return True
    return False


def _tell_what_went(
    request: HttpRequest, said: str, before: Sequence[Accident | Spend], now: Iterable[Accident | Spend]
) -> None:
    kept = set(now) if before else set()
    for name in sorted({each.driver.name for each in before if each not in kept}):
        messages.warning(request, said % {"driver": name})


def _overtaken(request: HttpRequest, race: Race, typed: dict[str, str], *, saving: bool) -> HttpResponse:
    """Somebody saved first. Both are shown, and saving again replaces theirs."""
    user, saved = actor_of(request), finishes_of(race)
    form = ResultForm(race, sheet_of(race)[0], typed, bound=True)
    if form.is_valid() and saved and _by_driver(form.finishes()) == _by_driver(saved):
        drafts.discard_draft(race, user)
        messages.warning(request, gettext("This same result had just been saved. It counts once."))
        return to_next_roll(race) or back_to(request, race.round, "race-night")
    if saving:
        drafts.keep_draft(race, user, typed)
    form = ResultForm(race, form.sheet, typed, bound=False)
    response = _show_result(request, race, form, has_draft=True, overtaken=True, saved=sorted(saved, key=track_order))
    response.status_code = HTTPStatus.CONFLICT if saving else HTTPStatus.OK
    return response


def _show_result(request: HttpRequest, race: Race, form: ResultForm, **context: object) -> HttpResponse:
    return page(
        request,
        "result",
        race,
        form=form,
        version=result_version(race),
        rolling_causes=rolling_causes(race.round.season),
        stopped=race.round.season.rules.accidents and race.stopped,
        awaits_restart=awaits_restart(race),
        new_grid=[] if race.has_result else new_grid(race),
        laps=RESTART_LAPS,
        penalised=[car for car in form.cars if car.places_dropped or car.disqualified],
        banned=[car for car in form.sheet.table(race.table).drivers if not (car.may_start or race.has_result)],
        **context,
    )


def _typed(request: HttpRequest) -> dict[str, str]:
    """Cut to just past what any field takes, and without the one character that a database cannot keep."""
    return {
        name: text[: MAX_REASON + 1].replace("\0", "")
        for name, text in request.POST.dict().items()
        if name not in _NOT_KEPT and name.isidentifier() and len(name) <= MAX_REASON and isinstance(text, str)
    }


def _by_driver(finishes: list[Finish]) -> dict[int, Finish]:
    return {car.driver.pk: car for car in finishes}
