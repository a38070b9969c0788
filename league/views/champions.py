"""The page and the picture of a season's champion."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from league.access import needs
from league.caching import public_page, public_page_with
from league.display import headlines
from league.display.champions import champions_of
from league.display.tables import drivers_table, teams_table
from league.models import Access, Season
from league.rate_limits import CostlyRequest
from league.selectors.tables import tables
from league.views.shared import go, show

RUNNERS_UP = 4


@public_page
@needs(Access.VISITOR)
def champion(request: HttpRequest, season: Season) -> HttpResponse:
    table = tables(season)
    drivers = drivers_table(table)
    return show(
        request,
        "champion",
        season,
        champions=champions_of(table),
        drivers=drivers,
        runners_up=[row for row in drivers.rows if not row.champion][:RUNNERS_UP],
        teams=teams_table(table),
        summary=headlines.summary(table, drivers),
        picture=request.build_absolute_uri(reverse("champion-picture", args=[season.league.slug, season.slug])),
    )


@public_page_with(costly=CostlyRequest.PICTURE)
@needs(Access.VISITOR)
def picture(request: HttpRequest, season: Season) -> HttpResponse:
    """The standings' picture instead, for a link that was shared before the season was reopened."""
    from league.display.champion_picture import champion_picture  # most processes never need Pillow

    champions = champions_of(tables(season))
    if not champions:
        return go("standings-picture", season)
    disposition = f'inline; filename="{season.league.slug}-{season.slug}-champion.png"'
    png = champion_picture(champions, season.league.name, season.name)
    return HttpResponse(png, "image/png", headers={"Content-Disposition": disposition})
