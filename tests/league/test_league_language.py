from datetime import date

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.urls import reverse
from django.utils import translation
from icalendar import Calendar
from selectolax.lexbor import LexborHTMLParser

from league.models import Access, ClubLink, League, Round
from league.services import calendar
from league.services.leagues import create_league
from tests.league.api.conftest import LEAGUE, SEASON, client_of
from tests.support.accounts import browser_of
from tests.support.club import speak
from tests.support.forms import press
from tests.support.messages import refused

pytestmark = pytest.mark.django_db

SETTINGS = "/leagues/club/-/settings/"


def language_of(slug="club"):
    return League.objects.get(slug=slug).language


@pytest.mark.parametrize(("asked_for", "expected"), [("fr-CA", "fr"), ("pt", "pt-br"), ("de", "en-gb")])
def test_a_new_league_starts_in_its_founders_language(asked_for, expected):
    founder = browser_of(User.objects.create_superuser("ann"))
    form = founder.get("/new-league/", headers={"accept-language": asked_for})
    assert f'value="{expected}" selected' in form.text
    founder.post("/new-league/", {"name": "Club", "time_zone": "UTC"}, headers={"accept-language": asked_for})
    assert language_of() == expected


def test_the_owner_changes_it_and_the_history_keeps_it(club):
    owner = browser_of(club.member(Access.OWNER))
    press(owner.get(SETTINGS), "Save", {"language": "fr"})
    assert language_of() == "fr"
    assert club.last_change.rows[0][2:] == [{"language": "en-gb"}, {"language": "fr"}]
    owner.post(SETTINGS, {"name": "From a page of the last release", "time_zone": "UTC"})
    assert language_of() == "fr"


def test_the_api_leaves_it_alone_unless_it_is_sent(club):
    api = client_of(club, Access.OWNER)
    assert api.patch(LEAGUE, {"language": "pt-br"}, format="json").json()["language"] == "pt-br"
    assert api.patch(LEAGUE, {"name": "Renamed"}, format="json").json()["language"] == "pt-br"
    assert api.patch(LEAGUE, {"language": "de"}, format="json").status_code == 400
    assert language_of() == "pt-br"


def test_a_language_that_the_site_does_not_speak_is_refused():
    with refused("field.invalid"):
        create_league("club", actor=None, language="de")


def test_a_new_language_needs_no_migration(settings):
    settings.LANGUAGES = [*settings.LANGUAGES, ("de", "Deutsch")]
    assert create_league("club", actor=None, language="de").get_language_display() == "Deutsch"
    call_command("makemigrations", "league", check=True, dry_run=True, verbosity=0)


def read_in(language, browser, path):
    return LexborHTMLParser(browser.get(path, headers={"accept-language": language}).text)


def test_the_feed_follows_the_league_and_keeps_its_uids(club, client):
    calendar.update_round(club.round(1), date=date(2027, 3, 1), name="Monza", actor=None)
    calendar.set_round_state(club.round(1), Round.State.POSTPONED, actor=None)

    def event():
        feed = client.get("/leagues/club/2026/calendar.ics", headers={"accept-language": "pt-BR"})
        return Calendar.from_ical(feed.content).walk("VEVENT")[0]

    english = event()
    speak(club.league, "fr")
    french = event()
    assert english["summary"] == "Postponed: Club League, round 1: Monza"
    assert french["summary"].split() == ["Reportée", ":", "Club", "League,", "manche", "1", ":", "Monza"]
    assert (french["uid"], french["status"]) == (english["uid"], english["status"])
    assert french["sequence"] > english["sequence"]


def test_what_goes_to_the_chat_follows_the_league_and_the_page_its_reader(club):
    club.run(1, "Ada Bo Cy")
    speak(club.league, "fr")
    organiser = browser_of(club.member(Access.ORGANISER))
    for language in ("pt-br", "en-gb"):
        result = read_in(language, organiser, "/leagues/club/2026/rounds/1/")
        assert result.css_first("html").attrs["lang"] == language
        assert "1er Ada" in result.css_first("#share textarea").text()
        assert "1er Ada" in result.css_first("[property='og:description']").attrs["content"]
        assert (
            "sans réponse" in read_in(language, organiser, "/leagues/club/2026/rounds/2/").css_first("#reminder").text()
        )
        standings = read_in(language, organiser, "/leagues/club/2026/")
        assert standings.css_first("[property='og:description']").attrs["content"].startswith("Après la manche")


def test_the_apis_texts_for_the_chat_follow_the_league(club):
    speak(club.league, "fr")
    api, asked_for = client_of(club, Access.ORGANISER), {"accept-language": "pt-BR"}
    assert api.get(f"{SEASON}rounds/1/share/", headers=asked_for).json()["headline"] == "Club League, manche 1"
    assert "sans réponse" in api.get(f"{SEASON}rounds/1/reminder/", headers=asked_for).json()["text"]


def test_the_preview_of_the_clubs_link_follows_the_league(club, client):
    speak(club.league, "fr")
    ClubLink.objects.create(league=club.league, secret="secret")
    page = read_in("en", client, reverse("join-club", args=["secret"]))
    assert page.css_first("h1").text() == "Join Club League"
    assert page.css_first("[property='og:title']").attrs["content"] == "Rejoindre «\xa0Club League\xa0»"


def test_a_round_with_no_name_is_titled_in_the_readers_language():
    with translation.override("fr"):
        assert (Round(number=3).title, Round(number=3, circuit="Monza").title) == ("Manche 3", "Monza")
