"""A phone that loses its signal, its tab, its sign-in or its server, and loses nothing that was typed."""

from datetime import timedelta
from itertools import count
from threading import Barrier, Event

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from league.display.night import url_of
from league.models import Access, Draft, Link
from league.services import accounts, line_ups, roster
from league.submissions import receipts
from league.views.night import results as result_page
from tests.support.accounts import PASSWORD, new_account
from tests.support.browser import assert_accessible
from tests.support.club import Club
from tests.support.night import press, tap
from tests.support.servers import kill_9, wait_for

NAMES = ["Hal", "Gus", "Flo", "Ed", "Di", "Cy", "Bo", "Ada"]
SAVE = "Save the result"
WAITING = "Waiting for the server."


@pytest.fixture
def club(transactional_db):
    return Club(rounds=2)


@pytest.fixture
def race(club):
    return club.race(1)


@pytest.fixture
def official(club):
    user = club.member(Access.ORGANISER)
    accounts.set_password(user, PASSWORD)
    return user


@pytest.fixture
def phone(open_page, official, race):
    phone = open_page(phone=True, user=official, loses_signal=True)
    phone.goto(url_of(race, "race-result"))
    return phone


def placed(race):
    return list(race.results.order_by("place").values_list("driver__name", flat=True))


def save_without_signal(phone, names=NAMES):
    tap(phone, *names[:4])
    phone.context.set_offline(True)
    tap(phone, *names[4:])
    phone.get_by_role("button", name=SAVE).tap()
    expect(phone.get_by_text(WAITING)).to_be_visible()


def reopened(phone, address):
    """A new tab, once the old one is closed and the signal is back."""
    phone.close()
    phone.context.set_offline(False)
    tab = phone.context.new_page()
    tab.goto(address)
    return tab


