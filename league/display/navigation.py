"""A league's five tabs, and which of them a page comes under."""

from typing import NamedTuple

from django.urls import ResolverMatch, reverse
from django.utils.translation import gettext, pgettext

from league.models import Access, League, Season

_ROUTES_UNDER = {
    "home": "league",
    "standings": "standings current-standings charts downloads champion title-race what-if",
    "races": "calendar current-calendar sheet next-sheet new-driver exhibition"
    " live-races practice live-race live-replay",
    "drivers": "drivers driver teams team players player",
    "manage": "plan-round",
}
_SECTION_OF = {route: section for section, routes in _ROUTES_UNDER.items() for route in routes.split()}


class Tab(NamedTuple):
    label: str
    url: str
    is_current: bool


class Navigation(NamedTuple):
    tabs: list[Tab]
    manage: Tab


def navigation(league: League, season: Season | None, route: ResolverMatch | None) -> Navigation:
    """The links of a league's frame, at no query: with no season, a link finds the current one when followed."""
    current = _section_of(route) if route else None

    def tab(section: str, label: str, of_league: str, of_season: str = "") -> Tab:
        if season and of_season:
            return Tab(label, reverse(of_season, args=[league.slug, season.slug]), section == current)
        return Tab(label, reverse(of_league, args=[league.slug]), section == current)

    tabs = [
        tab("home", gettext("Home"), "league"),
        tab("standings", pgettext("one of five tabs on a phone", "Standings"), "current-standings", "standings"),
        tab("races", gettext("Races"), "current-calendar", "calendar"),
        tab("drivers", gettext("Drivers"), "drivers"),
        tab("club", gettext("Club"), "club"),
    ]
    return Navigation(tabs, tab("manage", gettext("Manage"), "manage", "manage-season"))


def _section_of(route: ResolverMatch) -> str:
    """Unless it is listed, a round's page is under Races, an organiser's under Manage, and any other under Club."""
    if route.url_name in _SECTION_OF:
        return _SECTION_OF[route.url_name]
    if "number" in route.kwargs:
        return "races"
    return "manage" if getattr(route.func, "access", Access.VISITOR) >= Access.ORGANISER else "club"
