"""What holds for every request, whichever view answers it."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase

View = Callable[[HttpRequest], HttpResponseBase]

MAX_REQUEST_BYTES = 64 * 1024 * 1024


def client_address(get_response: View) -> View:
    """Behind a proxy, limits on logins and requests must count the visitor, not the proxy."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if settings.PITWALL_BEHIND_PROXY and (forwarded := request.META.get("HTTP_X_FORWARDED_FOR")):
            # Our proxy adds the last address. The visitor may have made up any before it.
            request.META["REMOTE_ADDR"] = forwarded.rpartition(",")[2].strip()
        return get_response(request)

    return middleware


def limit_size(get_response: View) -> View:
    """Django would copy an upload of any size to disk before a view could refuse it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        length = request.META.get("CONTENT_LENGTH", "")
        if length and (not length.isdecimal() or len(length) > 20 or int(length) > MAX_REQUEST_BYTES):
            return HttpResponse("That is too large to send here.", content_type="text/plain", status=413)
        return get_response(request)

    return middleware


def private_by_default(get_response: View) -> View:
    """No shared cache keeps a response unless its view says that it may."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware
