"""Downloads, and the addresses that a live spreadsheet can pull."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from league.access import needs
from league.address_keys import accepts_address_key
from league.caching import public_page, public_page_with
from league.exports.csv_writer import write_csv
from league.exports.files import CONTENT_TYPES, TABLES, export
from league.models import Access, Season
from league.rate_limits import CostlyRequest


@require_safe
@public_page_with(costly=CostlyRequest.EXPORT)
@needs(Access.VISITOR)
def download(request: HttpRequest, season: Season, extension: str) -> HttpResponse:
    if extension not in CONTENT_TYPES:
        raise Http404
    response = HttpResponse(
        export(season, extension, get_language() or settings.LANGUAGE_CODE), content_type=CONTENT_TYPES[extension]
    )
    name = f"{season.league.slug}-{season.slug}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@require_safe
@accepts_address_key
@public_page
@needs(Access.VISITOR)
def table_csv(request: HttpRequest, season: Season, name: str) -> HttpResponse:
    if name not in TABLES:
        raise Http404
    return HttpResponse(write_csv(TABLES[name](season)), content_type=CONTENT_TYPES["csv"])
