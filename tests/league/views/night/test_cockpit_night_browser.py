"""A whole Cockpit night on a phone, in English and in the game's own language."""

import re

import pytest
from django.utils import translation
from django.utils.translation import gettext, pgettext
from playwright.sync_api import expect

from league.display.night import url_of
from league.models import Access
from rules.championship.terms import Game
from tests.support.browser import assert_accessible, assert_fits
from tests.support.club import Club, speak
from tests.support.night import press, retire, tap

FIELD = {
    "Escuderia Sabiá": ["Inês Vargem", "Otávio Brandal"],
    "Azul Minuano": ["Maíra Roxo", "Caio Mensal"],
    "Girassol GP": ["Pietra Nadir", "Tomás Assaré"],
}
*RACING, ABSENT = [name for drivers in FIELD.values() for name in drivers]
# The game's own words, and a place, by the page that shows them.
TERMS = {
    "en-gb": {
        "grid": ["Qualifying sessions", "Skids", "Gravel"],
        "result": ["Suspension", "1st Inês"],
        "sheet": ["Control panels", "Suspension", "Brakes"],
    },
    "pt-br": {
        "grid": ["Treinos classificatórios", "Derrapagens", "Brita"],
        "result": ["Suspensão", "1º Inês"],
        "sheet": ["Painéis de controle", "Suspensão", "Freios", "Biscoito"],
    },
}


def look(page, terms=()):
    assert_fits(page)
    for term in terms:
        expect(page.locator("main")).to_contain_text(term)


@pytest.mark.parametrize("language", TERMS)
def test_a_cockpit_night_goes_from_the_line_up_to_the_standings_and_the_next_sheet(open_page, language):
    club, terms = Club(field=FIELD, game=Game.COCKPIT_F1, rounds=2), TERMS[language]
    speak(club.league, language)
    phone = open_page(phone=True, user=club.member(Access.ORGANISER), locale=language)
    with translation.override(language):
        phone.goto(url_of(club.round(1), "race-night"))
        expect(phone.locator("html")).to_have_attribute("lang", language)
        look(phone)
        press(phone, gettext("Line-up"), "link")
        phone.get_by_role("checkbox", name=ABSENT).tap()
        look(phone)
        press(phone, gettext("Save the line-up"))

        press(phone.locator("#steps"), gettext("Grid"), "link")
        for index, name in enumerate(RACING):
            phone.get_by_role("group", name=name).get_by_label(gettext("Moves")).first.fill(str(32 - index))
        look(phone, terms["grid"])
        phone.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert_accessible(phone)
        look(phone)
        press(phone, gettext("Make the grid"))
        look(phone)

        press(phone, gettext("On to the race"), "link")
        tap(phone, *RACING[:4])
        retire(phone, RACING[4], "suspension")
        expect(phone.locator("[data-prompt]")).to_have_text(gettext("Every car is in"))
        look(phone)
        press(phone, gettext("Save the result"))
        look(phone, [gettext("Correct it"), *terms["result"]])

        press(phone, pgettext("one of five tabs on a phone", "Standings"), "link")
        expect(phone.locator("tbody tr").first).to_contain_text(RACING[0])
        look(phone)

        phone.goto(url_of(club.round(2), "sheet"))
        look(phone, terms["sheet"])
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", phone.pdf(format=paper))) == 1
        phone.set_viewport_size({"width": 718, "height": 1040})  # A4, within its margins
        phone.emulate_media(media="print")
        look(phone)

    saved = club.race(1).results.order_by("-grid").values_list("driver__name", "grid", "place", "cause")
    finishers = [(name, 6 - place, place, "") for place, name in enumerate(RACING[:4], 1)]
    assert list(saved) == [*finishers, (RACING[4], 1, None, "suspension")]
