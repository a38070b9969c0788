"""Penalties, adjustments, and clearing a result."""

from collections.abc import Iterable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from league.access import needs
from league.forms.night.corrections import AdjustmentForm, PenaltyForm
from league.models import Access, Adjustment, Race, Round
from league.selectors.accidents import rolls_due
from league.selectors.conflicts import conflicts
from league.selectors.results import classifications, result_version
from league.selectors.versions import fingerprint
from league.services import adjustments as adjusting
from league.services import results
from league.views.night.frame import ShownVersion, back_to, page
from league.views.shared import actor_of, sent
from rules.championship.points import exact


@needs(Access.ORGANISER)
def corrections(request: HttpRequest, race: Race) -> HttpResponse:
    season, actor = race.round.season, actor_of(request)
    seen = ShownVersion(request, season, partial(result_version, race))
    drivers = {str(each.driver_id): each.driver for each in race.results.select_related("driver")}
    if sent(request, "clear"):
        if seen.press(partial(results.clear_result, race, actor=actor)):
            said = gettext("The result is cleared. You can undo it under Changes.")
            return back_to(request, race.round, "race-night", saying=said)
        return back_to(request, race, "race-corrections")
    if sent(request, "ran-its-course"):
        seen.press(partial(results.report_ending, race, actor=actor, stopped=False, restarts=0))
        return back_to(request, race, "race-corrections")
    if driver := drivers.get(request.POST.get("lift", "")):
        lifted = seen.press(partial(results.penalise, race, driver, actor=actor))
        said = gettext("%(driver)s's penalty is lifted.") % {"driver": driver}
        return back_to(request, race, "race-corrections", saying=said * lifted)
    form = PenaltyForm(sent(request, "penalise"), drivers.values())
    if seen.save(form, partial(_penalise, request, race, form)):
        return back_to(request, race, "race-corrections", saying=gettext("The penalty is applied."))
    return page(
        request,
        "corrections",
        race,
        seen=seen,
        form=form,
        result=next(each for each in classifications(race.round) if each.race == race),
        rolls_due=rolls_due(race),
        conflicts=conflicts(season.league),
    )


@needs(Access.ORGANISER)
def adjustments(request: HttpRequest, round_: Round) -> HttpResponse:
    season, actor = round_.season, actor_of(request)
    made = season.adjustments.select_related("driver", "team", "round").order_by("pk")
    seen = ShownVersion(request, season, partial(fingerprint, season.adjustments.all()))
    if "lift" in request.POST:
        lifted = seen.press(partial(_lift, request, made))
        return back_to(request, round_, "adjustments", saying=gettext("The adjustment is lifted.") * lifted)
    drivers = [entry.driver for entry in season.entries.select_related("driver")]
    form = AdjustmentForm(sent(request, "adjust"), drivers, season.league.teams.all())
    after = round_ if round_.results.exists() else None
    if seen.save(form, lambda: adjusting.adjust(season, actor=actor, after=after, **form.cleaned_data)):
        return back_to(request, round_, "adjustments", saying=gettext("The points are adjusted."))
    listed = [(each, exact(each.points)) for each in made]
    found = conflicts(season.league)
    return page(request, "adjustments", round_, seen=seen, form=form, made=listed, after=after, conflicts=found)


def _lift(request: HttpRequest, made: Iterable[Adjustment]) -> None:
    for each in made:
        if str(each.pk) == request.POST["lift"]:
            adjusting.remove_adjustment(each, actor=actor_of(request))


def _penalise(request: HttpRequest, race: Race, form: PenaltyForm) -> None:
    penalty = dict(form.cleaned_data)
    penalty["places"] = penalty["places"] or 0
    results.penalise(race, actor=actor_of(request), **penalty)
