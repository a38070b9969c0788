"""The pit order and the starting grid."""

from functools import partial

from django.http import HttpRequest, HttpResponse

from league.access import needs
from league.forms.night.grids import CountsForm, NumbersForm, ScoresForm, TimesForm
from league.models import Access, Race
from league.selectors.accidents import rolls_due
from league.selectors.grids import Grid, grid_of
from league.selectors.sheets import sheet_of
from league.selectors.versions import grid_version, pits_version
from league.services import dice, grids
from league.views.night.frame import ShownVersion, back_to, in_use, page, to_next_roll
from league.views.shared import actor_of, sent
from rules.championship.house_rules import GridMethod
from rules.championship.terms import Game, Session
from rules.formule_de.figures import figures_for


@needs(Access.ORGANISER)
def pits(request: HttpRequest, race: Race) -> HttpResponse:
    season, actor = race.round.season, actor_of(request)
    in_use(season.rules.pit_order)
    seen = ShownVersion(request, season, partial(pits_version, race))
    if request.POST.get("do") in ("roll", "clear"):
        seen.press(lambda: (dice.roll_pits if sent(request, "roll") else dice.clear_pit_rolls)(race, actor=actor))
        return back_to(request, race, "race-pits")
    order = sheet_of(race)[1].pits
    form = NumbersForm(sent(request, "dice"), "roll", {pit.team: None for pit in order if pit.must_roll})
    if seen.save(form, lambda: dice.type_pit_rolls(race, form.numbers(), actor=actor)):
        return back_to(request, race, "race-pits")
    rolls = race.rolls.exclude(team=None).select_related("team").order_by("pk")
    return page(request, "pits", race, seen=seen, pits=order, dice=form, rolls=rolls)


@needs(Access.ORGANISER)
def grid(request: HttpRequest, race: Race) -> HttpResponse:
    season, actor = race.round.season, actor_of(request)
    seen = ShownVersion(request, season, partial(grid_version, race))
    if request.POST.get("do") in ("roll", "clear"):
        seen.press(lambda: (grids.roll_grid if sent(request, "roll") else grids.clear_grid)(race, actor=actor))
        return back_to(request, race, "race-grid")
    sheet, table = sheet_of(race)
    state = grid_of(race, sheet)
    times = _times_form(request, race, state)
    rolls = NumbersForm(sent(request, "dice"), "roll", {line.car.driver: None for line in state.waiting})
    slots = NumbersForm(sent(request, "slots"), "slot", {line.car.driver: line.car.grid for line in state.lines})
    if (
        (times and seen.save(times, lambda: grids.record_times(race, times.times, actor=actor)))
        or seen.save(rolls, lambda: grids.type_grid_rolls(race, rolls.numbers(), actor=actor))
        or seen.save(slots, lambda: grids.set_grid(race, slots.numbers(), actor=actor))
    ):
        return to_next_roll(race) or back_to(request, race, "race-grid")
    return page(
        request,
        "grid",
        race,
        seen=seen,
        grid=state,
        begun=bool(grid_version(race)) or any(line.slot for line in state.lines),
        kept=all(line.car.grid for line in state.lines),
        times=times,
        stops_that_void=figures_for(season.overrides).fatal_stops_short if isinstance(times, ScoresForm) else None,
        dice=rolls,
        slots=slots,
        rolls=race.rolls.exclude(driver=None).select_related("driver").order_by("pk"),
        banned=[car for car in table.drivers if not car.may_start],
        accidents=race.accidents.filter(session=Session.QUALIFYING).select_related("driver").order_by("pk"),
        rolls_due=rolls_due(race),
    )


def _times_form(request: HttpRequest, race: Race, state: Grid) -> TimesForm | None:
    season = race.round.season
    if season.rules.grid is not GridMethod.TIME_TRIAL:
        return None
    if season.game == Game.FORMULE_DE:
        return ScoresForm(sent(request, "times"), state.lines, accidents=season.rules.accidents)
    return CountsForm(sent(request, "times"), state.lines)
