"""The language switch. It has a page of its own, since a form's token would keep every other page out of the cache."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods
from django.views.i18n import set_language

from league.views.shared import show


@require_http_methods(["GET", "HEAD", "POST"])
def language(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return set_language(request)
    return show(request, "accounts/language", back=request.GET.get("next") or "/")
