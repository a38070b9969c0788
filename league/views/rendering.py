from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.models import Season


def season_page(request: HttpRequest, season: Season, template: str, **context: object) -> HttpResponse:
    """Renders a template that extends league/season_base.html."""
    return render(request, template, {"league": season.league, "season": season, **context})
