"""A race's page: for driving and watching while it is open, and for the debrief afterwards."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from league.access import access_in, needs
from league.display.charts import codes
from league.forms.refusals import refusals_as_messages
from league.models import Access, Season
from league.selectors.facts import careers_over
from league.services.entries import name_successor
from league.views.shared import actor_of
from league.wording import words
from races.jobs.results import worded
from races.live.controls import Wheel
from races.live.finishing import is_on_record, moves_made_for_others, record_online_result
from races.live.selectors import is_own_seat, may_control, may_move, seats_of, turns_go_out
from races.models import LiveRace, LiveSeat, LiveState
from races.notices.outbox import subscribers
from races.replays.views import download_of, replay_page
from races.tracks.maps import drawn_track, picture
from rules.engine.saved import loads, restore
from rules.games import engine_for


@dataclass(frozen=True)
class SeatShown:
    seat: LiveSeat
    code: str
    is_own: bool
    may_move: bool
    debrief: Any


@require_safe
@needs(Access.VISITOR)
def live_race(request: HttpRequest, season: Season, pk: int) -> HttpResponse:
    live = get_object_or_404(season.live_races.select_related("race__round__season"), pk=pk)
    access, seats, setup = access_in(request, season.league), seats_of(live), loads(live.saved).setup
    shown = [
        SeatShown(
            seat,
            code,
            is_own_seat(request.user, seat),
            may_move(request.user, access, seat),
            worded(live.debrief.get(str(seat.car)), words),
        )
        for seat, code in zip(seats, codes(seat.name for seat in seats), strict=True)
    ]
    drawn = drawn_track(setup.game, setup.track, tuple(setup.overrides.items()))
    context = {"league": season.league, "season": season, "live": live, "seats": shown, "map": picture(drawn)}
    if live.is_open:
        context |= {
            "car_size": drawn.car_size,
            "may_control": may_control(request.user, access, live),
            "wheels": list(Wheel),
            "offers_mail": any(each.is_own for each in shown) and _could_be_mailed(request, live, seats),
        }
        return render(request, "races/live/race.html", context)
    return _ended(request, live, shown, context)


def _could_be_mailed(request: HttpRequest, live: LiveRace, seats: list[LiveSeat]) -> bool:
    """Whether this driver's turns would go out by mail, if only they asked for it."""
    if not (settings.EMAIL_URL and turns_go_out(live, seats)):
        return False
    return not subscribers(live.season.league).filter(membership__user=request.user.pk).exists()


def _ended(request: HttpRequest, live: LiveRace, seats: list[SeatShown], context: dict[str, object]) -> HttpResponse:
    saved = loads(live.saved)
    outcome = restore(saved, engine_for(saved.setup.game)).outcome().cars if live.state == LiveState.FINISHED else ()
    context |= {
        "order": [
            (seats[car.car], car.place is not None, car.cause and car.cause.message_in(saved.setup.game))
            for car in outcome
        ],
        "is_on_record": is_on_record(live),
        "debriefs": sorted(
            (each for each in seats if each.debrief and each.seat.is_person), key=lambda each: not each.is_own
        ),
        "moved_for": moves_made_for_others(live, with_logins=access_in(request, live.season.league) >= Access.PLAYER),
        "successors": _awaiting_successors(live, [each.seat for each in seats if each.may_move]),
    }
    return render(request, "races/live/ended.html", context)


def _awaiting_successors(live: LiveRace, seats: list[LiveSeat]) -> list[LiveSeat]:
    ended = careers_over(live.season) if live.race else {}
    return [seat for seat in seats if seat.driver and seat.driver.pk in ended and not hasattr(seat.driver, "successor")]


@require_POST
@needs(Access.PLAYER)
def successor(request: HttpRequest, season: Season, pk: int, car: int) -> HttpResponse:
    seat = get_object_or_404(LiveSeat.objects.exclude(live__race=None), live__season=season, live=pk, car=car)
    if seat.driver is None or not may_move(request.user, access_in(request, season.league), seat):
        raise PermissionDenied
    with refusals_as_messages(request):
        new = name_successor(season, seat.driver, request.POST.get("name", ""), actor=actor_of(request))
        said = gettext("%(successor)s succeeds %(driver)s.") % {"successor": new, "driver": seat.driver}
        messages.success(request, said)
    return redirect(seat.live)


@require_POST
@needs(Access.ORGANISER)
def record(request: HttpRequest, season: Season, pk: int) -> HttpResponse:
    live = get_object_or_404(season.live_races, pk=pk)
    with refusals_as_messages(request):
        record_online_result(live, actor=actor_of(request))
    return redirect(live)


@require_safe
@needs(Access.VISITOR)
def replay(request: HttpRequest, season: Season, pk: int, download: bool = False) -> HttpResponse:
    live = get_object_or_404(season.live_races, pk=pk, state=LiveState.FINISHED)
    return download_of(live) if download else replay_page(request, season, live, live.race)
