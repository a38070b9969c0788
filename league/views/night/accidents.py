"""One accident, from its dice to all that follows."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext

from league.access import needs
from league.forms.night.accidents import AccidentForm, FateForm
from league.models import Access, Accident, Driver, Race
from league.selectors.accidents import is_out_before_restart, lacks_new_grid, rolls_due
from league.selectors.conflicts import conflicts
from league.selectors.facts import careers_over
from league.selectors.seasons import seasons_in_order
from league.selectors.sheets import sheet_of
from league.selectors.versions import fingerprint
from league.services import accidents, entries
from league.views.night.frame import ShownVersion, back_to, page
from league.views.shared import actor_of, sent
from rules.championship.accidents import Harm
from rules.championship.terms import Session
from rules.errors import RuleError
from rules.messages import Message


@needs(Access.ORGANISER)
def accident(request: HttpRequest, race: Race, session: str, pk: int) -> HttpResponse:
    season = race.round.season
    rules, driver = season.rules.accident_rules, get_object_or_404(season.league.drivers, pk=pk)
    stored = race.accidents.filter(driver=driver, session=session)
    if rules is None or session not in tuple(Session) or not (stored.exists() or _races(race, driver)):
        raise Http404(gettext("There is no such accident."))
    seen, made = ShownVersion(request, season, partial(fingerprint, stored)), stored.first()
    successor = Driver.objects.filter(replaces=driver).first()
    if request.POST.get("do") in ("remove", "on-lap-1", "after-lap-1"):
        return _press(request, seen, race, driver, session)

    first_lap = made.first_lap if made else is_out_before_restart(race, driver)
    roll = AccidentForm(sent(request, "roll"), rules, Session(session), first_lap=first_lap)
    saved = seen.save(roll, lambda: _roll(request, race, driver, Session(session), roll))
    fate = None
    career_is_over = driver.pk in careers_over(seasons_in_order(season.league)[-1])
    if made and made.harm == Harm.CAREER_OVER and career_is_over:
        fate = FateForm(sent(request, "fate"), made, has_successor=successor is not None)
        saved = saved or seen.save(fate, partial(_settle_career, request, made, fate))
    if saved:
        return back_to(
            request, race, "race-accident", session, pk, saying=gettext("Saved.") if sent(request, "fate") else ""
        )
    made = stored.first()
    return page(
        request,
        "accident",
        race,
        seen=seen,
        driver=driver,
        session=Session(session),
        accident=made,
        race_effect=made and made.race_effect,
        roll=roll,
        fate=fate,
        successor=successor,
        obstacle=None if made else _obstacle(race, driver, Session(session)),
        career_is_over=career_is_over,
        lacks_new_grid=lacks_new_grid(race),
        rolls_due=[each for each in rolls_due(race) if each != (driver, session)],
        conflicts=conflicts(season.league),
    )


def _races(race: Race, driver: Driver) -> bool:
    return any(car.driver == driver for car in sheet_of(race)[1].drivers)


def _obstacle(race: Race, driver: Driver, session: Session) -> Message | None:
    """Why no roll can be made, so that the page says so before any die is thrown."""
    try:
        accidents.check_may_roll(race, driver, session)
    except RuleError as refusal:
        return refusal.message
    return None


def _press(request: HttpRequest, seen: ShownVersion, race: Race, driver: Driver, session: str) -> HttpResponse:
    actor, stored = actor_of(request), race.accidents.filter(driver=driver, session=session)
    if not sent(request, "remove"):
        seen.press(lambda: accidents.set_first_lap(stored.get(), bool(sent(request, "on-lap-1")), actor=actor))
    elif seen.press(lambda: accidents.remove_accident(stored.get(), actor=actor)):
        said = gettext("%(driver)s's accident roll is taken back, with all that followed from it.") % {"driver": driver}
        return back_to(request, race.round, "race-night", saying=said)
    return back_to(request, race, "race-accident", session, driver.pk)


def _roll(request: HttpRequest, race: Race, driver: Driver, session: Session, form: AccidentForm) -> None:
    """Makes the roll. It may replace one, since the page is known to have shown that roll."""
    first_lap = form.cleaned_data.get("first_lap", False)
    accidents.record_accident(
        race,
        driver,
        session,
        form.rolls(),
        actor=actor_of(request),
        roll_the_rest=form.by_server,
        first_lap=first_lap,
        replace=True,
    )


def _settle_career(request: HttpRequest, made: Accident, form: FateForm) -> None:
    actor = actor_of(request)
    if name := form.cleaned_data.get("name"):
        entries.name_successor(made.race.round.season, made.driver, name, actor=actor)
    accidents.set_fate(made, form.cleaned_data["fate"], actor=actor)
