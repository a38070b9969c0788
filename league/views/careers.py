"""Drivers, teams and players across seasons, and the league's records."""

from collections.abc import Mapping

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from league.access import needs
from league.caching import public_page, public_page_with
from league.display.accounts import statements
from league.display.charts import Chart
from league.display.progress import driver_charts, team_charts
from league.models import Access, League, Team
from league.names import alphabetical
from league.selectors.careers import Career, Careers, by_success
from league.selectors.records import ended_careers, record_book
from league.views.shared import show
from rules.championship.careers import head_to_head

RECENT_RACES = 10
_LISTS = {
    "driver": {
        "title": _("Drivers"),
        "heading": _("All-time drivers"),
        "column": _("Driver"),
        "empty": _("This league has no drivers yet."),
    },
    "team": {
        "title": _("Teams"),
        "heading": _("All-time teams"),
        "column": _("Team"),
        "empty": _("This league has no teams yet."),
    },
    "player": {
        "title": _("Players"),
        "heading": _("All-time players"),
        "column": _("Player"),
        "empty": _("This league has no players yet."),
    },
}


@public_page
@needs(Access.VISITOR)
def drivers(request: HttpRequest, league: League) -> HttpResponse:
    return _list(request, league, "driver", Careers(league).drivers)


@public_page
@needs(Access.VISITOR)
def teams(request: HttpRequest, league: League) -> HttpResponse:
    return _list(request, league, "team", Careers(league).teams)


@public_page
@needs(Access.VISITOR)
def players(request: HttpRequest, league: League) -> HttpResponse:
    return _list(request, league, "player", Careers(league).players)


@public_page_with("vs")
@needs(Access.VISITOR)
def driver(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    careers = Careers(league)
    career = _find(careers.drivers, str(pk))
    context = _career(request, careers, careers.drivers, career, careers.team_mate(career))
    context["statements"] = statements(careers, [careers.roster.drivers[pk]])
    context["ended"] = next((each for each in ended_careers(careers) if each.career is career), None)
    return show(request, "careers/driver", league, **context)


@public_page_with("vs")
@needs(Access.VISITOR)
def team(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    careers = Careers(league)
    career = _find(careers.teams, str(pk))
    context = _career(request, careers, careers.teams, career)
    context["statements"] = statements(careers, [careers.roster.teams[pk]])
    context["drivers"] = careers.drivers_for(career)
    return show(request, "careers/team", league, **context)


@public_page_with("vs")
@needs(Access.VISITOR)
def player(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    careers = Careers(league)
    context = _career(request, careers, careers.players, _find(careers.players, str(pk)))
    names = [each for each in careers.roster.drivers.values() if each.player_id == pk]
    context["statements"] = [each for each in statements(careers, names) if not each.closed]
    context["drivers"] = names
    return show(request, "careers/player", league, **context)


@public_page
@needs(Access.VISITOR)
def records(request: HttpRequest, league: League) -> HttpResponse:
    return show(request, "careers/records", league, read_book=lambda: record_book(league))  # only if not cached


def _list(request: HttpRequest, league: League, kind: str, careers: Mapping[int, Career]) -> HttpResponse:
    return show(request, "careers/list", league, **_LISTS[kind], careers=by_success(careers.values()))


def _find(careers: Mapping[int, Career], pk: str) -> Career:
    for career in careers.values():
        if str(career.who.pk) == pk:
            return career
    raise Http404


def _career(
    request: HttpRequest, careers: Careers, peers: Mapping[int, Career], career: Career, rival: Career | None = None
) -> dict[str, object]:
    """What the three kinds of page share. `?vs=` chooses the rival."""
    others = sorted(
        (each for each in peers.values() if each is not career), key=lambda each: alphabetical(each.who.name)
    )
    if chosen := request.GET.get("vs"):
        rival = _find(peers, chosen)
    elif rival is None:
        rival = next(iter(by_success(others)), None)
    return {
        "career": career,
        "others": others,
        "rival": rival,
        "duel": head_to_head(career.outings, rival.outings) if rival else None,
        "retirements": careers.retirements(career),
        "recent": careers.latest(career, RECENT_RACES),
        "charts": _charts(careers, career, rival),
    }


def _charts(careers: Careers, career: Career, rival: Career | None) -> list[Chart]:
    """Of the last season raced, with the rival beside."""
    if not career.outings:
        return []
    table = careers.seasons[career.outings[-1].season]
    ids = {year.who.pk for each in (career, rival) if each for year in each.seasons}
    return (team_charts if isinstance(career.who, Team) else driver_charts)(table, ids)
