"""The page where a member makes and revokes API tokens."""

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from league.access import access_in, needs
from league.forms.refusals import posted, refusals_on, status_of
from league.models import Access, League
from league.names import MAX_NAME
from league.selectors.seasons import seasons_in_order
from league.services.tokens import issue_token


class TokenForm(forms.Form):
    name = forms.CharField(label="What it is for", max_length=MAX_NAME)
    read_only = forms.BooleanField(
        required=False, help_text="A read-only token also lets a live spreadsheet pull a private league's tables."
    )


@never_cache
@needs(Access.PLAYER)
def tokens(request: HttpRequest, league: League) -> HttpResponse:
    assert isinstance(request.user, User)
    held = league.api_tokens.select_related("user").order_by("pk")
    if access_in(request, league) < Access.OWNER:
        held = held.filter(user=request.user)
    if revoked := request.POST.get("revoke"):
        for token in held:
            if str(token.pk) == revoked:
                token.delete()
                messages.success(request, f"Revoked {token}.")
        return redirect("api-tokens", league.slug)
    form, secret = TokenForm(posted(request)), None
    if form.is_valid():
        with refusals_on(form):
            secret = issue_token(league, request.user, **form.cleaned_data)
    context = {
        "league": league,
        "tokens": held,
        "form": TokenForm() if secret else form,
        "secret": secret,
        "for_a_sheet": secret and form.cleaned_data["read_only"] and seasons_in_order(league)[-1:],
    }
    return render(request, "league/api/tokens.html", context, status=status_of(form))
