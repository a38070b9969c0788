"""The page where a member makes and revokes address keys and API tokens."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from league.access import access_in, needs
from league.forms.refusals import posted, refusals_on, status_of
from league.models import Access, League
from league.names import MAX_NAME
from league.selectors.seasons import seasons_in_order
from league.services.tokens import issue_address_key, issue_token
from league.views.shared import actor_of


class AddressKeyForm(forms.Form):
    name = forms.CharField(label=_("What it is for"), max_length=MAX_NAME)


class TokenForm(AddressKeyForm):
    read_only = forms.BooleanField(label=_("Read only"), required=False)


@never_cache
@needs(Access.PLAYER)
def tokens(request: HttpRequest, league: League) -> HttpResponse:
    user = actor_of(request)
    held = league.api_tokens.select_related("user").order_by("pk")
    if access_in(request, league) < Access.OWNER:
        held = held.filter(user=user)
    if revoked := request.POST.get("revoke"):
        for token in held:
            if str(token.pk) == revoked:
                token.delete()
                messages.success(request, gettext("Revoked %(name)s.") % {"name": token})
        return redirect("api-tokens", league.slug)
    wants_key = "address_key" in request.POST
    key_form = AddressKeyForm(posted(request) if wants_key else None, auto_id="key_%s")
    form = TokenForm(None if wants_key else posted(request))
    made: dict[str, object] = {}
    if key_form.is_valid():
        with refusals_on(key_form):
            key = issue_address_key(league, user, **key_form.cleaned_data)
            made = {"key": key, "addresses": _addresses(request, league, key)}
            key_form = AddressKeyForm(auto_id="key_%s")
    if form.is_valid():
        with refusals_on(form):
            made = {"secret": issue_token(league, user, **form.cleaned_data)}
            form = TokenForm()
    context = {"league": league, "tokens": held, "key_form": key_form, "form": form, **made}
    return render(request, "league/api/tokens.html", context, status=status_of(key_form if wants_key else form))


def _addresses(request: HttpRequest, league: League, key: str) -> dict[str, str]:
    """The latest season's calendar and drivers' table, ready to paste."""
    for season in seasons_in_order(league)[-1:]:
        paths = {
            "calendar": reverse("calendar-feed", args=[league.slug, season.slug], query={"key": key}),
            "table": reverse("table-csv", args=[league.slug, season.slug, "drivers"], query={"key": key}),
        }
        return {name: request.build_absolute_uri(path) for name, path in paths.items()}
    return {}
