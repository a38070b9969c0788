import pytest

from league.models import Access
from league.services.leagues import update_league

TABLE = "/leagues/club/2026/tables/drivers.csv"


def test_a_cached_page_costs_one_query(club, client, django_assert_num_queries):
    first = client.get(TABLE)
    with django_assert_num_queries(1):
        assert client.get(TABLE).content == first.content


def test_going_private_ends_the_cached_copy_at_once(club, client):
    client.get(TABLE)
    update_league(club.league, name="Club", is_public=False, time_zone="UTC", actor=None)
    assert client.get(TABLE).status_code == 404


def test_what_a_member_sees_of_a_private_league_is_never_kept(club, client):
    update_league(club.league, name="Club", is_public=False, time_zone="UTC", actor=None)
    client.force_login(club.member(Access.PLAYER))
    assert "private" in client.get(TABLE)["Cache-Control"]
    client.logout()
    assert client.get(TABLE).status_code == 404


@pytest.mark.parametrize("path", ["/leagues/club/2026/", "/api/v1/leagues/club/seasons/2026/standings/drivers/"])
def test_only_the_parameters_that_a_page_reads_tell_its_copies_apart(club, client, django_assert_num_queries, path):
    club.run(1, "Ada")
    club.run(2, "Cy")
    first = client.get(path, {"fbclid": "tracker", "after": 1, "page_size": 2})
    assert "tracker" not in first.text
    with django_assert_num_queries(1):
        assert client.get(path, {"page_size": 2, "after": 1, "utm_source": "chat"}).content == first.content
    assert client.get(path, {"after": 2, "page_size": 2}).content != first.content


def test_a_write_keeps_its_query_string(club, organiser):
    race = "/api/v1/leagues/club/seasons/2026/rounds/1/tables/1/"
    club.run(1, "Ada")
    assert organiser.delete(f"{race}?version={organiser.get(race).json()['version']}").status_code == 204
