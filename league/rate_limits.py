"""Limits on the costly things that anyone can ask for without signing in.

A whole club may share one address, so they are generous, and neither members nor answers from the cache count.
"""

import ipaddress
import math
import time
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext, ngettext

from league.access import View
from league.error_pages import error_response

_MINUTE = 60


class CostlyRequest(Enum):
    """A kind of request that is rate-limited.

    Each has an allowance: an address may have that many at once, and as many again over each minute.
    """

    PAGE = "page", 300
    WHAT_IF = "what-if", 120
    SIGN_IN = "sign-in", 60
    JOIN = "join", 40
    PICTURE = "picture", 30
    EXPORT = "export", 30
    SCHEMA = "schema", 10

    def __init__(self, key: str, per_minute: int) -> None:
        self.key, self.per_minute = key, per_minute


def rate_limited(costly: CostlyRequest) -> Callable[[View], View]:
    """A request that has no address, as when Pitwall renders its own pages, is not limited."""

    def limit(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            counts = (
                request.method == "POST"
                if costly in (CostlyRequest.SIGN_IN, CostlyRequest.JOIN)
                else not request.user.is_authenticated
            )
            if not counts or not (address := request.META.get("REMOTE_ADDR")):
                return view(request, *args, **kwargs)
            key = f"limit:{costly.key}:{_network_of(address)}"
            if (wait := _owed(key) + _MINUTE / costly.per_minute - _MINUTE) > 0:
                return _too_many(request, math.ceil(wait))
            _charge(key, _MINUTE / costly.per_minute)
            response = view(request, *args, **kwargs)
            if response.status_code == HTTPStatus.NO_CONTENT:  # a page that polls, and is told that nothing is new
                _charge(key, -_MINUTE / costly.per_minute)
            return response

        return limited

    return limit


def _owed(key: str) -> float:
    """The seconds until this allowance is whole again."""
    return max(0.0, float(cache.get(key, 0)) - time.time())


def _charge(key: str, seconds: float) -> None:
    cache.set(key, time.time() + _owed(key) + seconds, _MINUTE)


def _network_of(address: str) -> str:
    """A home or a phone on IPv6 has a whole /64 to choose from."""
    with suppress(ValueError):
        ip = ipaddress.IPv6Address(address)
        return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))
    return address


def _too_many(request: HttpRequest, seconds: int) -> HttpResponseBase:
    message = ngettext(
        "Your network has asked for a lot at once. Try again in %(seconds)s second.",
        "Your network has asked for a lot at once. Try again in %(seconds)s seconds.",
        seconds,
    )
    response = error_response(request, 429, "throttled", gettext("Slow down"), message % {"seconds": seconds})
    response["Retry-After"] = seconds
    return response
