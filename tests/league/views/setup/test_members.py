import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import timedelta
from threading import Barrier

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.utils import timezone

from league.access import access_of
from league.errors import ConflictError
from league.models import Access, Link
from league.services import accounts, leagues, merging, roster
from tests.support.accounts import PASSWORD, browser_of, new_account, new_password
from tests.support.club import Club
from tests.support.forms import error_beside, forms_on, press
from tests.support.messages import refused, says

MEMBERS = "/leagues/club/-/members/"


@pytest.fixture
def owner(club):
    return club.member(Access.OWNER)


def link_on(page):
    return re.search(r'id="link" value="http://testserver([^"]+)"', page.text)[1]


def manage(club, owner, user):
    return browser_of(owner).get(f"{MEMBERS}{club.league.memberships.get(user=user).pk}/")


def test_an_invitation_makes_one_account_and_ties_it_to_its_player(club, organiser, client):
    player = roster.add_player(club.league, "Ann", actor=None)
    path = link_on(press(organiser.get(MEMBERS), "Make an invitation", {"player": player.pk}))
    assert "Welcome to Club League" in press(client.get(path), "Create the account", new_account("ann")).text
    player.refresh_from_db()
    assert access_of(player.user, club.league) is Access.PLAYER
    assert Client().post(path, new_account("bob")).status_code == 404


def test_two_people_with_one_link_leave_one_account(club, owner):
    accounts.invite(club.league, Access.PLAYER, actor=owner)
    first, second = Link.objects.get(), Link.objects.get()
    accounts.accept(first, User(username="ann"))
    with refused("link.spent", ConflictError):
        accounts.accept(second, User(username="bob"))
    assert not User.objects.filter(username="bob").exists()


@pytest.mark.django_db(transaction=True)
def test_two_owner_links_used_at_the_same_moment_make_one_owner():
    for _ in range(2):
        accounts.first_owner_link()
    start = Barrier(2)

    def claim(link):
        start.wait()
        with suppress(ConflictError), closing(connection):
            accounts.accept(link, User(username=f"owner{link.pk}"))

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(claim, Link.objects.all()))
    assert User.objects.filter(is_superuser=True).count() == User.objects.count() == 1


def test_a_taken_username_is_refused_in_any_letter_case(club, owner, client):
    page = client.post(accounts.invite(club.league, Access.PLAYER, actor=owner), new_account("CLUB-owner"))
    assert "already exists" in error_beside(page, "username")


def test_an_invitation_never_lowers_a_role(club, owner):
    user, player = club.member(Access.ORGANISER), roster.add_player(club.league, "Ann", actor=None)
    page = browser_of(user).get(accounts.invite(club.league, Access.PLAYER, player=player, actor=owner))
    press(page, "Accept the invitation")
    assert (access_of(user, club.league), user.players.get()) == (Access.ORGANISER, player)


@pytest.mark.parametrize("who", ["its maker", "an owner", "a member with a player"])
def test_whoever_has_no_need_of_an_invitation_cannot_spend_it(club, owner, client, worded, who):
    maker, member = club.member(Access.ORGANISER), club.member(Access.PLAYER)
    ann, bob = (roster.add_player(club.league, name, actor=None) for name in ("Ann", "Bob"))
    leagues.link_player(club.league, member, bob, actor=None)
    path = accounts.invite(club.league, Access.PLAYER, player=ann, actor=maker)
    browser = browser_of({"its maker": maker, "an owner": owner}.get(who, member))
    assert not forms_on(browser.get(path))
    assert browser.post(path).status_code == 422
    assert says(worded, "link.not_for_you")
    press(client.get(path), "Create the account", new_account("ann"))
    assert User.objects.get(username="ann").players.get() == ann


def test_the_installations_owner_cannot_spend_an_invitation_to_start_leagues(db, client):
    root = User.objects.create_superuser("root")
    path = accounts.invite_founder(actor=root)
    assert browser_of(root).post(path).status_code == 422
    assert client.get(path).status_code == 200


def test_a_second_invitation_for_a_player_stops_promising_them_once_they_are_taken(club, owner, client):
    ann = roster.add_player(club.league, "Ann", actor=None)
    first, second = (accounts.invite(club.league, Access.PLAYER, player=ann, actor=owner) for _ in range(2))
    opened_early = client.get(second)
    assert "to play as <b>Ann" in opened_early.text
    press(Client().get(first), "Create the account", new_account("ann"))
    assert "to play as" not in Client().get(second).text
    assert "Ann, who has a login now" in Client().get(second).text
    assert "Ann, who has a login now" in browser_of(owner).get(MEMBERS).text
    assert "you play as nobody yet" in press(opened_early, "Create the account", new_account("bob")).text
    assert club.league.players.get().user.username == "ann"


def test_two_players_with_logins_are_not_merged(club, owner):
    ann, anne = (roster.add_player(club.league, name, actor=None) for name in ("Ann", "Anne"))
    user = club.member(Access.PLAYER)
    leagues.link_player(club.league, owner, ann, actor=None)
    leagues.link_player(club.league, user, anne, actor=None)
    with refused("merge.two_logins", duplicate_login=user.username, into_login=owner.username):
        merging.merge(anne, ann, actor=owner)
    leagues.link_player(club.league, owner, None, actor=None)
    merging.merge(anne, ann, actor=owner)
    assert user.players.get() == ann


