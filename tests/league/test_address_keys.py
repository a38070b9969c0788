"""What a key in an address opens, what a token does not, and what ends each."""

import html
import re

import pytest
from django.core.management import call_command
from icalendar import Calendar

from league.models import Access, ApiToken, Round
from league.services.accounts import reset_link
from league.services.leagues import set_role
from league.services.tokens import find_address_key, find_token, issue_address_key, issue_token
from tests.support.accounts import browser_of
from tests.support.club import Club

SEASON = "/leagues/club/2026/"
FEEDS = [f"{SEASON}tables/drivers.csv", f"{SEASON}calendar.ics"]
PASSWORD = "a long new passphrase"


@pytest.fixture
def club(db):
    return Club(is_public=False)


@pytest.fixture
def member(club):
    return club.member(Access.ORGANISER)


def test_a_member_makes_a_key_and_its_addresses_work_without_a_login(club, member, client):
    page = browser_of(member).post("/leagues/club/-/api/", {"address_key": "yes", "name": "Our sheet"})
    addresses = re.findall(r'value="(http[^"]+\?key=[^"]+)"', page.text)
    assert [client.get(html.unescape(address)).status_code for address in addresses] == [200, 200]
    assert ApiToken.objects.get().is_address_key


@pytest.mark.parametrize("feed", FEEDS)
def test_only_a_living_key_of_the_same_league_opens_a_feed(club, member, client, feed):
    other = Club("other", is_public=False)
    set_role(other.league, member, Access.PLAYER, actor=None)
    key = issue_address_key(club.league, member, "sheet")
    assert "private" in client.get(feed, {"key": key})["Cache-Control"]
    for wrong in ("", key[:-1], issue_address_key(other.league, member, "sheet")):
        assert client.get(feed, {"key": wrong}).status_code == 404
    set_role(club.league, member, Access.VISITOR, actor=None)
    assert client.get(feed, {"key": key}).status_code == 404


def test_a_key_opens_nothing_else(club, member, client):
    key = issue_address_key(club.league, member, "sheet")
    for page in (SEASON, f"{SEASON}export.xlsx", "/leagues/club/-/history/", "/api/v1/leagues/club/history/"):
        assert client.get(page, {"key": key}).status_code == 404
    for route in ("", "club/history/", "club/jobs/", "club/players/"):
        assert client.get(f"/api/v1/leagues/{route}", headers={"Authorization": f"Bearer {key}"}).status_code == 401


@pytest.mark.parametrize("feed", FEEDS)
@pytest.mark.parametrize("read_only", [True, False])
def test_a_token_in_an_address_is_refused_with_the_way_to_a_key(club, member, client, feed, read_only):
    refusal = client.get(feed, {"key": issue_token(club.league, member, "old sheet", read_only=read_only)})
    assert refusal.status_code == 403
    assert "http://testserver/leagues/club/-/api/" in refusal.text
    assert client.get(feed.replace("club", "nowhere"), {"key": "pw_guess"}).status_code == 403


@pytest.mark.parametrize("way", ["link", "command", "admin"])
def test_a_new_password_ends_the_tokens_that_can_write(club, member, client, admin_client, monkeypatch, way):
    writing, reading = (issue_token(club.league, member, "bot", read_only=each) for each in (False, True))
    key, anothers = (
        issue_address_key(club.league, member, "s"),
        issue_token(club.league, club.member(Access.OWNER), "b"),
    )
    if way == "link":
        client.post(reset_link(member, actor=None), {"new_password1": PASSWORD, "new_password2": PASSWORD})
    elif way == "admin":
        admin_client.post(f"/admin/auth/user/{member.pk}/password/", {"password1": PASSWORD, "password2": PASSWORD})
    else:
        monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)
        call_command("changepassword", member.username)
    assert find_token(writing) is None
    assert all([find_token(reading), find_address_key(key), find_token(anothers)])


def test_a_calendars_events_keep_their_ids_under_another_host_name(db, client):
    Club()
    Round.objects.update(date="2026-03-01")

    def ids(host):
        feed = Calendar.from_ical(client.get(FEEDS[1], headers={"Host": host}).content)
        return [event["uid"] for event in feed.walk("VEVENT")]

    assert ids("localhost") == ids("127.0.0.1:8000")
    assert len(set(ids("localhost"))) == Round.objects.count()
