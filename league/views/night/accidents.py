"""One accident, from its dice to all that follows."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from league.access import needs
from league.forms.night.accidents import AccidentForm, FateForm
from league.models import Access, Accident, Driver, Race
from league.selectors.accidents import awaits_restart, race_effect_of, rolls_due
from league.selectors.conflicts import conflicts
from league.selectors.facts import careers_over
from league.selectors.seasons import seasons_in_order
from league.selectors.sheets import sheet_of
from league.selectors.versions import fingerprint
from league.services import accidents, entries, race_control
from league.views.night.frame import ShownVersion, back_to, page
from league.views.shared import actor_of, sent
from rules.championship.accidents import Harm
from rules.championship.terms import Session


@needs(Access.ORGANISER)
def accident(request: HttpRequest, race: Race, session: str, pk: int) -> HttpResponse:
    season = race.round.season
    rules, driver = season.rules.accident_rules, get_object_or_404(season.league.drivers, pk=pk)
    stored = race.accidents.filter(driver=driver, session=session)
    if rules is None or session not in tuple(Session) or not (stored.exists() or _races(race, driver)):
        raise Http404("There is no such accident.")
    seen, made = ShownVersion(request, season, partial(fingerprint, stored)), stored.first()
    successor = Driver.objects.filter(replaces=driver).first()
    if request.POST.get("do") in ("remove", "on-lap-1", "after-lap-1"):
        return _press(request, seen, race, driver, session)

    roll = AccidentForm(sent(request, "roll"), rules, Session(session), first_lap=bool(made and made.first_lap))
    saved = seen.save(roll, lambda: _roll(request, race, driver, Session(session), roll))
    fate = None
    career_is_over = driver.pk in careers_over(seasons_in_order(season.league)[-1])
    if made and made.harm == Harm.CAREER_OVER and career_is_over:
        fate = FateForm(sent(request, "fate"), made, has_successor=successor is not None)
        saved = saved or seen.save(fate, partial(_settle_career, request, made, fate))
    if saved:
        return back_to(request, race, "race-accident", session, pk, saying="Saved." if sent(request, "fate") else "")
    made = stored.first()
    return page(
        request,
        "accident",
        race,
        seen=seen,
        driver=driver,
        session=Session(session),
        accident=made,
        race_effect=made and race_effect_of(made),
        roll=roll,
        fate=fate,
        successor=successor,
        career_is_over=career_is_over,
        awaits_restart=awaits_restart(race),
        rolls_due=[each for each in rolls_due(race) if each != (driver, session)],
        conflicts=conflicts(season.league),
    )


def _races(race: Race, driver: Driver) -> bool:
    return any(car.driver == driver for car in sheet_of(race)[1].drivers)


def _press(request: HttpRequest, seen: ShownVersion, race: Race, driver: Driver, session: str) -> HttpResponse:
    actor, stored = actor_of(request), race.accidents.filter(driver=driver, session=session)
    if not sent(request, "remove"):
        seen.press(lambda: race_control.set_first_lap(stored.get(), bool(sent(request, "on-lap-1")), actor=actor))
    elif seen.press(lambda: race_control.take_back_accident(stored.get(), actor=actor)):
        return back_to(request, race.round, "race-night", saying=f"{driver}'s accident roll is taken back.")
    return back_to(request, race, "race-accident", session, driver.pk)


def _roll(request: HttpRequest, race: Race, driver: Driver, session: Session, form: AccidentForm) -> None:
    """It may replace a roll, since the page is known to have shown that roll."""
    first_lap = form.cleaned_data.get("first_lap", False)
    race_control.roll_accident(
        race, driver, session, form.rolls(), actor=actor_of(request), first_lap=first_lap, replace=True
    )


def _settle_career(request: HttpRequest, made: Accident, form: FateForm) -> None:
    actor = actor_of(request)
    if name := form.cleaned_data.get("name"):
        entries.name_successor(made.race.round.season, made.driver, name, actor=actor)
    accidents.set_fate(made, form.cleaned_data["fate"], actor=actor)
