import pytest

from league.models import Access, Spend
from league.services import accidents, entries, grids, seasons
from league.services.seating import move_to_table, seat_round
from rules.championship.terms import Session
from tests.support.messages import says
from tests.support.night import Tab, fund, hand_to


@pytest.fixture
def player(club):
    user = club.member(Access.PLAYER)
    hand_to(club, user, "Ada")
    return user


def test_a_player_spends_their_own_point_at_their_own_table(club, player, worded):
    fund(club, "Ada", 30)
    club.set(table_size=2)
    seat_round(club.round(1), actor=None)
    move_to_table(club.race(1, 2), club["Ada"], actor=None)
    cars = club.sheet(1).table(2).starters
    grids.set_grid(club.race(1, 2), {car.driver: slot for slot, car in enumerate(cars, 1)}, actor=None)
    tab = Tab(player, club.round(1), "my-race").post("spend", driver=club["Ada"].pk, number=1)
    assert Spend.objects.get().race.table == 2
    tab.post("spend", driver=club["Ada"].pk, number=2)
    assert says(worded, "spend.unfunded")


def test_a_player_cannot_spend_once_the_race_has_its_result(club, player, worded):
    fund(club, "Ada", 30)
    tab = Tab(player, club.round(1), "my-race")
    club.run(1, "Ada Bo")
    tab.post("spend", driver=club["Ada"].pk, number=1)
    assert says(worded, "race.finished")
    assert not Spend.objects.exists()


@pytest.mark.parametrize("action", ["spend", "take-back"])
def test_a_player_cannot_act_for_another_driver(club, player, action):
    fund(club, "Bo", 30)
    before = club.last_change
    assert Tab(player, club.round(1), "my-race").post(action, driver=club["Bo"].pk, number=1).status == 403
    assert club.last_change == before


def test_a_player_names_their_own_new_driver_and_nobody_elses(club, player, client):
    race = club.run(1, "Cy Di", "Ada Bo")
    for name in ("Ada", "Bo"):
        accidents.record_accident(race, club[name], Session.RACE, (1, 1), actor=None)
    club.next_season("2027")
    own, other = (f"/leagues/club/2027/new-driver/{club[name].pk}/" for name in ("Ada", "Bo"))
    tab = Tab(player, club.round(1), "my-race")
    assert (own in tab, other in tab) == (True, False)
    client.force_login(player)
    assert client.post(other, {"name": "Ivy"}).status_code == 403
    assert client.post(own, {"name": "Cy"}).status_code == 422
    client.post(own, {"name": "Ivy"})
    assert club.car("Ivy", 1).team == club["Red"]
    assert "Ivy" in tab.reload()


def test_a_driver_who_has_been_succeeded_leaves_the_players_page(club, player):
    accidents.record_accident(club.race(1), club["Ada"], Session.RACE, (1, 2), actor=None)
    tab = Tab(player, club.round(2), "my-race")
    assert "<h2>Ada</h2>" in tab
    entries.name_successor(club.season, club["Ada"], "Ivy", actor=None)
    assert "<h2>Ivy</h2>" in tab.reload()
    assert "<h2>Ada</h2>" not in tab


def test_a_closed_season_says_so_before_anyone_taps(club, player, official):
    club.run(1, "Ada Bo")
    assert "are you coming?" in (tab := Tab(player, club.round(2), "my-race"))
    seasons.close_season(club.season, actor=None)
    assert "are you coming?" not in tab.reload()
    assert "The season is closed" in tab
    assert "The season is closed" in Tab(official, club.race(2), "race-result")
