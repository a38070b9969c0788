"""The calendar."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from league.access import needs
from league.forms.refusals import refusals_as_messages, refusals_on
from league.forms.seasons import DatesForm, EditRoundForm, NamedRoundForm, NewRoundForm
from league.models import Access, Round, Season
from league.names import by_name
from league.selectors.seasons import calendar_of, next_round_number, played_rounds
from league.services import calendar, planning
from league.services.changes import change
from league.track_names import track_name_in
from league.views.shared import actor_of, done, sent, show
from rules.championship.calendar import numbers_to_come, room_left
from rules.championship.terms import Game
from rules.games import engine_for
from rules.messages import Message


@needs(Access.ORGANISER)
def plan_calendar(request: HttpRequest, season: Season) -> HttpResponse:
    actor, rounds = actor_of(request), list(season.rounds.order_by("number"))
    rows = [EditRoundForm(sent(request, "rounds"), round_) for round_ in rounds]
    if sent(request, "rounds") and all(row.is_valid() for row in rows):
        with refusals_as_messages(request), change(season, actor, Message("calendar.changed", "Changed the calendar")):
            for row in rows:
                calendar.update_round(row.round, actor=actor, **row.changes)
            return done(request, _("The calendar is saved."), "plan-calendar", season)
    dates = DatesForm(sent(request, "dates"), initial={"start": next_round_number(season) or 1}, prefix="dates")
    if dates.is_valid():
        with refusals_on(dates):
            planning.spread_dates(season, **dates.cleaned_data, actor=actor)
            return done(request, _("The dates are filled in."), "plan-calendar", season)
    laid_out = calendar_of(season)
    # The suggestion is past the end or, if the numbers have run out, a gap.
    free = numbers_to_come(laid_out, season.rules) or [rounds[-1].number + 1]
    new = NewRoundForm(sent(request, "add"), initial={"number": free[0]})
    if new.is_valid():
        with refusals_on(new):
            added = calendar.add_round(season, actor=actor, **new.cleaned_data)
            return done(request, _("Round %(number)s is added.") % {"number": added.number}, "plan-calendar", season)
    with refusals_as_messages(request):
        if sent(request, "repeat"):
            planning.repeat_last_calendar(season, actor=actor)
            return done(request, _("Last season's circuits are on the calendar."), "plan-calendar", season)
        if sent(request, "complete"):
            calendar.set_calendar_complete(season, True, actor=actor)
            return done(request, _("The calendar is complete."), "plan-calendar", season)
        if sent(request, "incomplete"):
            calendar.set_calendar_complete(season, False, actor=actor)
            return done(request, _("The calendar is open to more rounds."), "plan-calendar", season)
    return show(
        request,
        "setup/calendar",
        season,
        rows=rows,
        dates=dates,
        new=new,
        played=played_rounds(season),
        circuits=_circuits(season),
        may_repeat=not rounds and planning.last_calendar(season),
        has_room=room_left(laid_out, season.rules) > 0,
    )


@needs(Access.ORGANISER)
def plan_round(request: HttpRequest, round_: Round) -> HttpResponse:
    actor, season, form = actor_of(request), round_.season, NamedRoundForm(sent(request, "details"), round_)
    if form.is_valid():
        with refusals_on(form):
            calendar.update_round(round_, actor=actor, **form.changes)
            return done(request, _("Round %(number)s is saved.") % {"number": round_.number}, "plan-calendar", season)
    with refusals_as_messages(request):
        if state := next((state for state in Round.State if sent(request, state.value)), None):
            calendar.set_round_state(round_, state, actor=actor)
            return done(request, _new_state(round_), "plan-calendar", season)
        if sent(request, "remove"):
            calendar.remove_round(round_, actor=actor)
            return done(request, _("Round %(number)s is removed.") % {"number": round_.number}, "plan-calendar", season)
    round_.refresh_from_db()
    return show(
        request,
        "setup/round",
        season,
        round=round_,
        form=form,
        played=round_.results.exists(),
        players=by_name(season.league.players.values_list("name", flat=True)),
        circuits=_circuits(season),
    )


def _new_state(round_: Round) -> str:
    sayings = {
        Round.State.SCHEDULED: _("Round %(number)s is scheduled."),
        Round.State.POSTPONED: _("Round %(number)s is postponed."),
        Round.State.CANCELLED: _("Round %(number)s is cancelled."),
    }
    return sayings[Round.State(round_.state)] % {"number": round_.number}


def _circuits(season: Season) -> list[str]:
    """The circuits to suggest: those that the league has used or drawn, and the bundled ones."""
    used = Round.objects.filter(season__league=season.league, season__game=season.game).exclude(circuit="")
    drawn = season.league.circuits.filter(game=season.game).values_list("name", flat=True)
    bundled = (track_name_in(season.league.language, name) for name in engine_for(Game(season.game)).tracks())
    return sorted({*used.values_list("circuit", flat=True), *drawn, *bundled})
