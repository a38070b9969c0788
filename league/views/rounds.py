"""A round's one page: its announcement, then its sheet, then its result, with the organiser's steps."""

from django.http import HttpRequest, HttpResponse

from league.access import access_in, needs
from league.caching import cached, public_page
from league.models import Access, Round
from league.selectors.facts import season_record
from league.selectors.results import classifications
from league.selectors.sheets import race_sheet
from league.views.night.overview import organisers_steps
from league.views.shared import show


@public_page
@needs(Access.VISITOR)
def round_page(request: HttpRequest, round_: Round) -> HttpResponse:
    return _show(request, round_)


@needs(Access.ORGANISER)
def race_night(request: HttpRequest, round_: Round) -> HttpResponse:
    """The same page, at the address that asks an organiser to sign in."""
    response = _show(request, round_)
    response.headers["Cache-Control"] = "no-store"
    return response


def _show(request: HttpRequest, round_: Round) -> HttpResponse:
    season = round_.season
    record = season_record(season)
    races = cached(season.league, f"classifications {round_.pk}", lambda: classifications(round_, record))
    goes_ahead = not season.closed and round_.state != Round.State.CANCELLED
    to_run = goes_ahead and not all(each.race.has_result for each in races)
    organises = access_in(request, season.league) >= Access.ORGANISER
    return show(
        request,
        "round",
        season,
        round=round_,
        races=races,
        played=any(each.race.has_result for each in races),
        to_run=to_run,
        rules=season.rules,
        read_sheet=lambda: race_sheet(season, round_.number),  # only if not cached
        night=organisers_steps(request, round_) if organises else None,
        earlier=max((number for number in record.rounds if number < round_.number), default=None),
        later=min((number for number in record.rounds if number > round_.number), default=None),
    )
