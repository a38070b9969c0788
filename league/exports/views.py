"""Downloads, and the addresses that a live spreadsheet can pull."""

from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from league.access import View, needs
from league.caching import public_page, public_page_with
from league.exports.csv_writer import write_csv
from league.exports.files import CONTENT_TYPES, TABLES, export
from league.models import Access, Season
from league.rate_limits import Costly
from league.services.tokens import find_token


def _accepts_key(view: View) -> View:
    """A spreadsheet cannot sign in, so its address names a token. Addresses leak: only a read-only one will do."""

    @wraps(view)
    def with_key(request: HttpRequest, league: str, **kwargs: Any) -> HttpResponseBase:
        token = find_token(request.GET["key"]) if "key" in request.GET else None
        if token and token.read_only and token.league.slug == league:
            request.user = token.user
        return view(request, league=league, **kwargs)

    return with_key


@require_safe
@public_page_with(costly=Costly.EXPORT)
@needs(Access.VISITOR)
def download(request: HttpRequest, season: Season, extension: str) -> HttpResponse:
    if extension not in CONTENT_TYPES:
        raise Http404
    response = HttpResponse(export(season, extension), content_type=CONTENT_TYPES[extension])
    name = f"{season.league.slug}-{season.slug}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@require_safe
@public_page
@_accepts_key
@needs(Access.VISITOR)
def table_csv(request: HttpRequest, season: Season, name: str) -> HttpResponse:
    if name not in TABLES:
        raise Http404
    return HttpResponse(write_csv(TABLES[name](season)), content_type=CONTENT_TYPES["csv"])
