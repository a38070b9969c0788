"""The pit order and the starting grid."""

from collections.abc import Callable, Sequence
from functools import partial

from django.http import HttpRequest, HttpResponse

from league.access import needs
from league.forms.night.grids import CountsForm, NumbersForm, ScoresForm, TimesForm, Who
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
    if sent(request, "clear"):
        seen.press(partial(dice.clear_pit_rolls, race, actor=actor))
        return back_to(request, race, "race-pits")
    order = sheet_of(race)[1].pits
    form = _dice_form(request, [pit.team for pit in order if pit.must_roll])
    if seen.save(form, partial(_roll, request, race, form, dice.type_pit_rolls, dice.roll_pits)):
        return back_to(request, race, "race-pits")
    rolls = race.rolls.exclude(team=None).select_related("team").order_by("pk")
    return page(request, "pits", race, seen=seen, pits=order, dice=form, rolls=rolls)


@needs(Access.ORGANISER)
def grid(request: HttpRequest, race: Race) -> HttpResponse:
    season, actor = race.round.season, actor_of(request)
    seen = ShownVersion(request, season, partial(grid_version, race))
    if sent(request, "clear"):
        seen.press(partial(grids.clear_grid, race, actor=actor))
        return back_to(request, race, "race-grid")
    sheet, table = sheet_of(race)
    state = grid_of(race, sheet)
    times = _times_form(request, race, state)
    rolls = _dice_form(request, [line.car.driver for line in state.waiting])
    slots = NumbersForm(sent(request, "slots"), "slot", {line.car.driver: line.car.grid for line in state.lines})
    if (
        (times and seen.save(times, lambda: grids.record_times(race, times.times, actor=actor)))
        or seen.save(rolls, partial(_roll, request, race, rolls, grids.type_grid_rolls, grids.roll_grid))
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


def _dice_form(request: HttpRequest, waiting: Sequence[Who]) -> NumbersForm[Who]:
    by_server = sent(request, "roll")
    return NumbersForm(by_server or sent(request, "dice"), "roll", dict.fromkeys(waiting), may_be_empty=bool(by_server))


def _roll(
    request: HttpRequest, race: Race, form: NumbersForm[Who], keep: Callable[..., None], roll: Callable[..., None]
) -> None:
    """Keeps the dice that were typed and, if the server was asked to roll, rolls only the others."""
    if typed := form.numbers():
        keep(race, typed, actor=actor_of(request))
    if sent(request, "roll"):
        roll(race, actor=actor_of(request))


def _times_form(request: HttpRequest, race: Race, state: Grid) -> TimesForm | None:
    season = race.round.season
    if season.rules.grid is not GridMethod.TIME_TRIAL:
        return None
    if season.game == Game.FORMULE_DE:
        return ScoresForm(sent(request, "times"), state.lines, accidents=season.rules.accidents)
    return CountsForm(sent(request, "times"), state.lines)
