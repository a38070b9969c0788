import pytest

from league.models import Access, Driver
from league.selectors.votes import tallies
from league.services import leagues, roster, seasons
from rules.championship.terms import OptionalRule
from tests.support.accounts import browser_of
from tests.support.forms import error_beside, press

VOTES = "/leagues/club/2026/votes/"


@pytest.fixture
def ann(club):
    """She plays Ada and Bo."""
    user, player = club.member(Access.PLAYER), roster.add_player(club.league, "Ann", actor=None)
    leagues.link_player(club.league, user, player, actor=None)
    Driver.objects.filter(name__in=["Ada", "Bo"]).update(player=player)
    return browser_of(user)


def inertia(club):
    return tallies(club.season)[OptionalRule.VEHICLE_INERTIA]


def test_a_player_votes_for_each_of_their_drivers_and_can_change_their_mind(club, ann):
    for button in ("For Ada", "For Bo", "Against Bo"):
        press(ann.get(VOTES), button)
    assert inertia(club).votes == {club["Ada"].pk: True, club["Bo"].pk: False}


def test_nobody_votes_for_anothers_driver(club, ann, organiser):
    url = f"{VOTES}vehicle_inertia/drivers/{club['Cy'].pk}/"
    assert {each.post(url, {"vote": "yes"}).status_code for each in (ann, organiser)} == {403}


def test_a_show_of_hands_puts_a_rule_on_the_sheet(club, organiser):
    page = organiser.get(VOTES)
    assert "0 to 8" in error_beside(press(page, "Record it", {"vehicle_inertia-ayes": 9}), "vehicle_inertia-ayes")
    press(page, "Record it", {"vehicle_inertia-ayes": 4})
    assert not inertia(club).in_force
    press(page, "Record it", {"vehicle_inertia-ayes": 5})
    assert "Vehicle Inertia" in organiser.get("/leagues/club/2026/rounds/1/sheet/").text


def test_a_closed_season_takes_no_vote(club, ann):
    page = ann.get(VOTES)
    club.run(1, "Ada")
    seasons.close_season(club.season, actor=None)
    assert "2026 is closed" in press(page, "For Ada").text
    assert not inertia(club).votes
