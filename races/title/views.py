"""The title race's page, its summary on the standings, and what if."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.access import needs
from league.caching import public_page_with
from league.models import Access, Season
from league.rate_limits import CostlyRequest, rate_limited
from league.selectors.what_if import what_if
from races.title import display
from races.title.selectors import ForecastState, TitleChances, current_chances
from races.title.services import catch_up
from rules.forecast.field import MAX_FIELD

_LONGEST_ID = 18


@public_page_with("waiting")
@needs(Access.VISITOR)
def title_race(request: HttpRequest, season: Season) -> HttpResponse:
    chances = current_chances(season)
    return _show(request, "race", season, chances, charts=display.charts(chances), max_field=MAX_FIELD)


@public_page_with("waiting")
@needs(Access.VISITOR)
def summary(request: HttpRequest, season: Season) -> HttpResponse:
    """The title race in brief. The standings load it after they are drawn, so that they are no slower for it."""
    return _show(request, "_summary", season, current_chances(season))


@rate_limited(CostlyRequest.WHAT_IF)
@needs(Access.VISITOR)
def what_if_page(request: HttpRequest, season: Season) -> HttpResponse:
    """The what-if page. Its whole state is in the address, so a result can be sent to a friend."""
    order, tapped = _ids(request, "order"), _ids(request, "tap")
    taken_back = set(order) & set(tapped)
    asked = [each for each in (*order, *tapped) if each not in taken_back]
    found = what_if(season, asked, _ids(request, "pole"))
    context: dict[str, object] = {"league": season.league, "season": season, "what_if": found}
    if found:
        both = ("driver", found.before.drivers, found.after.drivers), ("team", found.before.teams, found.after.teams)
        context["championships"] = [
            (kind, new.summary, display.what_if_rows(old, new)) for kind, old, new in both if new.contenders
        ]
        context["left_out"] = set(asked) - set(found.order)
    return render(request, "races/title/what_if.html", context)


def _show(request: HttpRequest, name: str, season: Season, chances: TitleChances, **extra: object) -> HttpResponse:
    pending = chances.state is ForecastState.PENDING
    if pending:
        catch_up(season)
    if pending and "waiting" in request.GET:
        return HttpResponse(status=204)
    context = {
        "league": season.league,
        "season": season,
        "chances": chances,
        "championships": display.chance_tables(chances),
    }
    response = render(request, f"races/title/{name}.html", context | extra)
    if pending:
        # The page cache is keyed on the league's revision, which the forecast will not raise when it arrives.
        response.headers["Cache-Control"] = "no-store"
    return response


def _ids(request: HttpRequest, name: str) -> list[int]:
    words = (word for value in request.GET.getlist(name) for word in value.split("-"))
    return [int(word) for word in words if word.isdecimal() and len(word) <= _LONGEST_ID]
