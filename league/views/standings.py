"""A season's tables: on the page, as charts and to download."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from league.access import needs
from league.caching import public_page, public_page_with
from league.display import headlines
from league.display.progress import MOST_LINES, driver_charts, team_charts
from league.display.tables import drivers_table, round_headings, teams_table
from league.exports.files import TABLE_TITLES, TABLES
from league.models import Access, Season
from league.selectors.facts import roster, scoring_record
from league.selectors.fixtures import fixture, upcoming
from league.selectors.tables import Tables, tables, tables_of
from league.views.shared import show


@public_page_with("after")
@needs(Access.VISITOR)
def standings(request: HttpRequest, season: Season) -> HttpResponse:
    table, after = tables_asked_for(request, season)
    drivers, teams = drivers_table(table), teams_table(table)
    last = fixture(table.record, table.roster, table.rounds[-1].number) if table.rounds else None
    return show(
        request,
        "standings",
        season,
        tables=table,
        after=after,
        drivers=drivers,
        championships=[each for each in (drivers, teams) if each.rows],
        rounds=round_headings(table),
        played=[str(each.number) for each in table.record.facts.rounds if each.played],
        shown=str(table.rounds[-1].number) if table.rounds else "",
        moment=headlines.moment(table),
        summary=headlines.summary(table),
        adjustments=headlines.adjustments(table, after),
        last=last,
        winning_team=last.winners[0].team if last and last.winners else None,
        next=None if after else upcoming(table.record, table.roster),
        address=request.build_absolute_uri(request.path),
    )


@public_page
@needs(Access.VISITOR)
def charts(request: HttpRequest, season: Season) -> HttpResponse:
    table = tables(season)
    drawn = [*driver_charts(table), *team_charts(table)]
    leading = MOST_LINES if len(table.drivers) > MOST_LINES else None
    return show(request, "charts", season, charts=drawn, leading=leading)


@public_page
@needs(Access.VISITOR)
def downloads(request: HttpRequest, season: Season) -> HttpResponse:
    paths = {name: reverse("table-csv", args=[season.league.slug, season.slug, name]) for name in TABLES}
    addresses = {TABLE_TITLES[name]: request.build_absolute_uri(path) for name, path in paths.items()}
    return show(request, "downloads", season, addresses=addresses)


def tables_asked_for(request: HttpRequest, season: Season) -> tuple[Tables, int | None]:
    """The tables, with the round that `?after=` names, if any."""
    record, asked = scoring_record(season), request.GET.get("after")
    if asked and asked not in map(str, record.rounds):
        raise Http404
    after = int(asked) if asked else None
    return tables_of(record, roster(season.league), after), after
