"""What a repeated submission gets. `tests/routes/test_twice.py` tries every form."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from copy import deepcopy
from datetime import timedelta
from threading import Event

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.db.models import F
from django.test import Client

from league.errors import ConflictError
from league.models import Access, Link
from league.services import accounts, leagues
from league.submissions import receipts
from league.submissions.models import Receipt
from races.models import Job
from rules.messages import verbatim
from tests.support.accounts import PASSWORD, new_account, new_password
from tests.support.forms import filled_in

MEMBERS = "/leagues/club/-/members/"


def strict_browser(user=None):
    browser = Client(enforce_csrf_checks=True)
    if user:
        browser.force_login(user)
    return browser


def twin_of(browser):
    """The same browser, if the next answer never reaches it."""
    twin = strict_browser()
    twin.cookies = deepcopy(browser.cookies)
    return twin


def link_on(page):
    return re.search(r'id="link" value="http://testserver([^"]+)"', page.text)[1]


def age_receipts(by):
    Receipt.objects.update(arrived_at=F("arrived_at") - by)


@pytest.fixture
def owner(club):
    return club.member(Access.OWNER)


@pytest.fixture
def browser_of_owner(owner):
    return strict_browser(owner)


@pytest.fixture
def invite(browser_of_owner):
    return filled_in(browser_of_owner.get(MEMBERS), "Make an invitation")


@pytest.mark.parametrize("first_answer", ["lost", "received"])
@pytest.mark.parametrize("way_in", ["invitation", "reset", "password"])
def test_a_double_tap_leaves_the_member_signed_in(club, owner, way_in, first_answer):
    accounts.set_password(owner, PASSWORD)
    path, button, typed = {
        "invitation": (accounts.invite(club.league, Access.PLAYER, actor=owner), "Create", new_account("ann")),
        "reset": (accounts.reset_link(owner, actor=None), "Change", new_password("another apex")),
        "password": ("/login/", "Sign in", {"username": owner.username, "password": PASSWORD}),
    }[way_in]
    browser = strict_browser()
    form = filled_in(browser.get(path), button, typed)
    first = (twin_of(browser) if first_answer == "lost" else browser).post(*form)
    second = browser.post(*form)
    assert (second.status_code, second["Location"]) == (302, first["Location"])
    assert second.cookies["sessionid"]["httponly"]
    assert browser.get("/account/").context["user"].username == typed.get("username", owner.username)


def test_another_browser_is_not_signed_in_by_sending_the_same_form(owner):
    accounts.set_password(owner, PASSWORD)
    mine, theirs = strict_browser(), strict_browser()
    form = filled_in(mine.get("/login/"), "Sign in", {"username": owner.username, "password": PASSWORD})
    mine.post(*form)
    theirs.get("/login/")
    assert theirs.post(*form).status_code == 403


def test_a_reload_shows_the_same_link_which_is_stored_unreadably(browser_of_owner, invite):
    first, second = (link_on(browser_of_owner.post(*invite)) for _ in range(2))
    assert (first, Link.objects.count()) == (second, 1)
    stored = repr(
        [(*row[:-1], bytes(row[-1])) for row in Receipt.objects.values_list("pk", "browser", "sealed_answer")]
    )
    assert first.split("/")[2] not in stored
    assert invite[1]["csrfmiddlewaretoken"] not in stored


def test_a_reload_after_signing_out_shows_no_secret(browser_of_owner, invite):
    browser_of_owner.post(*invite)
    browser_of_owner.post(*filled_in(browser_of_owner.get("/account/"), "Sign out"))
    assert browser_of_owner.post(*invite)["Location"].startswith("/login/")


def test_a_reload_leaves_a_reset_link_working_though_other_forms_were_sent_since(club, browser_of_owner, invite):
    member = club.member(Access.PLAYER).memberships.get()
    reset = filled_in(browser_of_owner.get(f"{MEMBERS}{member.pk}/"), "Make a password-reset link")
    copied = link_on(browser_of_owner.post(*reset))
    browser_of_owner.post(*invite)
    assert link_on(browser_of_owner.post(*reset)) == copied
    assert Client().get(copied).status_code == 200


def test_the_same_words_on_a_fresh_page_are_no_repeat(browser_of_owner):
    for _ in range(2):
        browser_of_owner.post(*filled_in(browser_of_owner.get(MEMBERS), "Make an invitation"))
    assert Link.objects.count() == 2


def test_going_back_to_an_earlier_choice_is_no_repeat(club, browser_of_owner):
    page = browser_of_owner.get("/leagues/club/-/settings/")
    for name in ("For", "Against", "For"):
        browser_of_owner.post(*filled_in(page, "Save", {"name": name}))
    club.league.refresh_from_db()
    assert club.league.name == "For"


def test_a_late_repeat_is_told_that_it_did_nothing(browser_of_owner):
    form = filled_in(browser_of_owner.get("/leagues/club/-/settings/"), "Save", {"name": "New"})
    first = [str(each) for each in browser_of_owner.post(*form, follow=True).context["messages"]]
    age_receipts(timedelta(hours=1))
    *again, last = map(str, browser_of_owner.post(*form, follow=True).context["messages"])
    assert again == first != []
    assert "not done a second time" in last


@pytest.mark.parametrize("button", ["Save", "Remove"], ids=["beside its field", "on the next page"])
def test_a_refused_form_can_be_tried_again(club, browser_of_owner, monkeypatch, button):
    def refuse(*arguments, **options):
        raise ConflictError(verbatim("Not now."))

    member = club.member(Access.PLAYER)
    page = browser_of_owner.get(f"{MEMBERS}{member.memberships.get().pk}/")
    form = filled_in(page, button, {"role": Access.ORGANISER.value})
    with monkeypatch.context() as patch:
        patch.setattr(leagues, "set_role", refuse)
        browser_of_owner.post(*form)
    browser_of_owner.post(*form)
    browser_of_owner.post(*form)
    assert not member.memberships.filter(role=Access.PLAYER).exists()
    assert Receipt.objects.count() == 1  # although the refusal's message was still unread


def test_a_wrong_password_is_not_remembered(owner):
    browser = strict_browser()
    browser.post(*filled_in(browser.get("/login/"), "Sign in", {"username": owner.username, "password": "a guess"}))
    assert not Receipt.objects.exists()


def test_an_upload_is_a_repeat_only_with_the_same_bytes(browser_of_owner):
    page = browser_of_owner.get("/leagues/club/2026/import/")
    sheets = [b"round,driver,position\n1,Ada,1"] * 2 + [b"round,driver,position\n1,Bo,1"]
    for sheet in sheets:
        browser_of_owner.post(*filled_in(page, "Preview", {"file": SimpleUploadedFile("season.csv", sheet)}))
    assert [bytes(job.upload) for job in Job.objects.order_by("pk")] == sheets[1:]


def test_a_repeat_of_unfinished_work_waits_and_takes_over_only_from_the_dead(browser_of_owner, invite, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(receipts, "keep", lambda *arguments: None)
        browser_of_owner.post(*invite)
        patch.setattr(receipts, "WAIT_SECONDS", 0.1)
        assert browser_of_owner.post(*invite).status_code == 503
    age_receipts(receipts.ABANDONED_AFTER)
    assert browser_of_owner.post(*invite).status_code == 200


def test_nothing_is_done_while_the_database_cannot_take_a_receipt(browser_of_owner, invite, monkeypatch):
    def locked(submission):
        raise OperationalError("database is locked")

    monkeypatch.setattr(receipts, "claim", locked)
    assert (browser_of_owner.post(*invite).status_code, Link.objects.count()) == (503, 0)


def test_old_receipts_are_thrown_away(browser_of_owner, invite):
    browser_of_owner.post(*invite)
    age_receipts(receipts.KEPT_FOR)
    browser_of_owner.post(*filled_in(browser_of_owner.get(MEMBERS), "Make an invitation"))
    assert Receipt.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_repeat_that_arrives_while_the_first_is_at_work_gets_its_answer(club, owner, monkeypatch):
    browser, repeat_waits, accept = strict_browser(), Event(), accounts.accept

    def accept_once_the_repeat_waits(*arguments):
        assert repeat_waits.wait(60)
        accept(*arguments)

    def send(twin):
        with closing(connection):
            return twin.post(*form)

    form = filled_in(
        browser.get(accounts.invite(club.league, Access.PLAYER, actor=owner)), "Create", new_account("ann")
    )
    monkeypatch.setattr(accounts, "accept", accept_once_the_repeat_waits)
    monkeypatch.setattr(receipts, "sleep", lambda seconds: repeat_waits.set())
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(send, [twin_of(browser), twin_of(browser)])
    assert first.status_code == second.status_code == 302
    assert first.cookies["sessionid"].value == second.cookies["sessionid"].value
    assert User.objects.filter(username="ann").count() == 1
