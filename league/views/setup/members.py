"""A league's members and invitations."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from league.access import access_in, needs
from league.forms.members import InvitationForm, MemberForm
from league.forms.refusals import posted, refusals_as_messages, refusals_on
from league.models import Access, League, Player
from league.selectors.accounts import open_invitations
from league.services import accounts, leagues
from league.services.changes import change
from league.views.links import show_link
from league.views.shared import actor_of, done, go, sent, show


@needs(Access.ORGANISER)
@never_cache
def members(request: HttpRequest, league: League) -> HttpResponse:
    form = InvitationForm(posted(request), league, access_in(request, league))
    if form.is_valid():
        with refusals_on(form):
            typed = form.cleaned_data
            path = accounts.invite(league, **typed, actor=actor_of(request))
            return show_link(request, path, typed["days"], _invitation_for(typed["player"], typed["role"]), league)
    players = {player.user_id: player for player in league.players.exclude(user=None)}
    memberships = league.memberships.select_related("user").order_by("-role", "user__username")
    rows = [(membership, players.get(membership.user_id)) for membership in memberships]
    return show(request, "setup/members", league, form=form, rows=rows, invitations=open_invitations(league))


@needs(Access.ORGANISER)
@require_POST
def withdraw_invitation(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    link = get_object_or_404(league.invitations, pk=pk)
    with refusals_as_messages(request):
        accounts.withdraw_invitation(link, actor=actor_of(request))
        return done(request, _("The invitation is withdrawn."), "members", league)
    return go("members", league)


@needs(Access.OWNER)
@never_cache
def member(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    membership, actor = get_object_or_404(league.memberships, pk=pk), actor_of(request)
    user, form = membership.user, MemberForm(sent(request, "role"), membership)
    if form.is_valid():
        with refusals_on(form):
            with change(league, actor):
                if "role" in form.changed_data:
                    leagues.set_role(league, user, form.cleaned_data["role"], actor=actor)
                leagues.link_player(league, user, form.cleaned_data["player"], actor=actor)
            return done(
                request, _("%(name)s is saved.") % {"name": user}, "league" if user == actor else "members", league
            )
    with refusals_as_messages(request):
        if sent(request, "reset"):
            path = accounts.reset_link(user, actor=actor)
            return show_link(
                request, path, accounts.RESET_DAYS, _("Password reset for %(user)s") % {"user": user}, league
            )
        if sent(request, "remove"):
            leagues.set_role(league, user, Access.VISITOR, actor=actor)
            if user == actor:
                return go("account")
            return done(request, _("%(name)s is removed.") % {"name": user}, "members", league)
    return show(request, "setup/member", league, form=form, member=user)


@needs(Access.PLAYER)
@require_POST
def leave(request: HttpRequest, league: League) -> HttpResponse:
    with refusals_as_messages(request):
        leagues.set_role(league, actor_of(request), Access.VISITOR, actor=actor_of(request))
        return done(request, _("You have left %(league)s.") % {"league": league}, "account")
    return go("account")


def _invitation_for(player: Player | None, role: Access) -> str:
    if player:
        return _("Invitation for %(player)s") % {"player": player}
    if role is Access.OWNER:
        return _("Invitation for a new owner")
    return _("Invitation for a new organiser") if role is Access.ORGANISER else _("Invitation for a new player")
