from django.urls import reverse
from playwright.sync_api import expect

from league.models import Access
from tests.support.browser import assert_accessible
from tests.support.club import Club


def test_the_stopwatch_adds_the_whole_minutes_and_outlives_a_reload(open_page):
    club = Club(field={"Red": ["Ada", "Bo"]}, rounds=1)
    page = open_page(phone=True, user=club.member(Access.ORGANISER))

    def at(time):
        page.clock.set_fixed_time(f"2030-01-01T20:{time}Z")

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    at("00:00")
    page.goto(reverse("race-grid", args=["club", "2026", 1, 1]))
    press("Start")
    at("02:59")
    press("Stop")
    at("10:00")
    press("Add the minutes")
    expect(page.get_by_label("Ada’s score")).to_have_value("")
    page.get_by_label("Rolls and spaces overshot").fill("18")
    press("Add the minutes")
    expect(page.get_by_label("Ada’s score")).to_have_value("20")

    press("Start")
    at("13:00")
    page.reload()
    expect(page.get_by_role("timer")).to_have_text("3:00")
    assert_accessible(page)
    page.get_by_label("Rolls and spaces overshot").fill("16")
    press("Add the minutes")
    press("Make the grid")
    expect(page.locator(".order .who")).to_have_text(["BoScored 19", "AdaScored 20"])
