from league.models import Access
from league.services import leagues, roster
from tests.league.views.eventful import eventful_club
from tests.league.views.reading import SEASON, source, words
from tests.support.club import Club


def test_a_private_league_is_listed_for_its_members_only(client, club):
    secret = Club("secret", field={}, is_public=False)
    assert "Club League 1 season" in words(client, "/")
    assert "Secret" not in words(client, "/")
    assert "Secret" not in words(client, "/?q=secret")
    client.force_login(secret.member(Access.PLAYER))
    assert "Your leagues Secret League" in words(client, "/")


def test_many_leagues_come_in_pages_and_can_be_searched(client, db):
    for number in range(50):
        leagues.create_league(f"l{number:02}", f"League {number:02}", actor=None)
    assert "League 49" not in words(client, "/")
    assert "League 49" in words(client, "/?page=2")
    assert words(client, "/?q=gue+07%00").count("seasons") == 1


def test_a_league_lists_its_seasons_newest_first_with_their_champions(client, db):
    eventful_club()
    newer, older = words(client, "/leagues/club/-/club/").split("2026 Formule Dé · Final standings")
    assert "2027 Formule Dé · Before the first race" in newer
    assert "Ada Champion 20" in older


def test_a_new_colour_comes_from_a_new_address(client, club):
    def stylesheet():
        return "/leagues/club/-/colours" + source(client, SEASON).split("/-/colours")[1].split('"')[0]

    before = stylesheet()
    roster.recolour(club["Red"], "#123456", actor=None)
    assert stylesheet() != before
    assert f".team-{club['Red'].pk}{{--team:#123456;" in source(client, stylesheet())


def test_a_new_installation_says_how_to_get_in(client, db, django_user_model):
    assert "no owner yet" in words(client, "/")
    django_user_model.objects.create_superuser("ann")
    assert "no owner yet" not in words(client, "/")
