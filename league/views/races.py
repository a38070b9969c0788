"""A season's calendar and rules, and each round's sheet."""

from functools import cache

from django.http import Http404, HttpRequest, HttpResponse

from league.access import needs
from league.address_keys import accepts_address_key
from league.caching import public_page
from league.display.feed import season_feed
from league.display.wear import wear_sheet
from league.models import Access, Season
from league.selectors.facts import roster, season_record
from league.selectors.fixtures import fixture, upcoming
from league.selectors.seasons import next_round_number
from league.selectors.sheets import Sheet, race_sheet
from league.selectors.votes import tallies
from league.views.shared import show
from rules.championship.sentences import describe
from rules.championship.terms import Game
from rules.errors import IllegalError


@public_page
@needs(Access.VISITOR)
def calendar(request: HttpRequest, season: Season) -> HttpResponse:
    record, names = season_record(season), roster(season.league)
    fixtures = [fixture(record, names, number) for number in sorted(record.rounds)]
    return show(request, "calendar", season, fixtures=fixtures, next=upcoming(record, names))


@accepts_address_key
@public_page
@needs(Access.VISITOR)
def calendar_feed(request: HttpRequest, season: Season) -> HttpResponse:
    disposition = f'inline; filename="{season.league.slug}-{season.slug}.ics"'
    feed = season_feed(season, request.build_absolute_uri)
    headers = {"Content-Disposition": disposition, "Content-Language": season.league.language}
    return HttpResponse(feed, "text/calendar; charset=utf-8", headers=headers)


@public_page
@needs(Access.VISITOR)
def sheet(request: HttpRequest, season: Season, before: int | None = None) -> HttpResponse:
    """The race sheet's page.

    `before` need not be on the calendar: a season imported without one still has a next race.
    """

    @cache
    def read_sheet() -> Sheet:
        try:
            return race_sheet(season, before)
        except IllegalError as error:
            raise Http404 from error

    # The template calls these functions only if it has nothing cached.
    return show(
        request,
        "sheet",
        season,
        before=before,
        sheet=read_sheet,
        rules=season.rules,
        over=cache(lambda: before is None and next_round_number(season) is None),
        wear=cache(lambda: wear_sheet(season)),
    )


@public_page
@needs(Access.VISITOR)
def rules(request: HttpRequest, season: Season) -> HttpResponse:
    game = Game(season.game)
    votes = tallies(season) if game is Game.FORMULE_DE else {}
    return show(request, "rules", season, sentences=describe(season.rules, game), votes=votes)
