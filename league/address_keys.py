"""`?key=`, with which a spreadsheet or a calendar, which cannot sign in, reads a private league."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext

from league.access import View
from league.services.tokens import TOKEN_PREFIX, find_address_key


def accepts_address_key(view: View) -> View:
    """Lets a key of the route's league stand for its member. It goes outside `public_page`.

    Addresses get passed round, so an API token is refused: by its look alone, which gives nothing away.
    """

    @wraps(view)
    def with_key(request: HttpRequest, league: str, **kwargs: Any) -> HttpResponseBase:
        secret = request.GET.get("key", "").strip()
        if secret.startswith(TOKEN_PREFIX):
            return _refuse_token(request, league)
        key = find_address_key(secret) if secret else None
        if key and key.league.slug == league and not key.league.is_public:
            request.user = key.user
        return view(request, league=league, **kwargs)

    return with_key


def _refuse_token(request: HttpRequest, league: str) -> HttpResponse:
    advice = gettext(
        "An API token cannot go in an address. Make an address key at %(page)s and put that after ?key=. "
        "Revoke the token there too, since whoever has seen this address can use it."
    )
    page = request.build_absolute_uri(reverse("api-tokens", args=[league]))
    return HttpResponse(advice % {"page": page}, content_type="text/plain; charset=utf-8", status=403)
