"""Tags for the club's link and the requests to join."""

from urllib.parse import urlsplit

import segno
from django import template

from league.models import League
from league.selectors.joining import waiting_requests

register = template.Library()


@register.filter
def qr_code(url: str) -> str:
    """The `src` of an image. It is black on white in either theme, which is what cameras read best."""
    return segno.make_qr(url).svg_data_uri(light="white", omitsize=True)


@register.filter
def is_local(url: str) -> bool:
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


@register.filter
def waiting_to_join(league: League) -> int:
    return waiting_requests(league).count()
