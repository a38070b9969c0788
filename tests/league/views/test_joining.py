"""From the club's link to a member, on a phone with no password."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from league.models import Access, JoinRequest, Link
from league.selectors.answers import round_answers
from league.services import accounts, approvals, calendar, joining, leagues, line_ups, merging, roster
from tests.support.accounts import browser_of, new_password
from tests.support.club import Club
from tests.support.forms import press
from tests.support.messages import refused, says

HOME, ROUND, REQUESTS = "/leagues/club/", "/leagues/club/2026/rounds/1/", "/leagues/club/-/club-link/"


@pytest.fixture
def club(db):
    return Club(is_public=False)


def link_of(club):
    return reverse("join-club", args=[joining.open_club_link(club.league).secret])


def ask(club, name, phone=None):
    """The phone, and the page on which it waits."""
    phone = phone or Client()
    return phone, phone.post(link_of(club), {"name": name}, follow=True)


def approve(club, **options):
    return approvals.approve(club.league.join_requests.filter(state="waiting").latest("pk"), actor=None, **options)


def joined(club, name, **options):
    phone, _ = ask(club, name)
    approve(club, **options)
    phone.get(f"/leagues/{club.league.slug}/")
    return phone


def test_a_name_and_an_answer_count_once_an_organiser_approves(club, organiser):
    phone = Client()
    press(press(phone.get(link_of(club)), "Ada"), "I’m coming")
    assert phone.get(HOME).status_code == 404
    assert not User.objects.filter(username="Ada")
    assert "1 person is waiting to join" in organiser.get(HOME).text
    press(organiser.get(REQUESTS), "Approve")
    assert round_answers(club.round(1)).yes == [club["Ada"]]
    assert phone.get(link_of(club), follow=True).request["PATH_INFO"] == ROUND
    assert get_user(phone) == club["Ada"].player.user
    assert not get_user(phone).has_usable_password()
    assert not JoinRequest.objects.exists()


def test_a_stranger_sees_only_the_free_names_of_a_private_league(club):
    calendar.update_round(club.round(1), actor=None, circuit="Harbour", venue="Mill Lane", host="Hosting Hal")
    joined(club, "Bo")
    names = Client().get(link_of(club))
    assert names.context["names"] == ["Ada", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
    for page in (names, ask(club, "Ada")[1]):
        assert not [each for each in ("Harbour", "Mill Lane", "Hosting", "Gold", "/leagues/") if each in page.text]


def test_an_answer_that_crosses_the_approval_is_recorded(club):
    _, waiting = ask(club, "Ada")
    approve(club)
    press(waiting, "Maybe")
    assert round_answers(club.round(1)).maybe == [club["Ada"]]


def test_a_held_answer_gives_way_to_a_later_one(club):
    press(ask(club, "Ada")[1], "I’m coming")
    line_ups.set_attendance(club.round(1), {club["Ada"]: False}, actor=None)
    approve(club)
    assert round_answers(club.round(1)).no == [club["Ada"]]


def test_an_answer_to_a_round_since_run_does_not_stop_the_approval(club):
    press(ask(club, "Ada")[1], "I’m coming")
    club.run(1, "Bo Cy")
    assert says(approve(club), "line_up.round_run")
    assert club["Ada"].player.user


def test_a_newcomer_gets_a_driver_and_keeps_their_answer(club):
    press(ask(club, "Zoë  van Dam")[1], "I’m coming")
    approve(club)
    assert club["Zoë van Dam"].player.user.username == "Zoë-van-Dam"
    assert round_answers(club.round(1)).yes == [club["Zoë van Dam"]]


def test_a_wrong_name_can_be_corrected_by_either_side(club):
    phone, waiting = ask(club, "Bo")
    press(waiting, "I’m coming")
    first = club.league.join_requests.get()
    ask(club, "Adda", phone)
    with refused("joining.decided"):
        approvals.approve(first, actor=None)
    approve(club, name="ada")
    assert round_answers(club.round(1)).yes == [club["Ada"]]
    assert [player.name for player in club.league.players.all()] == ["Ada"]


def test_a_lost_phone_is_replaced_only_with_the_organisers_word(club, organiser):
    old = joined(club, "Ada")
    membership = get_user(old).memberships.get()
    new, _ = ask(club, "ADA")
    assert press(organiser.get(REQUESTS), "Approve").status_code == 409
    assert (old.get(HOME).status_code, new.get(HOME).status_code) == (200, 404)
    approve(club, new_phone=True)
    assert (old.get(HOME).status_code, new.get(HOME).status_code) == (404, 200)
    assert (get_user(new).username, get_user(new).memberships.get()) == ("Ada", membership)


def test_an_approval_opens_no_other_league(club):
    old, other = joined(club, "Ada"), Club("other", is_public=False)
    leagues.set_role(other.league, get_user(old), Access.PLAYER, actor=None)
    new = joined(club, "Ada", new_phone=True)
    assert (old.get("/leagues/other/").status_code, new.get("/leagues/other/").status_code) == (200, 404)


def test_an_organisers_name_cannot_be_taken(club):
    leagues.link_player(
        club.league, club.member(Access.ORGANISER), roster.add_player(club.league, "Olga", actor=None), actor=None
    )
    ask(club, "Olga")
    with refused("joining.organisers_name"):
        approve(club, new_phone=True)


def test_a_member_who_signs_in_on_a_waiting_phone_keeps_their_own_name(club):
    boss = club.member(Access.ORGANISER)
    leagues.link_player(club.league, boss, roster.add_player(club.league, "Boss", actor=None), actor=None)
    phone, _ = ask(club, "Ada")
    phone.force_login(boss)
    assert phone.get(REQUESTS).context["forms"] == []
    assert club.league.players.get(user=boss).name == "Boss"


def test_one_phone_joins_two_leagues_as_one_account(club):
    other = Club("other", is_public=False)
    phone, _ = ask(club, "Ada")
    ask(other, "Bo", phone)
    approve(other), approve(club)
    assert (phone.get(HOME).status_code, phone.get("/leagues/other/").status_code) == (200, 200)


def test_a_declined_phone_is_told_and_stays_out(club, organiser):
    phone, waiting = ask(club, "Ada")
    press(organiser.get(REQUESTS), "Decline")
    assert "has declined" in phone.get(waiting.request["PATH_INFO"]).text
    assert phone.get(HOME).status_code == 404


def test_a_withdrawn_link_admits_nobody_and_members_stay(club, organiser):
    phone, link = joined(club, "Ada"), link_of(club)
    press(organiser.get(REQUESTS), "Withdraw")
    assert (Client().post(link, {"name": "Bo"}).status_code, phone.get(HOME).status_code) == (404, 200)
    assert link_of(club) != link


def test_requests_are_limited_by_network_and_by_league(club, monkeypatch):
    link = link_of(club)
    monkeypatch.setattr(joining, "MAX_WAITING", 2)
    statuses = [Client().post(link, {"name": "Bo"}).status_code for _ in range(3)]
    assert statuses == [302, 302, 422]
    assert any(Client().post(link).status_code == 429 for _ in range(200))


def test_a_phone_in_use_stays_signed_in(club, monkeypatch):
    phone = joined(club, "Ada")
    later = timezone.now() + timedelta(days=300)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert phone.get(HOME).status_code == 200
    assert Session.objects.get().expire_date > later + timedelta(days=399)


def device_link(phone):
    return press(phone.get("/account/"), "Sign in another device").context["url"]


def test_a_code_signs_in_one_more_device_once(club):
    phone, tablet = joined(club, "Ada"), Client()
    link = device_link(phone)
    press(tablet.get(link), "Sign this device in")
    assert get_user(tablet) == get_user(phone)
    assert Client().post(link).status_code == 404
    press(phone.get("/account/"), "Sign the others out")
    assert (phone.get(HOME).status_code, tablet.get(HOME).status_code) == (200, 404)


def test_a_code_lasts_five_minutes(club):
    link = device_link(joined(club, "Ada"))
    assert Link.objects.get().expires_at <= timezone.now() + timedelta(minutes=5)
    Link.objects.update(expires_at=timezone.now())
    assert Client().post(link).status_code == 404


def test_promotion_needs_a_password(club):
    phone, owner = joined(club, "Ada"), club.member(Access.OWNER)
    with refused("member.needs_password"):
        leagues.set_role(club.league, get_user(phone), Access.ORGANISER, actor=owner)
    press(phone.get("/account/password/"), "Set the password", new_password())
    leagues.set_role(club.league, get_user(phone), Access.ORGANISER, actor=owner)
    assert phone.get(REQUESTS).status_code == 200


def test_an_invitation_to_organise_asks_for_a_password(club):
    phone = joined(club, "Ada")
    link = accounts.invite(club.league, Access.ORGANISER, actor=club.member(Access.OWNER))
    assert phone.post(link).status_code == 422
    press(phone.get(link), "Accept the invitation", new_password())
    assert phone.get(REQUESTS).status_code == 200


def test_a_member_with_no_player_finds_their_name_by_the_link(club):
    user = club.member(Access.PLAYER)
    ask(club, "Cy", browser_of(user))
    approve(club)
    assert club["Cy"].player.user == user


def test_drivers_from_before_can_all_be_given_a_player(club, organiser):
    press(organiser.get(REQUESTS), "Give each a player")
    assert all(driver.player.name == driver.name for driver in club.league.drivers.all())


def test_a_member_keeps_their_driver_through_a_merge(club):
    roster.give_own_players(club.league, [club["Ada"]], actor=None)
    phone = joined(club, "Addy")
    merging.merge(club["Addy"], club["Ada"], actor=None)
    assert club["Ada"].player.user == get_user(phone)
