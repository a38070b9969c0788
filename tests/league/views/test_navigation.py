"""A league's five tabs, its Home, and the one page of a round."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from selectolax.lexbor import LexborHTMLParser

from league.models import Access
from league.services import leagues, roster, seasons, votes
from rules.championship.terms import OptionalRule, Skill
from tests.league.views.reading import SEASON, source, words

HOME = "/leagues/club/"


def links(client, path, selector=".masthead .tabs a"):
    return {each.text(): each.attributes["href"] for each in LexborHTMLParser(source(client, path)).css(selector)}


def sign_in_as(client, club, driver):
    user, player = club.member(Access.PLAYER), roster.add_player(club.league, "Pat", actor=None)
    roster.update_driver(club[driver], actor=None, player=player, skill=Skill.CLUB)
    leagues.link_player(club.league, user, player, actor=None)
    client.force_login(user)


@pytest.mark.parametrize(
    ("path", "current"),
    [
        (HOME, "Home"),
        (f"{SEASON}charts/", "Standings"),
        (f"{SEASON}rounds/1/", "Races"),
        (f"{SEASON}online/", "Races"),
        (f"{HOME}-/teams/", "Drivers"),
        (f"{HOME}-/history/", "Club"),
        (f"{SEASON}set-up/calendar/1/", "Manage"),
        (f"{HOME}-/members/", "Manage"),
    ],
)
def test_every_page_has_the_same_five_tabs_and_is_under_one(client, club, path, current):
    client.force_login(club.member(Access.ORGANISER))
    assert list(links(client, path)) == ["Home", "Standings", "Races", "Drivers", "Club"]
    assert list(links(client, path, ".masthead [aria-current]")) == [current]


def test_only_an_organiser_sees_manage(client, club):
    client.force_login(club.member(Access.ORGANISER))
    assert links(client, SEASON, ".manage") == {"Manage": f"{SEASON}manage/"}
    client.force_login(club.member(Access.PLAYER))
    assert not links(client, SEASON, ".manage")


def test_the_tabs_stay_in_an_old_season_and_otherwise_lead_to_the_running_one(client, club):
    club.run(1, "Ada Bo")
    old = club.season
    club.next_season("2027")
    tab = links(client, f"{HOME}-/drivers/")["Standings"]
    assert client.get(tab)["Location"] == SEASON
    seasons.close_season(old, actor=None)
    assert client.get(tab)["Location"] == f"{HOME}2027/"
    assert links(client, SEASON)["Races"] == f"{SEASON}calendar/"
    assert "Last podium · 2026" in words(client, HOME)


def test_every_tab_of_a_league_without_a_season_says_so(client, db):
    leagues.create_league("club", actor=None)
    for name in ("Home", "Standings", "Races", "Club"):
        assert "no season yet" in words(client, links(client, HOME)[name])


def test_home_has_the_next_night_then_a_members_own_place_then_the_podium(client, club):
    club.run(1, "Ada Bo Cy Di")
    assert "Your position" not in words(client, HOME)
    sign_in_as(client, club, "Di")
    page = words(client, HOME)
    parts = ["Next night · Round 2", "4 Your position Di 3 −7", "Drive", "Ada Red 1 Bo Red 2 Cy Blue 3"]
    assert sorted(parts, key=lambda part: page.index(f"{part} ")) == parts


def test_home_asks_a_member_for_a_vote_that_others_have_cast(client, club):
    sign_in_as(client, club, "Di")
    rule = next(iter(OptionalRule))
    assert "have voted" not in words(client, HOME)
    votes.cast_vote(club.season, rule, club["Ada"], True, actor=None)
    assert "Others have voted on 1 optional rule," in words(client, HOME)
    votes.cast_vote(club.season, rule, club["Di"], False, actor=None)
    assert "have voted" not in words(client, HOME)


@pytest.mark.parametrize("path", [HOME, f"{HOME}-/club/", f"{HOME}-/manage/"])
def test_more_seasons_cost_a_page_no_more_queries(client, club, path):
    def queries():
        client.get(path)
        with CaptureQueriesContext(connection) as made:
            client.get(path)
        return len(made)

    client.force_login(club.member(Access.ORGANISER))
    club.run(1, "Ada Bo")
    with_one = queries()
    for slug in ("2027", "2028"):
        seasons.next_season(club.league, slug, actor=None)
    assert queries() == with_one


def test_a_rounds_page_goes_from_the_sheet_to_the_result_with_steps_for_organisers_alone(client, club):
    page = f"{SEASON}rounds/1/"
    assert "Grid Driver Driver Points" in words(client, page)
    assert "Enter the result" not in words(client, page)
    client.force_login(club.member(Access.ORGANISER))
    assert "Enter the result" in words(client, page)
    assert f"{page}online/" in source(client, page)
    club.run(1, "Ada Bo")
    assert "Correct it" in words(client, page)
    assert "1 Ada Red 10" in words(client, page)
    assert "Driver Points" not in words(client, page)
    assert words(client, f"{page}night/") == words(client, page)
