import re
from fractions import Fraction

import pytest

from league.services import adjustments, leagues
from tests.league.views.eventful import eventful_club
from tests.league.views.reading import SEASON, public_paths, rows, source, words
from tests.support.browser import assert_fits

PICTURES = {
    "standings.png": "pilotes",
    "teams.png": "ecuries",
    "champion.png": "titre",
    "rounds/1/podium.png": "manche-1",
}


@pytest.fixture
def french(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr"
    return client


@pytest.mark.parametrize("picture", PICTURES)
def test_a_picture_is_in_the_leagues_language_whoever_asks(client, db, picture):
    club = eventful_club()
    english = client.get(SEASON + picture, headers={"Accept-Language": "fr"})
    leagues.update_league(
        club.league, name=club.league.name, is_public=True, time_zone="UTC", language="fr", actor=None
    )
    first, second = (client.get(SEASON + picture, headers={"Accept-Language": each}) for each in ("en", "pt-BR"))
    assert first.content == second.content != english.content
    assert (first["Content-Language"], english["Content-Language"]) == ("fr", "en-gb")
    assert f"club-2026-{PICTURES[picture]}.png" in first["Content-Disposition"]


def test_decimals_are_local_for_people_and_not_for_the_browser(french, club):
    club.run(1, "Ada Bo Cy", retired="Di")
    club.run(2, "Ada Bo Cy")
    adjustments.adjust(club.season, Fraction(1, 2), "Style", driver=club["Ada"], actor=None)
    table = rows(french, SEASON)
    assert table[0][2:4] == ["20,5", "+0,5"]
    assert any("Abd" in row for row in table)
    assert "0,5" in words(french, f"/leagues/club/-/history/{club.last_change.revision}/")
    career = source(french, f"/leagues/club/-/drivers/{club['Ada'].pk}/")
    assert "1er" in career
    assert ">20,5<" in source(french, f"{SEASON}charts/")
    numbers = re.findall(r' (?:c?[xy][12]?|value|max)="([^"]*)"', career)
    assert [each for each in numbers if "." in each]
    assert not [each for each in numbers if "," in each]


def test_each_language_is_offered_in_its_own_words(french, db):
    for path in ("/", "/language/"):
        assert ">English<" in source(french, path)


@pytest.mark.parametrize("locale", ["fr-FR", "pt-BR"])
def test_every_public_page_fits_a_phone(open_page, locale):
    club = eventful_club()
    page = open_page(phone=True, locale=locale)
    for path in public_paths(club.league, club.first):
        page.goto(path)
        assert_fits(page)
