"""Caching on the league's stamp. A write renews it in its own transaction, so nothing stale can be found."""

import hashlib
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeVar, cast
from urllib.parse import urlencode

from django.conf import settings
from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language

from league.access import View, league_in
from league.models import League
from league.rate_limits import CostlyRequest, rate_limited
from league.stamps import league_stamp

T = TypeVar("T")
DAY = 24 * 60 * 60
JOIN_COOKIE = "joining"  # the secret by which a browser that has asked to join is known
_CREDENTIAL_COOKIES = (settings.SESSION_COOKIE_NAME, JOIN_COOKIE, "messages")


def cached(league: League, name: str, compute: Callable[[], T]) -> T:
    """A copy of something small that follows from the record alone, from Django's cache. Check access first."""
    stamp = league_stamp(league)
    return cast("T", cache.get_or_set(_key(stamp.hex, name), compute, DAY)) if stamp else compute()


def public_page(view: View) -> View:
    """Serves a public league's page to visitors from the cache, behind one query. It goes outside `needs`.

    The view sees no query string. One that reads parameters, or costs more than a page, uses `public_page_with`.
    """
    return public_page_with()(view)


def public_page_with(*parameters: str, costly: CostlyRequest | None = CostlyRequest.PAGE) -> Callable[[View], View]:
    """`public_page`, for a view that reads these parameters of the query string. It is shown no others."""
    return lambda view: _from_cache(rate_limited(costly)(view) if costly else view, parameters)


def _from_cache(view: View, parameters: Sequence[str]) -> View:
    @wraps(view)
    def serve(request: HttpRequest, league: str, **kwargs: Any) -> HttpResponseBase:
        if request.method in ("GET", "HEAD"):
            _keep_only(parameters, request)
        stamp = _public_stamp(request, league) if _is_a_visit(request) else None
        if stamp is None:
            response = view(request, league=league, **kwargs)
            response.headers["Cache-Control"] = "private, no-cache"
            return response
        key = _key(stamp, f"{request.build_absolute_uri()} {request.headers.get('Accept', '')[:4]}")
        page = cache.get(key)
        if page is None:
            response = view(request, league=league, **kwargs)
            if not _is_shareable(request, response):
                return response
            assert isinstance(response, HttpResponse)
            etag = f'"{hashlib.blake2s(response.content, digest_size=12).hexdigest()}"'
            response["ETag"], response["Cache-Control"], response["Vary"] = etag, "no-cache", "Cookie"
            cache.set(key, (response.content, dict(response.headers)), DAY)
        else:
            content, headers = page
            response = HttpResponse(content, headers=headers)
        return get_conditional_response(request, etag=response["ETag"], response=response) or response

    return serve


def _keep_only(parameters: Sequence[str], request: HttpRequest) -> None:
    """Takes the rest out of the request, so that `?fbclid=1` is in neither the key nor the links of a shared page."""
    if request.META.get("QUERY_STRING"):
        kept = urlencode({name: request.GET.getlist(name) for name in parameters}, doseq=True)
        request.META["QUERY_STRING"], request.GET = kept, QueryDict(kept)


def _key(stamp: str, name: str) -> str:
    return f"league:{stamp}:{get_language()}:{hashlib.blake2s(name.encode()).hexdigest()}"


def _is_a_visit(request: HttpRequest) -> bool:
    personal = any(name in request.COOKIES for name in _CREDENTIAL_COOKIES)
    headers = "HTTP_AUTHORIZATION" in request.META or "HTTP_HX_REQUEST" in request.META
    return request.method in ("GET", "HEAD") and not personal and not headers


def _is_shareable(request: HttpRequest, response: HttpResponseBase) -> bool:
    has_csrf_token = request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
    no_store = "no-store" in response.headers.get("Cache-Control", "")
    plain = isinstance(response, HttpResponse) and response.status_code == 200
    return plain and not (response.cookies or has_csrf_token or no_store)


def _public_stamp(request: HttpRequest, slug: str) -> str | None:
    try:
        league = league_in(request, slug)
    except Http404:
        return None  # the view says so, in its own format
    return league.stamp.hex if league.is_public else None
