"""The pages behind a league's tabs: Home, Club and Manage, and the way to its current season."""

from django.http import HttpRequest, HttpResponse

from league.access import access_in, needs
from league.caching import public_page
from league.display.headlines import moment
from league.display.tables import drivers_table, teams_table
from league.models import Access, League, Season
from league.selectors import front_page
from league.selectors.accidents import without_successor
from league.selectors.careers import season_tables
from league.selectors.facts import SeasonRecord, roster, season_record, season_records
from league.selectors.fixtures import upcoming
from league.selectors.seasons import seasons_in_order
from league.selectors.tables import Tables, tables_of
from league.views.shared import actor_of, go, show


@public_page
@needs(Access.VISITOR)
def front(request: HttpRequest, league: League) -> HttpResponse:
    """Home. Until a new season's first race, the podium and the table are still the last season's."""
    records = season_records(seasons_in_order(league))
    at_hand = front_page.seasons_at_hand(records)
    if not at_hand:
        return show(request, "league", league)
    current, names = at_hand[0], roster(league)
    raced = front_page.last_raced(records, current)
    table = tables_of(raced or current, names)
    next_ = upcoming(current, names)
    return show(
        request,
        "league",
        current.season,
        next=next_,
        round=next_.round if next_ else None,
        also_next=[each for record in at_hand[1:] if (each := upcoming(record, names))],
        last=front_page.last_round(raced, names) if raced else None,
        table_season=table.record.season,
        drivers=drivers_table(table),
        moment=moment(table),
        **(_own_affairs(request, current, table) if access_in(request, league) >= Access.PLAYER else {}),
    )


@public_page
@needs(Access.VISITOR)
def club(request: HttpRequest, league: League) -> HttpResponse:
    tables = season_tables(league)
    at_hand = front_page.seasons_at_hand([each.record for each in tables])
    summaries = [
        {
            "season": table.record.season,
            "moment": moment(table),
            "raced": bool(table.rounds),
            "next": upcoming(table.record, table.roster),
            "tables": [drivers_table(table), teams_table(table)],
        }
        for table in reversed(tables)
    ]
    return show(request, "club/club", at_hand[0].season if at_hand else league, summaries=summaries)


@public_page
@needs(Access.VISITOR)
def to_current_season(request: HttpRequest, league: League, route: str) -> HttpResponse:
    season = front_page.current_season(league)
    return go(route, season) if season else show(request, "club/no_season", league)


@needs(Access.ORGANISER)
def manage(request: HttpRequest, scope: League | Season) -> HttpResponse:
    season = scope if isinstance(scope, Season) else front_page.current_season(scope)
    next_ = upcoming(season_record(season), roster(season.league)) if season else None
    return show(request, "club/manage", season or scope, next=next_)


def _own_affairs(request: HttpRequest, current: SeasonRecord, table: Tables) -> dict[str, object]:
    """A member's own lines of the table, and what waits for them."""
    user, season = actor_of(request), current.season
    own = set(season.league.drivers.filter(player__user=user).values_list("pk", flat=True))
    if not own:
        return {}
    rows = zip(table.drivers, drivers_table(table).rows, strict=True)
    return {
        "own_rows": [row for line, row in rows if line.driver.pk in own],
        "votes_awaiting": front_page.votes_awaiting(current, own),
        "without_successor": [] if season.closed else without_successor(season).filter(pk__in=own),
    }
