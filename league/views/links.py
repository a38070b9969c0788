"""The pages behind one-time links. Opening one spends nothing, since chat apps open links to preview them."""

from http import HTTPStatus

from axes.utils import reset as lift_lockout
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.models import User
from django.db import transaction
from django.forms import BaseForm, Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from league.access import member_leagues
from league.forms.accounts import NewAccountForm, NewPasswordForm
from league.forms.refusals import posted, refusals_on
from league.models import Access, League, Link
from league.rate_limits import CostlyRequest, rate_limited
from league.selectors.accounts import find_link, is_for, player_for
from league.services import accounts
from league.sessions import sign_in
from league.views.shared import actor_of, done, full_url, show


def show_link(request: HttpRequest, path: str, days: int, heading: str, league: League | None = None) -> HttpResponse:
    """The page that shows a new link. Only a reload of this page can show it again."""
    return show(
        request,
        "accounts/link",
        league,
        frame="league/league_base.html" if league else "league/base.html",
        back=reverse("members", args=[league.slug]) if league else reverse("people"),
        heading=heading,
        url=full_url(request, path),
        days=days,
    )


@sensitive_post_parameters()
@never_cache
def welcome(request: HttpRequest, secret: str) -> HttpResponse:
    link = find_link(secret, Link.Purpose.FIRST_OWNER)
    if link is None:
        return gone(request)
    form = NewAccountForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            accounts.accept(link, user := form.save(commit=False))
            sign_in(request, user)
            if league := member_leagues(user).order_by("pk").first():  # the demo's, or one that a command made
                said = _("This installation is yours. To see all its leagues or start one, tap Pitwall at the top.")
                return done(request, said, "league", league)
            return done(request, _("This installation is yours. Now start a league."), "new-league")
    return show(request, "accounts/welcome", form=form)


@sensitive_post_parameters()
@never_cache
def join(request: HttpRequest, secret: str) -> HttpResponse:
    link = find_link(secret, Link.Purpose.INVITATION, Link.Purpose.FOUNDER)
    if link is None:
        return gone(request)
    form = _joining_form(request, link)
    if form.is_valid():
        user = form.save(commit=False) if isinstance(form, NewAccountForm) else actor_of(request)
        with refusals_on(form):
            with transaction.atomic():
                if isinstance(form, NewPasswordForm):
                    accounts.set_password(user, form.cleaned_data["new_password1"])
                accounts.accept(link, user)
            if isinstance(form, NewPasswordForm):
                update_session_auth_hash(request, user)
            sign_in(request, user)
            return _joined(request, link, user)
    role, player, is_for_them = Access(link.role), player_for(link, request.user), is_for(link, request.user)
    return show(request, "accounts/join", form=form, link=link, role=role, player=player, is_for_them=is_for_them)


@sensitive_post_parameters()
@never_cache
def reset_password(request: HttpRequest, secret: str) -> HttpResponse:
    link = find_link(secret, Link.Purpose.RESET)
    if link is None or link.user is None:
        return gone(request)
    form = NewPasswordForm(link.user, posted(request))
    if form.is_valid():
        with refusals_on(form):
            accounts.set_password(link.user, form.cleaned_data["new_password1"], link=link)
            lift_lockout(username=link.user.get_username())
            sign_in(request, link.user)
            return done(request, _("Your password is changed."), "account")
    return show(request, "accounts/password", form=form, account=link.user)


@never_cache
@rate_limited(CostlyRequest.SIGN_IN)
def sign_in_device(request: HttpRequest, secret: str) -> HttpResponse:
    link = find_link(secret, Link.Purpose.DEVICE)
    if link is None or link.user is None or not link.user.is_active:
        return gone(request)
    form = Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            accounts.use_device_link(link)
            sign_in(request, link.user)
            return done(request, _("This device is signed in."), "account")
    return show(request, "accounts/device", form=form, account=link.user)


def _joining_form(request: HttpRequest, link: Link) -> BaseForm:
    """Whoever is invited to be more than a player must have a password."""
    if not isinstance(request.user, User):
        return NewAccountForm(posted(request))
    if request.user.has_usable_password() or (link.league and link.role == Access.PLAYER):
        return Form(posted(request))
    return NewPasswordForm(request.user, posted(request))


def _joined(request: HttpRequest, link: Link, user: User) -> HttpResponse:
    if link.league is None:
        return done(request, _("You may now start leagues."), "new-league")
    if link.player_id and not link.league.players.filter(user=user).exists():
        said = _("%(player)s already has a login, so you play as nobody yet. The league's owner can change that.")
        messages.warning(request, said % {"player": link.player})
    return done(request, _("Welcome to %(league)s.") % {"league": link.league}, "league", link.league)


def gone(request: HttpRequest) -> HttpResponse:
    return render(request, "league/accounts/gone.html", status=HTTPStatus.NOT_FOUND)
