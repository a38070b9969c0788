"""The middleware that gives a repeated submission the first one's answer."""

import logging
from collections.abc import Callable
from datetime import timedelta
from http import HTTPStatus
from typing import TypeVar

from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import DatabaseError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from league.submissions import receipts
from league.submissions.models import Receipt
from league.submissions.submission import Submission

View = TypeVar("View", bound=Callable[..., HttpResponseBase])
DOUBLE_TAP = timedelta(seconds=30)  # a later repeat may have been meant, so it is told that it did nothing
_CLAIMED, _EXEMPT = "_claimed_submission", "runs_every_time"
logger = logging.getLogger(__name__)


def runs_every_time(view: View) -> View:
    """Exempts a view that a script posts to all the time, and that does no harm when it runs twice."""
    setattr(view, _EXEMPT, True)
    return view


class RepeatedSubmissionMiddleware:
    """Runs a view once for each submission, and answers any repeat from its receipt.

    It stands outside the session, CSRF and message middleware: their cookies are part of the answer, and a repeated
    sign-in carries a CSRF token that the first has made stale. A refusal changed nothing, so it is not remembered.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if hasattr(request, _CLAIMED):
            submission, unread_before = getattr(request, _CLAIMED)
            said = list(messages.get_messages(request))[unread_before:]
            try:
                if isinstance(response, HttpResponse) and not _is_refusal(response, said):
                    receipts.keep(submission, response)
                else:
                    receipts.release(submission)
            except DatabaseError:  # the work is done, and must not look as if it had failed
                logger.exception("An answer could not be kept for a repeat of its form")
        return response

    def process_view(self, request: HttpRequest, view: object, *arguments: object) -> HttpResponse | None:
        if getattr(view, _EXEMPT, False) or getattr(view, "csrf_exempt", False):  # the API reads its own body
            return None
        submission = Submission.of(request)
        if submission is None:
            return None
        try:
            receipt = receipts.claim(submission)
        except (TimeoutError, OperationalError):
            page = render_to_string("league/busy.html")
            return HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE, headers={"Retry-After": "5"})
        if receipt:
            return _first_answer(request, submission, receipt)
        setattr(request, _CLAIMED, (submission, len(messages.get_messages(request))))
        return None


def _is_refusal(response: HttpResponse, said: list[Message]) -> bool:
    if response.status_code >= HTTPStatus.BAD_REQUEST:
        return True
    form = (getattr(response, "context_data", None) or {}).get("form")  # Django's own views refuse with a 200
    return bool(form and form.errors) or any(each.level >= messages.ERROR for each in said)


def _first_answer(request: HttpRequest, submission: Submission, receipt: Receipt) -> HttpResponse | None:
    response = submission.unseal(bytes(receipt.sealed_answer or b""))
    if response and not receipt.is_page and timezone.now() - receipt.arrived_at > DOUBLE_TAP:
        if first_messages := response.cookies.get(CookieStorage.cookie_name):
            request.COOKIES[first_messages.key] = first_messages.value
        messages.info(request, _("This had reached the server before, so it was not done a second time."))
    return response
