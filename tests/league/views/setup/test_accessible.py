"""Every set-up page on a phone, at rest and with something refused."""

from django.contrib.auth.models import User

from league.models import Access
from league.services import accounts, leagues
from tests.support.browser import assert_accessible

LEAGUE, SEASON = "/leagues/club/-/", "/leagues/club/2026/"


def check(page):
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url


def visit(page, *paths):
    for path in paths:
        assert page.goto(path).status == 200, path
        check(page)


def press(page, button):
    with page.expect_navigation():
        page.get_by_role("button", name=button).first.click()
    check(page)


def test_the_pages_before_signing_in(phone):
    visit(phone, accounts.first_owner_link(), "/login/")
    owner = User.objects.create_superuser("ann")
    invitation = accounts.invite(leagues.create_league("club", actor=owner), Access.PLAYER, actor=owner)
    visit(phone, invitation, accounts.reset_link(owner, actor=None))
    phone.goto("/join/spent/")
    check(phone)
