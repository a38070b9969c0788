"""A round's ready text and picture, for its link preview and its Share button. They are in the league's language."""

from collections.abc import Sequence
from typing import NamedTuple

from django import template
from django.urls import reverse
from django.utils import translation

from league.display import round_news
from league.display.picture_sizes import round_picture_size
from league.models import Round
from league.selectors.results import Classification
from league.views.shared import full_url
from league.wording import words

register = template.Library()


class RoundToShare(NamedTuple):
    headline: str
    lines: list[str]
    url: str
    picture: str  # its path
    picture_url: str
    width: int
    height: int

    @property
    def text(self) -> str:
        return "\n".join([self.headline, *self.lines, self.url])


@register.simple_tag(takes_context=True)
def round_to_share(context: template.Context, round_: Round, races: Sequence[Classification]) -> RoundToShare:
    league = round_.season.league
    site = full_url(context["request"], "/").rstrip("/")
    page, picture = (
        reverse(route, args=[league.slug, round_.season.slug, round_.number]) for route in ("round", "round-picture")
    )
    with translation.override(league.language):
        headline = words(round_news.headline(round_))
        lines = [words(line) for line in round_news.round_lines(round_, races)]
    picture += f"?v={league.revision}"
    return RoundToShare(headline, lines, site + page, picture, site + picture, *round_picture_size(races))
