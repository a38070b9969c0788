"""What holds for every request, whichever view answers it."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from config.web import MAX_REQUEST_BYTES
from league.error_pages import error_response

View = Callable[[HttpRequest], HttpResponseBase]


def client_address(get_response: View) -> View:
    """Behind a proxy, limits on logins and requests must count the visitor, not the proxy."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if settings.PITWALL_BEHIND_PROXY and (forwarded := request.META.get("HTTP_X_FORWARDED_FOR")):
            # Our proxy adds the last address. The visitor may have made up any before it.
            request.META["REMOTE_ADDR"] = forwarded.rpartition(",")[2].strip()
        return get_response(request)

    return middleware


def limit_size(get_response: View) -> View:
    """For other WSGI servers than ours. Django would copy an upload of any size to disk before a view could refuse it,
    and would read a body of unstated length as empty.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        length = request.META.get("CONTENT_LENGTH", "")
        if length and (not length.isdecimal() or len(length) > 20 or int(length) > MAX_REQUEST_BYTES):
            return error_response(request, 413, "too_large", _("Too large"), _("That is too large to send here."))
        if not length and "HTTP_TRANSFER_ENCODING" in request.META:
            return error_response(request, 411, "length_required", _("No length"), _("Send a Content-Length header."))
        return get_response(request)

    return middleware


def private_by_default(get_response: View) -> View:
    """No shared cache keeps a response unless its view says that it may."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware
