"""The server's half of `league/js/outbox.js`, which keeps a form on the phone until it has been answered."""

from collections.abc import Callable
from http import HTTPStatus

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase

_USER, _NEXT = "Outbox-User", "Outbox-Next"


class OutboxMiddleware:
    """Tells the script what it cannot see for itself: where a redirect leads, and that a sign-in has expired.

    Every answer to the script has an `Outbox-Next` header, which tells it from a proxy's or a Wi-Fi portal's page.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if _USER in request.headers:
            response[_NEXT] = response.get("Location") or ""
            if response.status_code in (HTTPStatus.FOUND, HTTPStatus.SEE_OTHER):
                response.status_code = HTTPStatus.NO_CONTENT
        return response

    def process_view(self, request: HttpRequest, *arguments: object) -> HttpResponse | None:
        """What one person typed is never sent in another's name."""
        try:
            if _USER in request.headers and request.headers[_USER] != str(request.user.pk):
                return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
        except OperationalError:
            return HttpResponse(status=HTTPStatus.SERVICE_UNAVAILABLE)
        return None
