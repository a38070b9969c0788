"""No public page shows a private league, and none lets a name become anything but text."""

import io

import pytest
from icalendar import Calendar
from PIL import Image

from league.models import Access, Adjustment, Result
from league.services import calendar, leagues, roster, seasons
from tests.league.views.eventful import eventful_club
from tests.league.views.reading import SEASON, public_paths, source
from tests.support.club import Club

HOSTILE = "<x-y a=\"'>{{7}}{0}%s&lt;\\;,"
FILES = [*(SEASON + name for name in ("standings.png", "teams.png", "calendar.ics")), "/leagues/club/-/colours.css"]


@pytest.fixture
def hostile(db):
    club = eventful_club()
    league = club.league
    leagues.update_league(league, name=HOSTILE, is_public=True, time_zone="UTC", actor=None)
    for named in [*league.drivers.all(), *league.teams.all(), *league.players.all()]:
        roster.rename(named, f"{named.name} {HOSTILE}", actor=None)
    seasons.reopen_season(club.first, actor=None)
    seasons.rename_season(club.first, HOSTILE, actor=None)
    for round_ in club.first.rounds.all():
        calendar.update_round(round_, name=f"{HOSTILE}\r\nEND:VEVENT", circuit=HOSTILE, actor=None)
    Result.objects.update(reason=HOSTILE, penalty_reason=HOSTILE)
    Adjustment.objects.update(reason=HOSTILE)
    return club


def test_hostile_names_stay_text_in_pages_and_charts(client, hostile):
    for path in ["/", *public_paths(hostile.league, hostile.first)]:
        page = source(client, path)
        assert "&lt;x-y a=&quot;&#x27;&gt;{{7}}{0}%s&amp;lt;" in page, path
        assert "<x-" not in page.lower(), path
        assert "a=\"'" not in page, path


def test_hostile_names_stay_text_in_the_feed(client, hostile):
    (event,) = Calendar.from_ical(client.get(f"{SEASON}calendar.ics").content).walk("VEVENT")
    assert event["summary"] == f"{HOSTILE}, round 1: {HOSTILE} END:VEVENT"


def test_hostile_names_reach_no_header_and_break_no_picture(client, hostile):
    for path in FILES:
        response = client.get(path)
        assert response.status_code == 200
        assert "x-y" not in str(response.headers)
    assert Image.open(io.BytesIO(client.get(FILES[0]).content)).size == (1200, 630)


@pytest.mark.slow
def test_a_private_league_shows_nothing_to_outsiders_even_once_cached(client, db):
    club = eventful_club()
    paths = [*public_paths(club.league, club.first), *FILES]

    def statuses():
        responses = [client.get(path) for path in paths]
        assert all(each.status_code == 200 or b"Club League" not in each.content for each in responses)
        return {each.status_code for each in responses}

    assert statuses() == {200}
    leagues.update_league(club.league, name="Club League", is_public=False, time_zone="UTC", actor=None)
    client.force_login(club.member(Access.PLAYER))
    assert statuses() == {200}
    assert all("private" in client.get(path)["Cache-Control"] for path in paths)
    client.force_login(Club("next-door", field={}).member(Access.OWNER))
    assert statuses() == {404}
    client.cookies.clear()
    assert statuses() == {404}
