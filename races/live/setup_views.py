"""The way to a race: the list, one tap for a practice lap, and the set-up pages."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.timesince import timesince
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from league.access import needs
from league.forms.refusals import posted, refusals_as_messages, refusals_on, status_of
from league.models import Access, Round, Season
from league.selectors.sheets import race_sheet
from league.views.shared import actor_of, go
from races.live import opening
from races.live.estimates import estimate
from races.live.forms import PracticeForm, SeatsForm
from races.live.selectors import live_races, open_races
from races.simulation.selectors import rounds_left, rounds_to_simulate
from rules.championship.house_rules import GridMethod
from rules.championship.terms import Game
from rules.games import engine_for

_ENDED_SHOWN = 20


@require_safe
@needs(Access.VISITOR)
def race_list(request: HttpRequest, season: Season) -> HttpResponse:
    running = list(open_races(season))
    context = {
        "league": season.league,
        "season": season,
        "running": running,
        "ended": live_races(season).exclude(pk__in=[live.pk for live in running])[:_ENDED_SHOWN],
        "next_round": season.rounds.filter(number__in=rounds_left(season)[:1]).first(),
    }
    return render(request, "races/live/list.html", context)


@require_POST
@needs(Access.PLAYER)
def drive(request: HttpRequest, season: Season) -> HttpResponse:
    """A lap of the next circuit against bots, or the practice that this person left."""
    user = actor_of(request)
    if live := open_races(season).filter(race=None, opened_by=user).first():
        return redirect(live)
    logins = dict(season.league.drivers.values_list("pk", "player__user"))
    drivers = [car.driver for car in opening.practice_field(season)]
    drivers.sort(key=lambda driver: (logins[driver.pk] != user.pk, logins[driver.pk] is not None))
    with refusals_as_messages(request):
        people = dict.fromkeys(drivers[:1], user)
        return redirect(opening.open_practice(season, opening.next_track(season).name, people, actor=user))
    return go("live-races", season)


@require_http_methods(["GET", "POST"])
@needs(Access.PLAYER)
def practice(request: HttpRequest, season: Season) -> HttpResponse:
    user, cars = actor_of(request), opening.practice_field(season)
    form = PracticeForm(_sent(request), season, cars, user, track=opening.next_track(season).name)
    form.seat_people(
        (form.with_logins(user) or [car.driver for car in cars if car.driver not in form.with_logins()])[:1], user
    )
    if request.method == "POST" and form.is_valid():
        asked = {name: form.cleaned_data[name] for name in ("laps", "time_trials", "seconds_per_move")}
        with refusals_on(form):
            return redirect(
                opening.open_practice(season, form.cleaned_data["track"], form.people(), actor=user, **asked)
            )
    asked = form.cleaned_data if form.is_valid() else {}
    return _set_up(request, season, form, asked.get("laps", 1) + asked.get("time_trials", False))


@require_http_methods(["GET", "POST"])
@needs(Access.ORGANISER)
def open_round(request: HttpRequest, round_: Round) -> HttpResponse:
    season, user = round_.season, actor_of(request)
    sheet = race_sheet(season, round_.number)
    taken = round_.races.filter(~Q(source="") | Q(live_races__in=open_races(season))).values_list("table", flat=True)
    tables = [each for each in sheet.tables if each.table not in taken]
    table = next((each for each in tables if str(each.table) == request.GET.get("table")), None)
    cars = [car for each in ([table] if table else tables) for car in each.starters]
    if cars and not _is_due(request, round_):
        return go("live-races", season)
    form = SeatsForm(_sent(request), season, cars, user, seconds_per_move=45)
    form.seat_people(form.with_logins(), user)
    for earlier in live_races(season).filter(race__round=round_).reverse():
        form.set_up_like(earlier)
    if request.method == "POST" and form.is_valid():
        with refusals_on(form):
            opened = opening.open_round(
                season,
                round_.number,
                form.people(),
                actor=user,
                table=table.table if table else None,
                seconds_per_move=form.cleaned_data["seconds_per_move"],
            )
            return go("live-races", season) if opened[1:] else redirect(opened[0])
    laps = engine_for(Game(season.game)).laps(season.overrides) + (season.rules.grid is GridMethod.TIME_TRIAL)
    return _set_up(request, season, form, laps, round=round_, tables=tables, table=table)


def _is_due(request: HttpRequest, round_: Round) -> bool:
    """Says why not, before anybody chooses who drives."""
    with refusals_as_messages(request):
        rounds_to_simulate(round_.season, round_.number)
        return True
    return False


def _sent(request: HttpRequest) -> QueryDict | None:
    """The posted form, or the one that the page sends with each change, for a new estimate."""
    return request.GET if "seconds_per_move" in request.GET else posted(request)


def _set_up(request: HttpRequest, season: Season, form: SeatsForm, laps: int, **context: object) -> HttpResponse:
    clock = form.cleaned_data["seconds_per_move"] if form.is_valid() else form.initial.get("seconds_per_move")
    took, now = estimate(engine_for(Game(season.game)), len(form.people()), laps, clock), timezone.now()
    context |= {
        "league": season.league,
        "season": season,
        "form": form,
        "decisions": took.decisions_each,
        "at_the_screen": timesince(now, now + took.at_the_screen),
        "at_most": took.at_most and timesince(now, now + took.at_most),
    }
    return render(request, "races/live/set_up.html", context, status=status_of(form))
