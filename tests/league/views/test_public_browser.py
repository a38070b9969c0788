import re

import pytest
from playwright.sync_api import expect

from league.services import roster
from tests.league.views.eventful import eventful_club
from tests.league.views.reading import SEASON, public_paths
from tests.support.browser import assert_accessible
from tests.support.club import Club


def test_a_phone_shows_position_name_and_points_without_scrolling(phone):
    club = Club(rounds=16)
    for number in range(1, 17):
        club.run(number, "Ada Cy Bo")
    roster.rename(club["Ada"], "Adalberta Featherstonehaugh-Cholmondeley", actor=None)
    roster.recolour(club["Red"], "#c80000", actor=None)
    phone.goto(SEASON)
    leader = phone.locator("#drivers tbody tr").first
    for cell, text in ((".pos", "1"), (".who", "Cholmondeley"), (".pts", "160")):
        expect(leader.locator(cell)).to_contain_text(text)
        expect(leader.locator(cell)).to_be_in_viewport(ratio=1)
    assert leader.locator("a").evaluate("a => getComputedStyle(a, '::before').backgroundColor") == "rgb(200, 0, 0)"
    for latest in ("R15", "R16"):
        heading = phone.locator("#drivers thead a", has_text=latest)
        expect(heading).to_be_in_viewport(ratio=0.99)
        assert (
            heading.bounding_box()["x"] >= sum(leader.locator(".pts").bounding_box()[key] for key in ("x", "width")) - 1
        )
    phone.get_by_text("As of…").click()
    phone.get_by_role("link", name="3", exact=True).click()
    expect(leader.locator(".pts")).to_have_text("30")


def test_a_phone_shows_eight_drivers_however_long_their_names(phone):
    club = Club()
    club.run(1, "Ada Bo Cy Di Ed Flo Gus Hal")
    for driver in club.league.drivers.all():
        roster.rename(driver, f"{driver} Featherstonehaugh-Cholmondeley of the Upper Reaches", actor=None)
    phone.goto(SEASON)
    expect(phone.locator("#drivers tbody tr").nth(7).locator(".who")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(("theme", "phone"), [("light", True), ("dark", False)])
def test_every_public_page_is_accessible_and_fits_the_screen(open_page, theme, phone):
    club = eventful_club()
    roster.recolour(club["Red"], "#ffffff", actor=None)
    roster.recolour(club["Blue"], "#000000", actor=None)
    roster.rename(club["Cy"], "W" * 100, actor=None)
    page = open_page(phone=phone, color_scheme=theme)
    for path in ["/", "/nowhere/", *public_paths(club.league, club.first), "/leagues/club/2027/sheet/"]:
        page.goto(path)
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path


def test_the_theme_follows_the_system_until_it_is_switched(open_page):
    page = open_page(color_scheme="dark")
    page.goto("/")
    expect(page.locator("body")).to_have_css("background-color", "rgb(9, 11, 14)")
    page.get_by_role("button", name="Dark theme", pressed=True).click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(238, 240, 244)")


@pytest.mark.parametrize("teams", [5, 9, 13])
def test_the_sheet_prints_on_one_page(open_page, teams):
    Club(field={f"Team {team}": [f"Driver A{team}", f"Driver B{team}"] for team in range(teams)})
    for locale in ("en-GB", "fr-FR", "pt-BR"):
        page = open_page(locale=locale)
        page.goto(f"{SEASON}rounds/1/sheet/")
        expect(page.locator(".wear")).to_have_count(2 * teams)
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, (locale, paper)


def test_the_television_refreshes_itself(page):
    club = Club()
    page.clock.install()
    page.goto(f"{SEASON}tv/")
    for number, order, leader in ((1, "Gus", "Gus"), (2, "Ed Gus", "Gus"), (3, "Ed", "Ed")):
        club.run(number, order)
        page.clock.run_for(6000)
        expect(page.locator("header p")).to_contain_text(f"After round {number}")
        expect(page.locator(".tower li").first).to_contain_text(leader)
