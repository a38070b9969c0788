"""Signing in, one's own account, and the installation's list of accounts."""

from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from league.access import access_of, member_leagues
from league.forms.accounts import ChangePasswordForm, NewPasswordForm, SignInForm
from league.forms.refusals import posted, refusals_as_messages
from league.rate_limits import CostlyRequest, rate_limited
from league.selectors.accounts import has_owner, may_found
from league.services import accounts
from league.views.links import show_link
from league.views.shared import actor_of, done, full_url, go, sent, show

ACCOUNTS_PER_PAGE = 50

sign_in = rate_limited(CostlyRequest.SIGN_IN)(
    LoginView.as_view(
        template_name="league/accounts/login.html",
        authentication_form=SignInForm,
        next_page="account",
        extra_context={"has_owner": has_owner},
    )
)


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = actor_of(request)
    leagues = [(league, access_of(user, league)) for league in member_leagues(user).order_by("name")]
    return show(request, "accounts/account", leagues=leagues, may_found=may_found(user))


@sensitive_post_parameters()
@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    user = actor_of(request)
    had_one = user.has_usable_password()
    form = (ChangePasswordForm if had_one else NewPasswordForm)(user, posted(request))
    if form.is_valid():
        accounts.set_password(user, form.cleaned_data["new_password1"])
        update_session_auth_hash(request, user)
        if had_one:
            return done(request, _("Your password is changed, and your other devices are signed out."), "account")
        said = _("You can now sign in as %(user)s with your password. Your other devices are signed out.")
        return done(request, said % {"user": user}, "account")
    return show(request, "accounts/password", form=form, account=user)


@never_cache
@login_required
@require_POST
def devices(request: HttpRequest) -> HttpResponse:
    """Shows a code that signs in one more device, or signs the others out."""
    user = actor_of(request)
    if sent(request, "sign-out") and not user.has_usable_password():
        accounts.sign_out_other_devices(user)
        update_session_auth_hash(request, user)
        return done(request, _("Your other devices are signed out."), "account")
    url = full_url(request, accounts.device_link(user))
    return show(request, "accounts/device_code", url=url, minutes=accounts.DEVICE_MINUTES)


@never_cache
@login_required
def people(request: HttpRequest) -> HttpResponse:
    owner = installation_owner(request)
    if request.method == "POST":
        path = accounts.invite_founder(actor=owner)
        return show_link(request, path, accounts.INVITATION_DAYS, _("Invitation to start leagues"))
    search = request.GET.get("q", "").replace("\0", "").strip()
    users = User.objects.filter(username__icontains=search).select_related("founder").order_by("username")
    page = Paginator(users, ACCOUNTS_PER_PAGE).get_page(request.GET.get("page"))
    return show(request, "accounts/people", page=page, search=search)


@never_cache
@login_required
@require_POST
def person(request: HttpRequest, pk: int) -> HttpResponse:
    owner, user = installation_owner(request), get_object_or_404(User, pk=pk)
    if "founder" in request.POST:
        allowed = request.POST["founder"] == "yes"
        said = _("%(user)s may now start leagues.") if allowed else _("%(user)s may no longer start leagues.")
        with refusals_as_messages(request):
            accounts.set_founder(user, allowed)
            return done(request, said % {"user": user}, "people")
        return go("people")
    with refusals_as_messages(request):
        return show_link(
            request,
            accounts.reset_link(user, actor=owner),
            accounts.RESET_DAYS,
            _("Password reset for %(user)s") % {"user": user},
        )
    return go("people")


def installation_owner(request: HttpRequest) -> User:
    """Who is signed in. Anyone but the installation's owner is refused."""
    if not request.user.is_superuser:
        raise PermissionDenied(_("This is for the installation's owner."))
    return actor_of(request)
