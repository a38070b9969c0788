"""A club's week on three phones: join, announce, answer, race, share, see the standings, question, decide, leave."""

import datetime
from functools import partial

import pytest
from django.utils import timezone, translation
from django.utils.html import strip_tags
from django.utils.translation import get_language, gettext, ngettext, pgettext
from playwright.sync_api import expect

from league.models import Access
from league.wording import words
from rules.messages import Message
from tests.support.browser import assert_accessible, assert_fits
from tests.support.club import Club, speak
from tests.support.night import tap

COUNT_TAPS = "addEventListener('click', () => { sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1 }, true)"
# The share sheet is the phone's, so this keeps what it would be given.
SHARE_SHEET = "navigator.canShare = () => true; navigator.share = async ({ text }) => { window.shared = text }"
HOME, SEASON = "/leagues/club/", "/leagues/club/2026/"


def visit(page, address):
    page.goto(address)
    assert_readable(page)


def follow(page, name, role="link"):
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.tap()
    assert_readable(page)


def assert_readable(page):
    expect(page.locator("html")).to_have_attribute("lang", get_language())
    assert_fits(page)


def press(page, name):
    follow(page, name, "button")


def check(page):
    assert_readable(page)
    assert_accessible(page)


def join_and_answer(phone, link, name, answer):
    """The taps from the chat to the answer."""
    phone.add_init_script(COUNT_TAPS)
    visit(phone, link)  # the tap in the chat
    press(phone, name)
    expect(phone.locator("[type=password]")).to_have_count(0)
    press(phone, answer)
    expect(phone.get_by_role("button", name=answer)).to_have_attribute("aria-pressed", "true")
    return 1 + int(phone.evaluate("sessionStorage.taps"))


def share(page):
    page.get_by_role("button", name=gettext("Share"), exact=True).tap()
    return page.wait_for_function("() => window.shared").json_value()


@pytest.mark.parametrize("language", ["en-gb", "fr"])
def test_a_clubs_week(open_page, language):
    translation.activate(language)  # in which this test looks for each button
    open_phone = partial(open_page, phone=True, locale=language)
    club = Club(field={"Red": ["Ada", "Bo"], "Blue": ["Cy", "Di"]}, rounds=2, is_public=False)
    speak(club.league, language)
    organiser = open_phone(user=club.member(Access.ORGANISER))
    organiser.add_init_script(SHARE_SHEET)
    ada, bo = open_phone(), open_phone()

    # Join
    visit(organiser, f"{HOME}-/club-link/")
    press(organiser, gettext("Make the link"))
    link = organiser.get_by_label(gettext("Link"), exact=True).input_value()
    assert join_and_answer(ada, link, "Ada", gettext("I’m coming")) == 3
    assert join_and_answer(bo, link, "Bo", gettext("Maybe")) == 3
    visit(organiser, HOME)
    follow(organiser, gettext("See who"))
    for name in ("Ada", "Bo"):
        press(organiser, strip_tags(gettext('Approve<span class="visually-hidden"> %(name)s</span>')) % {"name": name})

    # Announce
    visit(organiser, f"{SEASON}rounds/1/")
    follow(organiser, gettext("Date, venue and note"))
    organiser.get_by_label(gettext("Date")).fill(str(timezone.localdate() + datetime.timedelta(days=3)))
    organiser.get_by_label(gettext("Venue")).fill("The back room")
    press(organiser, gettext("Save"))
    visit(organiser, f"{SEASON}rounds/1/")
    organiser.get_by_text(gettext("Announce it in the chat")).tap()
    round_page = share(organiser).splitlines()[-1]

    # Answer
    expect(bo.get_by_text(gettext("Who is coming"))).to_be_visible()  # the approval has let the phone in
    visit(bo, round_page)
    expect(bo.get_by_text("The back room")).to_be_visible()
    press(bo, gettext("I’m coming"))
    organiser.reload()
    counts = Message("answers.counts", "{yes} yes, {no} no, {silent} silent", yes=2, no=0, silent=2)
    expect(organiser.get_by_text(words(counts), exact=True)).to_be_visible()

    # Race and share
    follow(organiser, gettext("Enter the result"))
    tap(organiser, "Bo", "Ada", "Cy", "Di")
    press(organiser, gettext("Save the result"))
    result = share(organiser)
    assert result.index("Bo") < result.index("Ada")
    won = club.points()["Bo"]

    # See the standings
    visit(ada, HOME)
    follow(ada, gettext("Standings"))
    expect(ada.locator(".standings tbody .who > a").first).to_have_text("Bo")

    # Question and decide
    visit(ada, round_page)
    follow(ada, gettext("Question the result"))
    ada.get_by_label(gettext("What do you think is wrong?")).fill("Bo overshot the last corner, and paid no tires.")
    check(ada)
    press(ada, gettext("Send the question"))
    expect(ada.get_by_text(gettext("Awaits the organiser’s decision"))).to_be_in_viewport()
    visit(organiser, HOME)
    check(organiser)
    follow(organiser, gettext("Decide"))
    organiser.get_by_label(gettext("Decision")).fill("Both other drivers saw it.")
    organiser.get_by_label(gettext("Penalty for")).select_option(label="Bo")
    organiser.get_by_label(gettext("Places to drop")).fill("1")
    check(organiser)
    press(organiser, gettext("Publish the decision"))
    visit(bo, round_page)
    penalty = ngettext("%(driver)s drops %(count)s place.", "%(driver)s drops %(count)s places.", 1)
    expect(bo.locator("#questions")).to_contain_text(penalty % {"driver": "Bo", "count": 1})
    check(bo)
    points = club.points()
    assert points["Ada"] == won

    # A vote at the foot of the page stays in sight
    visit(bo, f"{SEASON}votes/")
    in_favour = bo.get_by_role("button", name=f"{pgettext('a vote', 'For')} Bo").last
    with bo.expect_navigation():
        in_favour.tap()
    expect(in_favour).to_have_attribute("aria-pressed", "true")
    expect(in_favour).to_be_in_viewport()

    # Leave
    visit(organiser, HOME)
    for name in (gettext("Manage"), gettext("Field"), "Bo", gettext("Leaves the club")):
        follow(organiser, name)
    organiser.get_by_label(gettext("Replaced by")).fill("Zed")
    check(organiser)
    press(organiser, gettext("Record the leaving"))
    expect(organiser.get_by_text(gettext("Leaves after round %(round)s") % {"round": 1})).to_be_visible()
    check(organiser)
    assert club.points() == points
    assert {car.driver.name for car in club.sheet(2).everyone} == {"Ada", "Zed", "Cy", "Di"}
    bo.reload()
    expect(in_favour).to_have_count(0)


@pytest.mark.parametrize("tables", [["Ada Bo"], ["Ada", "Bo"]])
def test_the_share_button_stays_put_when_the_picture_arrives(open_page, tables):
    club = Club(field={"Red": ["Ada", "Bo"]}, rounds=1)
    for table, order in enumerate(tables, 1):
        club.run(1, order, table=table)
    phone = open_page(phone=True, user=club.member(Access.ORGANISER))
    phone.route("**/*.png*", lambda route: None)  # never answered
    phone.goto(f"{SEASON}rounds/1/", wait_until="domcontentloaded")
    picture = phone.locator("#share img")
    picture.scroll_into_view_if_needed()
    before = picture.bounding_box()["height"]
    phone.unroute_all(behavior="ignoreErrors")
    phone.reload()
    picture.scroll_into_view_if_needed()
    phone.wait_for_function("() => document.querySelector('#share img').naturalWidth")
    assert picture.bounding_box()["height"] == pytest.approx(before, abs=1)
