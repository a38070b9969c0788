"""Asking for a league's pages as a visitor does, inside this process."""

import copy
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase, QueryDict
from django.urls import resolve, reverse
from django_htmx.middleware import HtmxDetails

from league.access import remember_league
from league.models import Access, League

HOST = "published.invalid"  # stands for the host, which a published site does not know
# Public routes that are of no use without a server to answer each choice.
NEEDS_SERVER = {"live-television", "what-if"}


class _Visit(HttpRequest):
    def get_host(self) -> str:
        return HOST


class Visitor:
    """Has no account, and sees the league as it would be if it were public."""

    def __init__(self, league: League) -> None:
        self.league = copy.copy(league)
        self.league.is_public = True
        self.home = reverse("league", args=[league.slug])

    def get(self, address: str) -> HttpResponseBase | None:
        """None for all but this league's public routes."""
        parts = urlsplit(address)
        with suppress(Http404, PermissionDenied):
            route = resolve(path := unquote(parts.path))
            is_public = getattr(route.func, "access", None) is Access.VISITOR and route.url_name not in NEEDS_SERVER
            if is_public and path.startswith(self.home):
                request = _Visit()
                request.method, request.path, request.path_info, request.resolver_match = "GET", path, path, route
                request.GET, request.META["QUERY_STRING"] = QueryDict(parts.query), parts.query
                request.user = AnonymousUser()
                request.htmx = HtmxDetails(request)  # type: ignore[attr-defined]  # as its middleware does
                remember_league(request, self.league)
                response: HttpResponseBase = route.func(request, *route.args, **route.kwargs)
                return response
        return None
