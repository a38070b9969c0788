"""Answering a round, and making room for all who are coming."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from league.access import needs
from league.forms.refusals import refusals_as_messages
from league.models import Access, Round
from league.selectors.answers import Answer
from league.services import line_ups
from league.services.overflow import Overflow, settle_overflow
from league.views.night.frame import back_to
from league.views.shared import actor_of, go


@needs(Access.PLAYER)
@require_POST
def answer(request: HttpRequest, round_: Round) -> HttpResponse:
    league, user = round_.season.league, actor_of(request)
    own = {str(driver.pk): driver for driver in league.drivers.filter(player__user=user)}
    if request.POST.get("driver") not in own:
        raise PermissionDenied(gettext("That driver is not yours."))
    if request.POST.get("answer") in tuple(Answer):
        with refusals_as_messages(request):
            answers = {own[request.POST["driver"]]: Answer(request.POST["answer"]).coming}
            line_ups.set_attendance(round_, answers, actor=user)
    came_from = request.POST.get("from")
    if came_from == "league":
        return go("league", league)
    return back_to(request, round_, "my-race" if came_from == "my-race" else "round")


@needs(Access.ORGANISER)
@require_POST
def overflow(request: HttpRequest, round_: Round) -> HttpResponse:
    if request.POST.get("do") in tuple(Overflow):
        with refusals_as_messages(request):
            settle_overflow(round_, Overflow(request.POST["do"]), actor=actor_of(request))
    return back_to(request, round_, "round")
