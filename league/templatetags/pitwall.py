"""Tags that any page may use."""

from collections.abc import Iterable
from typing import NamedTuple

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from league.access import access_in
from league.display.navigation import Navigation, navigation
from league.local_formats import local_points
from league.models import Access, Driver, League, Player, Team
from league.wording import words
from rules.championship.points import Points
from rules.messages import Plural

register = template.Library()
register.filter("points", local_points)


@register.filter
def in_points(points: Points) -> str:
    """A figure with its unit. `blocktranslate` cannot count a fraction."""
    return words(Plural("points.counted", "{count} point", "{count} points", count=points))


class Viewer(NamedTuple):
    is_member: bool
    can_organise: bool
    is_owner: bool


@register.simple_tag(takes_context=True)
def viewer_of(context: template.Context, league: object) -> Viewer:
    """Decides which links to show. Each view still checks access for itself."""
    held = access_in(context["request"], league) if isinstance(league, League) else Access.VISITOR
    return Viewer(held >= Access.PLAYER, held >= Access.ORGANISER, held >= Access.OWNER)


@register.simple_tag(takes_context=True)
def career_link(context: template.Context, who: Driver | Team | Player, team: Team | None = None) -> SafeString:
    """A name that leads to its career, after the colour of `team` if there is one."""
    url = reverse(type(who).__name__.lower(), args=[context["league"].slug, who.pk])
    team = who if isinstance(who, Team) else team
    return format_html('<a class="name{}" href="{}">{}</a>', f" slash team-{team.pk}" if team else "", url, who.name)


@register.simple_tag(takes_context=True)
def career_links(context: template.Context, drivers: Iterable[Driver]) -> SafeString:
    return format_html_join(", ", "{}", ([career_link(context, driver)] for driver in drivers))


@register.simple_tag(takes_context=True)
def league_navigation(context: template.Context) -> Navigation:
    return navigation(context["league"], context.get("season"), context["request"].resolver_match)


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, label: str, route: str, *args: str | int, also: str = "") -> SafeString:
    """A link that is marked as current on its own page, and on those of the routes named in `also`."""
    url, request = reverse(route, args=args), context["request"]
    if url == request.path or (also and request.resolver_match.url_name in also.split()):
        return format_html(
            '<a href="{}" aria-current="{}">{}</a>', url, "page" if url == request.path else "true", label
        )
    return format_html('<a href="{}">{}</a>', url, label)