def test_an_invitation_follows_its_player_through_a_merge(club, owner, client):
    ann, anne = (roster.add_player(club.league, name, actor=None) for name in ("Ann", "Anne"))
    path = accounts.invite(club.league, Access.PLAYER, player=anne, actor=owner)
    merging.merge(anne, ann, actor=owner)
    press(client.get(path), "Create the account", new_account("ann"))
    assert User.objects.get(username="ann").players.get() == ann


@pytest.mark.parametrize("end", ["expired", "withdrawn", "issuer demoted"])
def test_an_invitation_can_lapse(club, organiser, client, end):
    path = link_on(press(organiser.get(MEMBERS), "Make an invitation"))
    if end == "expired":
        Link.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    elif end == "withdrawn":
        press(organiser.get(MEMBERS), "Withdraw")
    else:
        leagues.set_role(club.league, User.objects.get(), Access.PLAYER, actor=None)
    assert client.post(path, new_account("ann")).status_code == 404


def test_an_organiser_invites_players_only(organiser):
    page = press(organiser.get(MEMBERS), "Make an invitation", {"role": Access.OWNER.value})
    assert "valid choice" in error_beside(page, "role")


def test_a_link_serves_its_own_purpose_only(club, owner, client):
    path = accounts.invite(club.league, Access.OWNER, actor=owner)
    assert {client.get(path.replace("join", other)).status_code for other in ("welcome", "reset")} == {404}


def test_a_reset_link_works_once_and_signs_other_devices_out(club, owner, client):
    player = club.member(Access.PLAYER)
    old_phone = browser_of(player)
    path = link_on(press(manage(club, owner, player), "Make a password-reset link"))
    press(client.get(path), "Change the password", new_password())
    player.refresh_from_db()
    assert player.check_password(PASSWORD)
    assert old_phone.get("/account/").status_code == 302
    assert client.get(path).status_code == 404


def join_another_league(user):
    leagues.set_role(Club("other", field={}, rounds=0).league, user, Access.PLAYER, actor=None)


@pytest.mark.parametrize(
    "promote",
    [
        join_another_league,
        lambda user: accounts.set_founder(user, True),
        lambda user: User.objects.filter(pk=user.pk).update(is_superuser=True),
        lambda user: User.objects.filter(pk=user.pk).update(is_staff=True),
    ],
)
def test_an_owner_cannot_reset_an_account_with_standing_elsewhere_even_by_an_older_link(club, owner, client, promote):
    player = club.member(Access.PLAYER)
    older = accounts.reset_link(player, actor=owner)
    promote(player)
    assert "reaches beyond the leagues that you own" in press(manage(club, owner, player), "Make a password").text
    assert client.post(older, new_password()).status_code == 404


def test_an_owner_of_both_leagues_can_reset_an_account_in_both(club, owner, client):
    player, other = club.member(Access.PLAYER), leagues.create_league("other", actor=owner)
    leagues.set_role(other, player, Access.PLAYER, actor=None)
    assert client.get(accounts.reset_link(player, actor=owner)).status_code == 200


def test_nobody_resets_their_own_password_without_the_old_one(owner):
    with refused("reset.own_account"):
        accounts.reset_link(owner, actor=owner)


def test_changing_a_password_needs_the_old_one_and_ends_reset_links(club, owner, client):
    player = club.member(Access.PLAYER)
    accounts.set_password(player, "the old one")
    path, page = accounts.reset_link(player, actor=owner), browser_of(player).get("/account/password/")
    assert error_beside(press(page, "Change", {"old_password": "a guess", **new_password()}), "old_password")
    assert "is changed" in press(page, "Change", {"old_password": "the old one", **new_password()}).text
    assert client.get(path).status_code == 404


def test_a_league_keeps_an_owner(club, owner):
    page = press(manage(club, owner, owner), "Save", {"role": Access.PLAYER.value})
    assert "needs an owner" in error_beside(page, "role")


def test_a_removed_member_loses_their_player(club, owner):
    user, player = club.member(Access.PLAYER), roster.add_player(club.league, "Ann", actor=None)
    assert "Plays as Ann" in press(manage(club, owner, user), "Save", {"player": player.pk}).text
    press(manage(club, owner, user), "Remove")
    assert (access_of(user, club.league), user.players.count()) == (Access.VISITOR, 0)


def test_a_player_can_leave(club):
    user = club.member(Access.PLAYER)
    press(browser_of(user).get("/account/"), "Leave")
    assert access_of(user, club.league) is Access.VISITOR


def test_an_owner_makes_the_league_private(owner, client):
    press(browser_of(owner).get("/leagues/club/-/settings/"), "Save", {"is_public": None})
    assert client.get("/leagues/club/2026/").status_code == 404


def test_the_installations_owner_decides_who_starts_leagues(db, client):
    people = browser_of(User.objects.create_superuser("root"))
    path = link_on(press(people.get("/people/"), "Invite someone"))
    page = press(client.get(path), "Create the account", new_account("ann"))
    assert "New season" in press(page, "Start the league", {"name": "Лига"}).text
    assert "is taken" in error_beside(press(page, "Start the league", {"name": "лига"}), "slug")
    press(people.get("/people/"), "Stop them")
    assert client.get("/new-league/").status_code == 403
