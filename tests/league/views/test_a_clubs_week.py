"""A club's week on three phones: join, announce, answer, race, share, question, decide, leave."""

import datetime

from django.utils import timezone
from playwright.sync_api import expect

from league.models import Access
from tests.support.browser import assert_accessible
from tests.support.club import Club
from tests.support.night import tap

COUNT_TAPS = "addEventListener('click', () => { sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1 }, true)"
# The share sheet is the phone's, so this keeps what it would be given.
SHARE_SHEET = "navigator.canShare = () => true; navigator.share = async ({ text }) => { window.shared = text }"
HOME, SEASON = "/leagues/club/", "/leagues/club/2026/"


def follow(page, name, role="link"):
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.tap()


def press(page, name):
    follow(page, name, "button")


def check(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)


def join_and_answer(phone, link, name, answer):
    """The taps from the chat to the answer."""
    phone.add_init_script(COUNT_TAPS)
    phone.goto(link)  # the tap in the chat
    press(phone, name)
    expect(phone.locator("[type=password]")).to_have_count(0)
    press(phone, answer)
    expect(phone.get_by_role("button", name=answer)).to_have_attribute("aria-pressed", "true")
    return 1 + int(phone.evaluate("sessionStorage.taps"))


def share(page):
    page.get_by_role("button", name="Share", exact=True).tap()
    return page.evaluate("window.shared")


def test_a_clubs_week(open_page):
    club = Club(field={"Red": ["Ada", "Bo"], "Blue": ["Cy", "Di"]}, rounds=2, is_public=False)
    organiser = open_page(phone=True, user=club.member(Access.ORGANISER))
    organiser.add_init_script(SHARE_SHEET)
    ada, bo = open_page(phone=True), open_page(phone=True)

    # Join
    organiser.goto(f"{HOME}-/club-link/")
    press(organiser, "Make the link")
    link = organiser.get_by_label("Link", exact=True).input_value()
    assert join_and_answer(ada, link, "Ada", "I’m coming") == 3
    assert join_and_answer(bo, link, "Bo", "Maybe") == 3
    organiser.goto(HOME)
    follow(organiser, "See who")
    for _ in (ada, bo):
        press(organiser, "Approve")

    # Announce
    organiser.goto(f"{SEASON}rounds/1/")
    follow(organiser, "Date, venue and note")
    organiser.get_by_label("Date").fill(str(timezone.localdate() + datetime.timedelta(days=3)))
    organiser.get_by_label("Venue").fill("The back room")
    press(organiser, "Save")
    organiser.goto(f"{SEASON}rounds/1/")
    organiser.get_by_text("Announce it in the chat").tap()
    round_page = share(organiser).splitlines()[-1]

    # Answer
    expect(bo.get_by_text("Who is coming")).to_be_visible()  # the approval has let the phone in
    bo.goto(round_page)
    expect(bo.get_by_text("The back room")).to_be_visible()
    press(bo, "I’m coming")
    organiser.reload()
    expect(organiser.get_by_text("2 yes, 0 no, 2 silent", exact=True)).to_be_visible()

    # Race and share
    follow(organiser, "Enter the result")
    tap(organiser, "Bo", "Ada", "Cy", "Di")
    press(organiser, "Save the result")
    result = share(organiser)
    assert result.index("Bo") < result.index("Ada")
    won = club.points()["Bo"]

    # Question and decide
    ada.goto(round_page)
    follow(ada, "Question the result")
    ada.get_by_label("What do you think is wrong?").fill("Bo overshot the last corner, and paid no tires.")
    check(ada)
    press(ada, "Send the question")
    expect(ada.get_by_text("Awaits the organiser’s decision")).to_be_in_viewport()
    organiser.goto(HOME)
    check(organiser)
    follow(organiser, "Decide")
    organiser.get_by_label("Decision").fill("Both other drivers saw it.")
    organiser.get_by_label("Penalty for").select_option(label="Bo")
    organiser.get_by_label("Places to drop").fill("1")
    check(organiser)
    press(organiser, "Publish the decision")
    bo.goto(round_page)
    expect(bo.locator("#questions")).to_contain_text("Bo drops 1 place.")
    check(bo)
    points = club.points()
    assert points["Ada"] == won

    # A vote at the foot of the page stays in sight
    bo.goto(f"{SEASON}votes/")
    in_favour = bo.get_by_role("button", name="For Bo").last
    with bo.expect_navigation():
        in_favour.tap()
    expect(in_favour).to_have_attribute("aria-pressed", "true")
    expect(in_favour).to_be_in_viewport()

    # Leave
    organiser.goto(HOME)
    for name in ("Manage", "Field", "Bo", "Leaves the club"):
        follow(organiser, name)
    organiser.get_by_label("Replaced by").fill("Zed")
    check(organiser)
    press(organiser, "Record the leaving")
    expect(organiser.get_by_text("Leaves after round 1")).to_be_visible()
    check(organiser)
    assert club.points() == points
    assert {car.driver.name for car in club.sheet(2).everyone} == {"Ada", "Zed", "Cy", "Di"}
    bo.reload()
    expect(in_favour).to_have_count(0)
