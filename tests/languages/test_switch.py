"""Which language a reader gets."""

import pytest
from django.test import Client

from league.models import Access
from tests.support.accounts import browser_of
from tests.support.forms import press

STANDINGS = "/leagues/club/2026/"
WORD = {"en-gb": "Standings", "fr": "Classement", "pt-br": "Classificação"}


def language_of(page):
    (language,) = [code for code, word in WORD.items() if word in page.text]
    assert f'<html lang="{language}"' in page.text
    assert page["Content-Language"] == language
    return language


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("", "en-gb"),
        ("en-US,en;q=0.9,fr;q=0.8", "en-gb"),
        ("fr-CA,fr;q=0.9,en;q=0.8", "fr"),
        ("pt-BR", "pt-br"),
        ("pt-PT,pt;q=0.9", "pt-br"),
        ("de,fr;q=0.5", "fr"),
        ("de", "en-gb"),
        ("../../x;q=", "en-gb"),
    ],
)
def test_a_page_follows_the_browser(club, client, accepted, language):
    assert language_of(client.get(STANDINGS, headers={"Accept-Language": accepted})) == language


def test_the_switch_leads_back_and_is_remembered_whatever_the_browser_asks_for(club):
    browser = Client(enforce_csrf_checks=True, headers={"Accept-Language": "fr"})
    assert f'href="/language/?next={STANDINGS}"' in browser.get(STANDINGS).text
    back = press(browser.get(f"/language/?next={STANDINGS}"), "Português")
    assert (back.request["PATH_INFO"], language_of(back)) == (STANDINGS, "pt-br")
    assert language_of(browser.get(STANDINGS)) == "pt-br"
    assert browser.cookies["django_language"]["max-age"] > 365 * 24 * 60 * 60


def test_the_switch_leads_to_no_other_site(db, client):
    assert client.post("/language/", {"language": "fr", "next": "https://elsewhere.test/"})["Location"] == "/"


@pytest.mark.parametrize("is_member", [False, True])
def test_a_cached_page_or_part_of_one_stays_in_its_language(club, client, is_member):
    club.run(1, "Ada Bo Cy")
    browser = browser_of(club.member(Access.PLAYER)) if is_member else client
    for language in [*WORD, *WORD]:
        page = browser.get(STANDINGS, headers={"Accept-Language": language})
        assert language_of(page) == language
        assert ("Pilote" in page.text, "Piloto" in page.text) == (language == "fr", language == "pt-br")
        assert {"Accept-Language", "Cookie"} <= set(page["Vary"].split(", "))


def test_a_browser_keeps_its_copy_only_while_its_language_is_the_same(club, client):
    kept = {"If-None-Match": client.get(STANDINGS)["ETag"]}
    unchanged = client.get(STANDINGS, headers=kept)
    assert (unchanged.status_code, "Accept-Language" in unchanged["Vary"]) == (304, True)
    client.cookies["django_language"] = "fr"
    assert language_of(client.get(STANDINGS, headers=kept)) == "fr"
