import pytest

from league.selectors.tables import tables
from races.imports.settings import gather
from tests.races.imports.sheets import said
from tests.support.messages import says

RACE = "round,driver,team,place\n1,Ada,Red,1\n1,Bo,Blue,2"


@pytest.mark.parametrize(
    ("settings", "ada", "red"),
    [
        ({"driver_adjustment": "ada:-3"}, 7, 10),
        ({"team_adjustment": "Red:-3:Illegal fuel"}, 10, 7),
        ({"adjustment": "Ada: +2"}, 12, 12),
        ({"preset": "top-ten"}, 12, 12),
        ({"points": "9,6", "multipliers": "1:2"}, 18, 18),
        ({"guest": "Ada"}, None, None),
    ],
)
def test_a_setting_takes_effect_once_however_often_it_is_given(importer, settings, ada, red):
    importer(RACE, settings=settings)
    assert not importer(RACE, settings=settings).changed
    assert not importer(RACE).changed
    assert (importer.drivers().get("Ada"), importer.teams().get("Red")) == (ada, red)


def test_an_adjustment_given_anew_replaces_the_old_and_zero_lifts_it(importer):
    for points, total in (("-3", 7), ("-1", 9), ("0", 10)):
        importer(RACE, settings={"driver_adjustment": f"Ada:{points}"})
        assert importer.drivers()["Ada"] == total


def test_an_unranked_driver_keeps_the_points(importer):
    importer(RACE, settings={"unranked": "Ada"})
    lines = [(line.driver.name, line.standing.rank, line.standing.points) for line in tables(importer.season()).drivers]
    assert lines == [("Bo", 1, 6), ("Ada", None, 10)]


def test_a_new_season_may_be_of_another_game(importer):
    importer(RACE, settings={"game": "cockpit-f1"})
    assert (importer.season().game, importer.season().rules.accidents) == ("cockpit-f1", False)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"max_race": "17"}, "setting.misspelt"),
        ({"points": "1,6"}, "rules.points_rise"),
        ({"unranked": "Nobody"}, "import.no_such_driver"),
        ({"team_adjustment": "Pink:-1"}, "import.no_such_team"),
        ({"adjustment": "Ada"}, "import.adjustment_form"),
        ({"game": "chess"}, "import.not_one_of"),
    ],
)
def test_a_bad_setting_refuses_the_import(importer, settings, message):
    assert says(said(importer.refused(RACE, settings=settings).problems), message)


def test_a_list_may_be_given_a_piece_at_a_time():
    pairs = [("team-adjustment", "Red:-1"), ("team_adjustment", "Blue:-2"), ("max_races", "5"), ("max_races", "6")]
    assert gather(pairs) == {"team_adjustment": "Red:-1; Blue:-2", "max_races": "6"}
