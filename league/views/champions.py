"""The page of a season's champion."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from league.access import needs
from league.caching import public_page
from league.display import headlines
from league.display.champions import champions_of
from league.display.tables import drivers_table, teams_table
from league.models import Access, Season
from league.selectors.tables import tables
from league.views.shared import show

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
        summary=headlines.summary(table),
        picture=request.build_absolute_uri(reverse("champion-picture", args=[season.league.slug, season.slug])),
    )
