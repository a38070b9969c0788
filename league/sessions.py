"""Signing a browser in without a password, and keeping it signed in."""

from collections.abc import Callable

from django.contrib.auth import SESSION_KEY, login
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from league.caching import JOIN_COOKIE
from league.services import joining

_RENEWED = "renewed"
Responder = Callable[[HttpRequest], HttpResponseBase]


def sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def note_renewal(request: HttpRequest, **signal: object) -> None:
    """Saving a session starts its life again. This changes it, and so has it saved, once a month."""
    month = f"{timezone.now():%Y-%m}"
    if request.session.get(_RENEWED) != month:
        request.session[_RENEWED] = month


def stay_signed_in(get_response: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if request.session.accessed and response.status_code < 500 and SESSION_KEY in request.session:
            note_renewal(request)
        return response

    return middleware


def sign_in_when_approved(get_response: Responder) -> Responder:
    """Signs in an approved browser on whichever page it opens next.

    Only on a whole page: signing in changes the CSRF token, and would spoil the forms of the page that is showing.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        browser = request.COOKIES.get(JOIN_COOKIE)
        is_page = (
            request.headers.get("Sec-Fetch-Dest", "document") == "document" and "HX-Request" not in request.headers
        )
        if not (browser and request.method == "GET" and is_page):
            return get_response(request)
        user = request.user if isinstance(request.user, User) else None
        if user is None and (user := joining.approved_account(browser)):
            sign_in(request, user)
        is_waiting = joining.settle_requests(browser, user)
        response = get_response(request)
        if not is_waiting:
            response.delete_cookie(JOIN_COOKIE, samesite="Lax")
        return response

    return middleware


def forget_requests(request: HttpRequest, **signal: object) -> None:
    """Whoever signs out must not be signed in again by a request that they made before."""
    if browser := request.COOKIES.get(JOIN_COOKIE):
        joining.requests_of(browser).delete()
