"""The club's television: the race while it is on, and then its podium above the standings."""

import hashlib

from django.http import HttpRequest, HttpResponse

from league.access import needs
from league.caching import public_page_with
from league.display import headlines
from league.display.tables import drivers_table, teams_table, television_columns
from league.models import Access, Season
from league.selectors.facts import season_record
from league.selectors.fixtures import upcoming
from league.selectors.front_page import last_round
from league.selectors.tables import tables
from league.selectors.television import round_in_play, rounds_today, tapped_out
from league.views.shared import show


@public_page_with("seen", "show")
@needs(Access.VISITOR)
def television(request: HttpRequest, season: Season) -> HttpResponse:
    pinned = request.GET.get("show") == "standings"
    tapped, today = ({}, []) if pinned else (tapped_out(season), rounds_today(season))
    # Neither a draft nor the date renews the league's stamp.
    unstamped = hashlib.blake2s(repr((tapped, today)).encode(), digest_size=8).hexdigest() if tapped or today else ""
    version = season.league.stamp.hex + unstamped
    if request.GET.get("seen") == version:
        return HttpResponse(status=204)
    table = tables(season)
    playing = None if pinned else round_in_play(season_record(season), table.roster, tapped, today)
    response = show(
        request,
        "television",
        season,
        version=version,
        pinned=pinned,
        playing=playing,
        last=last_round(table.record, table.roster) if table.rounds and not (pinned or playing) else None,
        moment=headlines.moment(table),
        next=upcoming(table.record, table.roster),
        championships=[(each, television_columns(each)) for each in (drivers_table(table), teams_table(table))],
    )
    if unstamped:
        response.headers["Cache-Control"] = "no-store"
    return response
