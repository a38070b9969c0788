import pytest

from league.selectors.what_if import what_if
from league.services import entries, roster, seasons
from league.services.accidents import record_accident
from rules.championship.terms import Role, Session
from tests.races.title.conftest import TITLE


def imagine(club, names, pole=""):
    return what_if(club.season, [club[name].pk for name in names.split()], [club[name].pk for name in pole.split()])


def points(found):
    lines = found.after.drivers.contenders + found.after.teams.contenders
    return {each.name: each.points for each in lines if each.points}


def test_it_gives_the_table_that_the_result_would_and_saves_nothing(close_fight):
    close_fight.set(multipliers="3:1.5", best_results=2)
    revision = close_fight.league.revision
    found = imagine(close_fight, "Cy Hal Ada")
    assert close_fight.league.changes.first().revision == revision
    close_fight.run(3, "Cy Hal Ada")
    assert points(found) == close_fight.points()


def test_those_not_tapped_count_as_starters(club):
    club.set(points_by_starters="2:3,1; 8:20,10", pole_points=1)
    assert points(imagine(club, "Ada", pole="Cy")) == {"Ada": 20, "Red": 20, "Cy": 1, "Blue": 1}


def test_a_reserve_takes_a_car_while_the_team_has_one(club):
    entries.enter(
        club.season, roster.add_driver(club.league, "Zed", actor=None), club["Red"], actor=None, role=Role.ALTERNATE
    )
    found = imagine(club, "Zed Ada Bo Cy")
    assert points(found) == {"Zed": 10, "Ada": 6, "Cy": 4, "Red": 16, "Blue": 4}
    assert [pick.car.driver.name for pick in found.tables[0] if not pick.has_car] == ["Bo"]


def test_a_driver_who_may_not_start_is_left_out(club, client):
    record_accident(club.race(1), club["Ada"], Session.QUALIFYING, (1, 20), actor=None)
    assert points(imagine(club, "Ada Cy")) == {"Cy": 10, "Blue": 10}
    assert "was left out" in client.get(f"{TITLE}what-if/?order={club['Ada'].pk}").text


def test_each_table_has_its_own_winner(close_fight):
    close_fight.set(table_size=4)
    found = imagine(close_fight, "Cy Hal Ada")
    assert [{pick.car.driver.name: pick.place for pick in table if pick.place} for table in found.tables] == [
        {"Cy": 1, "Ada": 2},
        {"Hal": 1},
    ]


def test_a_table_already_run_keeps_its_result(club):
    club.race(1, table=2)
    club.run(1, "Ada Cy")
    assert points(imagine(club, "Ada Ed")) == {"Ada": 10, "Cy": 6, "Ed": 10, "Red": 10, "Blue": 6, "Green": 10}


def test_without_a_script_a_tap_adds_a_driver_and_a_second_takes_one_back(club, client):
    ada, bo = club["Ada"].pk, club["Bo"].pk
    assert client.get(f"{TITLE}what-if/?order={ada}&tap={bo}").context["what_if"].order == [ada, bo]
    assert client.get(f"{TITLE}what-if/?order={ada}-{bo}&tap={ada}").context["what_if"].order == [bo]


@pytest.mark.parametrize("order", ["x", "--", "²", "9" * 5000, "0-99999", "%00"])
def test_a_garbled_address_places_nobody(club, client, order):
    assert client.get(f"{TITLE}what-if/?order={order}&pole={order}").context["what_if"].order == []


def test_there_is_nothing_to_imagine_in_a_closed_season(close_fight, client):
    seasons.close_season(close_fight.season, actor=None)
    assert "No round is left" in client.get(f"{TITLE}what-if/").text
