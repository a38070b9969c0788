import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from league.models import Access, League, Link
from league.services.accounts import first_owner_link
from tests.support.accounts import PASSWORD, new_account, new_password

pytestmark = pytest.mark.django_db


def test_the_first_link_makes_the_owner_who_then_starts_a_league(client):
    assert client.post(first_owner_link(), new_account("ann")).url == "/new-league/"
    client.post("/new-league/", {"name": "Club Dé 2026/27", "time_zone": "Europe/Paris"})
    league = League.objects.get(slug="club-de-2026-27", is_public=False)
    assert league.memberships.get(user__is_superuser=True).role == Access.OWNER


def test_one_use_spends_the_links_of_every_start(client):
    first, second = first_owner_link(), first_owner_link()
    client.post(first, new_account("ann"))
    assert client.post(first, new_account("bob")).status_code == 404
    assert client.post(second, new_account("bob")).status_code == 404
    assert first_owner_link() is None
    assert User.objects.count() == 1


def test_looking_at_a_link_or_a_weak_password_does_not_spend_it(client):
    path = first_owner_link()
    assert client.get(path).status_code == 200
    refused = client.post(path, new_account("ann", "password"))
    assert "too common" in refused.text
    assert 'value="ann"' in refused.text
    assert client.post(path, new_account("ann")).status_code == 302


def test_a_secret_is_not_stored():
    secret = first_owner_link().split("/")[2]
    assert secret not in str(Link.objects.values().get())


def test_a_locked_out_owner_gets_a_link_from_the_command(client, capsys):
    User.objects.create_superuser("ann", password="forgotten")
    for _ in range(5):
        locked = client.post("/login/", {"username": "ann", "password": "a guess"})
    assert "Too many tries" in locked.text
    call_command("reset_link", "--url", "http://testserver/")
    client.post(capsys.readouterr().out.strip(), new_password())
    client.post("/logout/")
    assert client.post("/login/", {"username": "Ann", "password": PASSWORD}).url == "/account/"
    assert "All accounts" in client.get("/account/").text


def test_the_command_names_an_unknown_account():
    with pytest.raises(CommandError, match="no account called “zed”"):
        call_command("reset_link", "zed")


def test_the_owner_of_an_installation_with_a_league_lands_where_they_can_drive(client, club):
    page = client.post(first_owner_link(), new_account("zed"), follow=True)
    assert page.request["PATH_INFO"] == "/leagues/club/"
    assert "/online/drive/" in page.text
