"""The calendar."""

from django.http import HttpRequest, HttpResponse

from league.access import needs
from league.forms.refusals import refusals_as_messages, refusals_on
from league.forms.seasons import DatesForm, EditRoundForm, NamedRoundForm, NewRoundForm
from league.models import Access, Round, Season
from league.selectors.seasons import next_round_number, played_rounds
from league.services import calendar, planning
from league.services.changes import change
from league.views.shared import actor_of, done, sent, show
from rules.championship.terms import Game
from rules.games import engine_for


@needs(Access.ORGANISER)
def plan_calendar(request: HttpRequest, season: Season) -> HttpResponse:
    actor, rounds = actor_of(request), list(season.rounds.order_by("number"))
    rows = [EditRoundForm(sent(request, "rounds"), round_) for round_ in rounds]
    if sent(request, "rounds") and all(row.is_valid() for row in rows):
        with refusals_as_messages(request), change(season, actor, "Changed the calendar"):
            for row in rows:
                calendar.update_round(row.round, actor=actor, **row.changes)
            return done(request, "The calendar is saved.", "plan-calendar", season)
    dates = DatesForm(sent(request, "dates"), initial={"start": next_round_number(season) or 1}, prefix="dates")
    if dates.is_valid():
        with refusals_on(dates):
            planning.spread_dates(season, **dates.cleaned_data, actor=actor)
            return done(request, "The dates are filled in.", "plan-calendar", season)
    new = NewRoundForm(sent(request, "add"), initial={"number": rounds[-1].number + 1 if rounds else 1})
    if new.is_valid():
        with refusals_on(new):
            return done(
                request,
                f"{calendar.add_round(season, actor=actor, **new.cleaned_data)} is added.",
                "plan-calendar",
                season,
            )
    played = played_rounds(season)
    return show(
        request, "setup/calendar", season, rows=rows, dates=dates, new=new, played=played, circuits=_circuits(season)
    )


@needs(Access.ORGANISER)
def plan_round(request: HttpRequest, round_: Round) -> HttpResponse:
    actor, season, form = actor_of(request), round_.season, NamedRoundForm(sent(request, "details"), round_)
    if form.is_valid():
        with refusals_on(form):
            calendar.update_round(round_, actor=actor, **form.changes)
            return done(request, f"{round_} is saved.", "plan-calendar", season)
    with refusals_as_messages(request):
        if state := next((state for state in Round.State if sent(request, state.value)), None):
            calendar.set_round_state(round_, state, actor=actor)
            return done(request, f"{round_} is {state.label.lower()}.", "plan-calendar", season)
        if sent(request, "remove"):
            calendar.remove_round(round_, actor=actor)
            return done(request, f"{round_} is removed.", "plan-calendar", season)
    round_.refresh_from_db()
    return show(
        request,
        "setup/round",
        season,
        round=round_,
        form=form,
        played=round_.results.exists(),
        circuits=_circuits(season),
    )


def _circuits(season: Season) -> list[str]:
    """Suggestions: those that the league has used or drawn, and the bundled ones."""
    used = Round.objects.filter(season__league=season.league, season__game=season.game).exclude(circuit="")
    drawn = season.league.circuits.filter(game=season.game).values_list("name", flat=True)
    return sorted({*used.values_list("circuit", flat=True), *drawn, *engine_for(Game(season.game)).tracks()})
