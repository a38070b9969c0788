"""Joining and answering on a phone, with the taps counted."""

from playwright.sync_api import expect

from league.models import Access
from league.selectors.answers import round_answers
from league.services import calendar
from tests.support.browser import assert_accessible, assert_fits
from tests.support.club import Club

COUNT_TAPS = "addEventListener('click', () => { sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1 }, true)"


def check(page):
    assert_fits(page)
    assert_accessible(page)


def test_three_taps_lead_from_the_chat_to_coming(open_page):
    club = Club(field={"Red": ["Ada", "Bartholomew Featherstonehaugh-Cholmondeley"], "Blue": ["Cy"]}, is_public=False)
    calendar.update_round(club.round(1), actor=None, venue="The back room, 4 Mill Lane", host="Cy", note="Bring dice.")
    organiser = open_page(phone=True, user=club.member(Access.ORGANISER))
    organiser.goto("/leagues/club/-/club-link/")
    organiser.get_by_role("button", name="Make the link").tap()
    link = organiser.get_by_label("Link", exact=True).input_value()

    phone = open_page(phone=True)
    phone.add_init_script(COUNT_TAPS)
    phone.goto(link)  # the tap in the chat
    check(phone)
    phone.get_by_role("button", name="Ada").tap()
    coming = phone.get_by_role("button", name="I’m coming")
    coming.tap()
    expect(coming).to_have_attribute("aria-pressed", "true")
    assert 1 + int(phone.evaluate("sessionStorage.taps")) == 3
    check(phone)

    organiser.reload()
    check(organiser)
    organiser.get_by_role("button", name="Approve").tap()
    expect(phone.get_by_text("4 Mill Lane")).to_be_visible()
    expect(phone.get_by_text("1 yes, 0 no, 2 silent")).to_be_visible()
    assert round_answers(club.round(1)).yes == [club["Ada"]]
    check(phone)
