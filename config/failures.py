"""What a visitor or a program is told when the database is down, the disk is full, or a view crashes."""

import logging
import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views import defaults

from config.health import check_disk
from config.home import NO_ROOM
from league.error_pages import error_response, is_for_api

_RETRY_SECONDS = 30

logger = logging.getLogger(__name__)


class OutageMiddleware(MiddlewareMixin):
    """Logs an outage as one line for each request, where Django would log a traceback."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if response := _outage(request, error):
            logger.error("The database or the disk has failed: %s", error)
        return response


def server_error(request: HttpRequest) -> HttpResponse:
    """The handler for 500. An outage gets here when it strikes a middleware, such as the session's."""
    if response := _outage(request, sys.exception()):
        return response
    if not is_for_api(request):
        return defaults.server_error(request)
    message = _("The fault is ours, and it has been logged. A change is saved whole or not at all.")
    return error_response(request, 500, "server_error", "", message)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The handler for 400, such as a host name that is not ours."""
    if not is_for_api(request):
        return defaults.bad_request(request, exception)
    return error_response(request, 400, "bad_request", "", _("The request cannot be read, or names another host."))


def _outage(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    no_room = isinstance(error, OSError) and error.errno in NO_ROOM
    if not no_room and not isinstance(error, OperationalError | InterfaceError):
        return None
    if no_room or check_disk()[0] == "full":
        code, heading = "disk_full", _("The disk is full")
        message = _("Nothing can be saved until whoever runs this site makes room on its disk. Then send it again.")
    else:
        code, heading = "unavailable", _("Back in a moment")
        message = _(
            "The database is not answering. A change is saved whole or not at all, so look before you try again."
        )
    response = error_response(request, 503, code, heading, message)
    response["Retry-After"] = _RETRY_SECONDS
    return response
