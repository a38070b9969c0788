"""Every set-up page on a phone, at rest and with something refused."""

from django.contrib.auth.models import User

from league.models import Access, Driver
from league.services import accounts, leagues, roster, votes
from rules.championship.terms import OptionalRule
from tests.support.browser import assert_accessible
from tests.support.club import Club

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


def test_the_save_bar_never_covers_the_field_that_has_the_keyboard(open_page):
    page = open_page(phone=True, user=Club().member(Access.ORGANISER))
    page.goto(f"{SEASON}set-up/openings/")
    page.get_by_label("Points two years ago").first.focus()
    for _ in range(20):
        page.keyboard.press("Tab")
        field = page.locator(":focus").bounding_box()
        assert field["y"] + field["height"] <= page.locator(".sticky").bounding_box()["y"]


def test_the_pages_of_an_owner(open_page):
    club, owner = Club(), User.objects.create_superuser("ann")
    leagues.set_role(club.league, owner, Access.OWNER, actor=None)
    member, player = club.member(Access.PLAYER).memberships.get(), roster.add_player(club.league, "Ann", actor=None)
    leagues.link_player(club.league, owner, player, actor=owner)
    Driver.objects.filter(name="Ada").update(player=player)
    accounts.invite(club.league, Access.PLAYER, actor=owner)
    votes.cast_vote(club.season, OptionalRule.HIGH_WING, club["Ada"], True, actor=owner)
    club.run(1, "Ada Cy Bo")
    club.run(1, "Cy Ada", "Bo", actor=owner)
    page, ada = open_page(phone=True, user=owner), club["Ada"].pk

    visit(page, "/account/", "/account/password/", "/people/", "/new-league/", f"{SEASON}votes/")
    league_pages = ["settings", "seasons", "seasons/new", "names", "history", f"history/{club.last_change.revision}"]
    league_pages += [f"drivers/{ada}/edit", f"teams/{club['Red'].pk}/edit", f"members/{member.pk}", "members"]
    visit(page, *(f"{LEAGUE}{path}/" for path in league_pages))
    press(page, "Make an invitation link")
    page.get_by_role("button", name="Copy the link").click()
    assert page.get_by_role("button", name="Copied").is_visible()

    season_pages = ["", "openings/", "calendar/", "calendar/2/", f"field/{ada}/", "field/"]
    visit(page, *(f"{SEASON}set-up/{path}" for path in season_pages))
    page.get_by_label("Drivers", exact=True).fill("Pink: Ivy, Jo")
    press(page, "Check the list")
    page.get_by_label("Drivers", exact=True).first.fill("Red: Ivy")
    press(page, "Check again")
    visit(page, f"{SEASON}set-up/rules/")
    press(page, "Top eight")