def sign_in(page, user):
    page.get_by_label("Username").fill(user.username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").tap()


def assert_saved(page, race, names=NAMES):
    expect(page.get_by_text("The result is saved.")).to_be_visible()
    assert placed(race) == names
    assert page.evaluate("Object.keys(localStorage)") == []


def test_a_result_saved_without_signal_says_that_it_waits_and_sends_itself(phone, race):
    save_without_signal(phone)
    expect(phone.get_by_text(WAITING)).to_be_in_viewport(ratio=1)
    assert_accessible(phone)
    assert placed(race) == []
    phone.context.set_offline(False)
    assert_saved(phone, race)


def test_it_outlives_its_tab_and_is_sent_from_any_page(phone, race):
    save_without_signal(phone)
    tab = reopened(phone, "/account/")
    press(tab, "See the answer", "link")
    assert_saved(tab, race)


def test_taps_that_were_never_saved_outlive_their_tab(phone, race):
    phone.context.set_offline(True)
    tap(phone, *NAMES[:5])
    expect(phone.get_by_text("cannot be reached")).to_be_visible()
    tab = reopened(phone, url_of(race, "race-result"))
    expect(tab.get_by_text("It is not saved yet")).to_be_visible()
    tap(tab, *NAMES[5:])
    press(tab, SAVE)
    assert_saved(tab, race)


def test_a_waiting_result_can_be_corrected_or_discarded(phone, race):
    save_without_signal(phone)
    phone.once("dialog", lambda question: question.accept())
    phone.locator("#outbox").get_by_role("button", name="Discard it").tap()
    assert phone.evaluate("Object.keys(localStorage)") == []
    phone.get_by_role("button", name=SAVE).tap()
    tap(phone, "Hal", "Gus", "Gus", "Hal")
    phone.get_by_role("button", name=SAVE).tap()
    phone.context.set_offline(False)
    assert_saved(phone, race, ["Gus", "Hal", *NAMES[2:]])


def test_a_result_whose_answer_was_lost_counts_once(club, phone, race):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    tap(phone, *NAMES)
    before = club.league.changes.count()
    phone.route(phone.url, lose_the_answer, times=1)
    phone.get_by_role("button", name=SAVE).tap()
    assert_saved(phone, race)
    assert club.league.changes.count() == before + 1


def test_a_wifi_portals_page_is_not_taken_for_the_servers_answer(phone, race):
    tap(phone, *NAMES)
    phone.route(phone.url, lambda route: route.fulfill(body="Accept our terms"), times=1)
    phone.get_by_role("button", name=SAVE).tap()
    assert_saved(phone, race)


@pytest.mark.parametrize("had_saved", [True, False], ids=["waiting", "only tapped"])
def test_it_never_replaces_a_result_that_was_saved_meanwhile(club, phone, race, had_saved):
    if had_saved:
        save_without_signal(phone)
    else:
        phone.context.set_offline(True)
        tap(phone, *NAMES)
    club.run(1, " ".join(NAMES[::-1]))
    tab = reopened(phone, "/account/" if had_saved else url_of(race, "race-result"))
    press(tab, "See the answer" if had_saved else SAVE)
    expect(tab.get_by_text("Now on record")).to_be_visible()
    assert placed(race) == NAMES[::-1]
    press(tab, "Replace it with mine")
    assert_saved(tab, race)


def test_an_expired_sign_in_loses_nothing_and_nobody_else_sends_it(club, phone, race, official):
    other = club.member(Access.ORGANISER, "other")
    accounts.set_password(other, PASSWORD)
    Session.objects.update(expire_date=timezone.now() - timedelta(1))
    tap(phone, *NAMES)
    phone.get_by_role("button", name=SAVE).tap()
    press(phone.locator("#outbox"), "Sign in", "link")
    expect(phone.get_by_text("Something is waiting")).to_be_visible()
    sign_in(phone, other)
    expect(phone.get_by_text("Tap place 1")).to_be_visible()
    phone.goto("/login/?next=" + url_of(race, "race-result"))
    sign_in(phone, official)
    assert_saved(phone, race)
    assert club.last_change.actor == official


def test_a_browser_that_blocks_storage_still_sends_it_while_the_page_is_open(phone, race):
    phone.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    save_without_signal(phone)
    expect(phone.get_by_text("Keep this page open")).to_be_visible()
    phone.context.set_offline(False)
    assert_saved(phone, race)


def test_another_race_night_form_keeps_its_ticks_and_waits_too(club, phone, race):
    phone.goto(url_of(race.round, "line-up"))
    phone.get_by_role("checkbox", name="Ada").tap()
    line_ups.add_guest(race.round, roster.add_driver(club.league, "Ivy", actor=None), actor=None)
    tab = reopened(phone, url_of(race.round, "line-up"))
    expect(tab.get_by_role("checkbox", name="Ada")).not_to_be_checked()
    expect(tab.get_by_role("checkbox", name="Ivy")).to_be_checked()
    tab.context.set_offline(True)
    tab.get_by_role("button", name="Save the line-up").first.tap()
    expect(tab.get_by_text(WAITING)).to_be_visible()
    with tab.expect_navigation():
        tab.context.set_offline(False)
    assert "Ada" not in [car.driver.name for car in club.sheet(1).table(1).drivers]


def test_a_set_up_form_waits_too_and_its_one_time_page_is_made_once(phone):
    phone.goto("/leagues/club/-/members/")
    phone.context.set_offline(True)
    phone.get_by_role("button", name="Make an invitation").tap()
    expect(phone.get_by_text(WAITING)).to_be_visible()
    with phone.expect_navigation():
        phone.context.set_offline(False)
    link = phone.get_by_label("Link", exact=True).input_value()
    phone.reload()
    assert (phone.get_by_label("Link", exact=True).input_value(), Link.objects.count()) == (link, 1)
    assert phone.evaluate("Object.keys(localStorage)") == []


def test_a_real_double_tap_on_an_invitation_signs_the_new_member_in(club, open_page, official, monkeypatch):
    repeat_waits, accept = Event(), accounts.accept
    monkeypatch.setattr(accounts, "accept", lambda *arguments: repeat_waits.wait(60) and accept(*arguments))
    monkeypatch.setattr(receipts, "sleep", lambda seconds: repeat_waits.set())
    phone = open_page(phone=True)
    phone.goto(accounts.invite(club.league, Access.PLAYER, actor=official))
    for name, text in new_account("ann").items():
        phone.locator(f"#id_{name}").fill(text)
    phone.locator("main button").evaluate("button => { button.click(); setTimeout(() => button.click(), 500) }")
    expect(phone.get_by_text("Welcome to Club League")).to_be_visible()
    expect(phone.get_by_role("link", name="ann", exact=True)).to_be_visible()


def test_a_result_saved_while_the_server_is_stopped_arrives_when_it_is_back(
    installation, open_page, official, race, settings
):
    installation.env["PITWALL_SECRET_KEY"] = settings.SECRET_KEY  # which signed the phone's session
    server = installation.serve("web")
    phone = open_page(phone=True, user=official, site=f"http://127.0.0.1:{installation.port}", loses_signal=True)
    phone.goto(url_of(race, "race-result"))
    tap(phone, *NAMES[:4])
    wait_for(Draft.objects.exists)
    kill_9(server)
    tap(phone, *NAMES[4:])
    phone.get_by_role("button", name=SAVE).tap()
    expect(phone.get_by_text(WAITING)).to_be_visible()
    installation.serve("web")
    assert_saved(phone, race)


@pytest.fixture
def saves_that_meet(monkeypatch):
    """Holds the first save, past every check of the view's, until a second has come as far."""
    arrivals, both, save = count(), Barrier(2), result_page.record_result

    def meet_and_save(*arguments, **options):
        if next(arrivals) < 2:
            both.wait(60)
        return save(*arguments, **options)

    monkeypatch.setattr(result_page, "record_result", meet_and_save)


@pytest.mark.usefixtures("saves_that_meet")
def test_of_two_organisers_who_save_at_once_one_is_recorded_and_the_other_sees_both(club, phone, open_page, race):
    """CI runs it on PostgreSQL as well, where nothing but the league's lock keeps the two apart."""
    rival = open_page(phone=True, user=club.member(Access.ORGANISER, "rival"))
    rival.goto(url_of(race, "race-result"))
    orders = {phone: NAMES, rival: NAMES[::-1]}
    for page, names in orders.items():
        tap(page, *names)
        expect(page.get_by_text("Every car is in")).to_be_visible()
    for page in orders:
        page.get_by_role("button", name=SAVE).tap()
    for page in orders:
        expect(page.get_by_text("The result is saved.").or_(page.get_by_text("Now on record"))).to_be_visible()
    winner, loser = sorted(orders, key=lambda page: page.get_by_text("Now on record").count())
    assert placed(race) == orders[winner]
    press(loser, "Replace it with mine")
    assert_saved(loser, race, orders[loser])
