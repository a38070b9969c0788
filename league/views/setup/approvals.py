"""The club's link, and the requests to join that come through it."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from league.access import needs
from league.forms.joining import ApprovalForm
from league.forms.refusals import refusals_as_messages, refusals_on
from league.models import Access, League
from league.names import by_name
from league.selectors.joining import drivers_without_player, season_to_join, waiting_requests
from league.services import approvals, joining, roster
from league.views.club_links import club_link_url
from league.views.shared import actor_of, done, go, sent, show
from league.wording import words


@needs(Access.ORGANISER)
@never_cache
def club_link(request: HttpRequest, league: League) -> HttpResponse:
    if sent(request, "open"):
        joining.open_club_link(league)
        return go("club-link", league)
    if sent(request, "withdraw"):
        joining.withdraw_club_link(league)
        return done(request, _("The link is withdrawn. Those who have joined stay."), "club-link", league)
    if sent(request, "decline-all"):
        approvals.decline_all(league)
        return done(request, _("All requests are declined."), "club-link", league)
    if sent(request, "players"):
        with refusals_as_messages(request):
            roster.give_own_players(league, drivers_without_player(league), actor=actor_of(request))
            return done(request, _("Each driver has a player now."), "club-link", league)
    return _page(request, league)


@needs(Access.ORGANISER)
@never_cache
@require_POST
def join_request(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    asked = waiting_requests(league).filter(pk=pk).first()
    if asked is None:
        messages.error(request, words(approvals.DECIDED))
        if league.join_requests.filter(pk=pk).exists():
            return go("club-link", league)
        page = _page(request, league)  # it may have been withdrawn, so those that still wait are shown
        page.status_code = HTTPStatus.NOT_FOUND
        return page
    if sent(request, "decline"):
        with refusals_as_messages(request):
            approvals.decline(asked)
            messages.success(request, _("%(name)s is declined.") % {"name": asked.name})
        return go("club-link", league)
    form = ApprovalForm(request.POST, asked, season_to_join(league))
    if form.is_valid():
        with refusals_on(form):
            name = form.cleaned_data["name"]
            if why_not := approvals.approve(asked, actor=actor_of(request), **form.cleaned_data):
                said = _("%(name)s’s answer for the next night could not be recorded. %(reason)s")
                messages.warning(request, said % {"name": name, "reason": words(why_not)})
            return done(request, _("%(name)s has joined.") % {"name": name}, "club-link", league)
    return _page(request, league, form)


def _page(request: HttpRequest, league: League, refused: ApprovalForm | None = None) -> HttpResponse:
    season = season_to_join(league)
    forms = [
        refused if refused and refused.asked == asked else ApprovalForm(None, asked, season)
        for asked in waiting_requests(league).select_related("league", "user")
    ]
    return show(
        request,
        "setup/club_link",
        league,
        url=club_link_url(request, league),
        forms=forms,
        players=by_name(league.players.values_list("name", flat=True)),
        unplayed=drivers_without_player(league).count(),
    )
