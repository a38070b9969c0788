"""The list of leagues, and a league's colours."""

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control

from league.access import member_leagues, needs
from league.caching import DAY
from league.display.colours import stylesheet
from league.models import Access, League
from league.names import tidy
from league.rate_limits import CostlyRequest, rate_limited
from league.selectors.accounts import has_owner, may_found
from league.views.shared import show

LEAGUES_A_PAGE = 48


@rate_limited(CostlyRequest.PAGE)
@cache_control(private=True, no_cache=True)
def home(request: HttpRequest) -> HttpResponse:
    search = tidy(request.GET.get("q", ""))
    mine = member_leagues(request.user)
    others = League.objects.filter(is_public=True).exclude(pk__in=mine)
    mine, others = (
        each.filter(name__icontains=search).annotate(season_count=Count("seasons")).order_by("name", "pk")
        for each in (mine, others)
    )
    page = Paginator(others, LEAGUES_A_PAGE).get_page(request.GET.get("page"))
    founds = may_found(request.user)
    return show(request, "home", mine=mine, page=page, search=search, may_found=founds, has_owner=has_owner)


@needs(Access.VISITOR)
@cache_control(private=True, max_age=DAY)  # pages link to it with the league's stamp
def colours(request: HttpRequest, league: League) -> HttpResponse:
    return HttpResponse(stylesheet(league.teams.values_list("pk", "colour")), "text/css")
