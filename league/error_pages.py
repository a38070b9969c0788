"""An error that arises outside any view's own handling: a page for a person, and the usual JSON for the API."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from league.api.errors import error_body


def is_for_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def error_response(request: HttpRequest, status: int, code: str, heading: str, message: str) -> HttpResponse:
    """An error's answer. It needs neither the database nor the session."""
    if is_for_api(request):
        return JsonResponse(error_body(code, message, {}), status=status)
    page = render_to_string("league/error.html", {"status": status, "heading": heading, "message": message})
    return HttpResponse(page, status=status)
