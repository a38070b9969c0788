"""The pictures for a group chat or a link preview. Their readers are the club's, so they speak the league's language.

Each view imports its drawing when it is called, since most processes never need Pillow.
"""

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.text import slugify

from league.access import needs
from league.caching import public_page_with
from league.display import headlines
from league.display.champions import champions_of
from league.display.tables import drivers_table, teams_table
from league.models import Access, Round, Season
from league.rate_limits import CostlyRequest
from league.selectors.results import classifications
from league.selectors.tables import tables
from league.views.shared import go
from league.views.standings import tables_asked_for
from league.wording import words


@public_page_with("after", costly=CostlyRequest.PICTURE)
@needs(Access.VISITOR)
def standings(request: HttpRequest, season: Season, teams: bool) -> HttpResponse:
    from league.display.picture import standings_picture

    table, _ = tables_asked_for(request, season)
    with translation.override(season.league.language):
        drawn = teams_table(table) if teams else drivers_table(table)
        png = standings_picture(drawn, season.league.name, season.name, headlines.moment(table))
        return _response(png, season, drawn.title)


@public_page_with(costly=CostlyRequest.PICTURE)
@needs(Access.VISITOR)
def podium(request: HttpRequest, round_: Round) -> HttpResponse:
    from league.display.podium_picture import round_picture

    with translation.override(round_.season.league.language):
        return _response(round_picture(round_, classifications(round_)), round_.season, words(round_.heading))


@public_page_with(costly=CostlyRequest.PICTURE)
@needs(Access.VISITOR)
def champion(request: HttpRequest, season: Season) -> HttpResponse:
    """The standings' picture instead, for a link that was shared before the season was reopened."""
    from league.display.champion_picture import champion_picture

    with translation.override(season.league.language):
        champions = champions_of(tables(season))
        if not champions:
            return go("standings-picture", season)
        png = champion_picture(champions, season.league.name, season.name)
        return _response(png, season, translation.pgettext("beside a driver or a team", "Champion"))


def _response(png: bytes, season: Season, subject: str) -> HttpResponse:
    name = f"{season.league.slug}-{season.slug}-{slugify(subject)}.png"
    headers = {"Content-Disposition": f'inline; filename="{name}"', "Content-Language": season.league.language}
    return HttpResponse(png, "image/png", headers=headers)
