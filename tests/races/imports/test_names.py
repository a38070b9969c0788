import pytest

from league.models import Round
from league.services.roster import add_alias, add_driver
from tests.races.imports.sheets import said
from tests.support.messages import says

TWO_SAMS = "driver,{},place\nSam,{},1\nSam,{},2"


def test_an_alias_scores_for_its_driver_who_keeps_her_name(club, importer):
    add_alias(add_driver(club.league, "Zoé", actor=None), "zoe77", actor=None)
    assert importer("ZOE77\nAda").new_drivers == []
    assert club.points()["Zoé"] == 10


@pytest.mark.parametrize("name", ["Zoe Lefevre", "Zoé Lefèbvre", "Lefèvre Zoé", "Z. Lefèvre", "Zoé", "Zoé L."])
def test_a_near_match_stops_the_import_until_it_is_settled(importer, name):
    importer("Zoé Lefèvre\nBo")
    (match,) = importer.refused(f"{name}\nBo", overwrite=True).near_matches
    assert (match.name, tuple(match.candidates)) == (name, ("Zoé Lefèvre",))
    importer(f"{name}\nBo", drivers={name: name})
    assert importer.drivers() == {"Bo": 12, "Zoé Lefèvre": 10, name: 10}


@pytest.mark.parametrize("pair", [("Ana Lima", "Rui Lima"), ("Driver 1", "Driver 2"), ("Bo", "Jo")])
def test_plainly_different_names_are_no_near_match(importer, pair):
    assert importer("round,driver,place\n1,{},1\n2,{},1".format(*pair)).near_matches == []


def test_two_in_one_race_are_no_near_match(importer):
    assert importer("Maria\nMario").near_matches == []


@pytest.mark.parametrize("slip", ["Blue.", "Bleu", "Blues"])
def test_a_team_mistyped_for_one_of_its_two_cars_is_a_question(importer, slip):
    sheet = f"Pos,Driver,Team\n1,Ana,Red\n2,Bo,Red\n3,Cy,Blue\n4,Di,{slip}"
    assert [each.key for each in importer.refused(sheet).questions] == [f"teams:{slip}"]


@pytest.mark.parametrize("teams", ["AABB", "ABCD", "AAB"])
def test_teams_that_together_have_more_cars_than_any_other_are_no_near_match(importer, teams):
    cars = (f"{at + 1},{('Ana', 'Bo', 'Cy', 'Di')[at]},Team {team}" for at, team in enumerate(teams))
    assert importer("\n".join(["Pos,Driver,Team", *cars])).near_matches == []


def test_a_race_whose_name_an_earlier_import_cut_short_gets_its_whole_name(importer):
    sheet = "Driver,Harbour,{},Mill\nAna,1,2,3\nBo,2,3,1\nCy,3,1,2"
    importer(sheet.format("Park"))
    importer(sheet.format("Park Place"))
    assert list(Round.objects.order_by("number").values_list("name", flat=True)) == ["Harbour", "Park Place", "Mill"]


def test_a_confirmed_match_is_remembered_as_an_alias(club, importer):
    importer("driver,team,place\nada77,Rouge,1", drivers={"ada77": "Ada"}, teams={"Rouge": "Red"})
    importer("driver,team,place\nBo,Rouge,1\nada77,Rouge,2")
    assert club.points() == {"Ada": 16, "Bo": 10, "Red": 26}


@pytest.mark.parametrize(
    ("cells", "names"),
    [(("team", "Red", "Blue"), ("Sam (Red)", "Sam (Blue)")), (("no", "5", "27"), ("Sam (#5)", "Sam (#27)"))],
)
def test_two_sams_are_told_apart_by_team_or_number(importer, cells, names):
    assert says(said(importer(TWO_SAMS.format(*cells)).warnings), "import.namesakes")
    assert importer.drivers() == dict(zip(names, (10, 6), strict=True))
    assert not importer(TWO_SAMS.format(*cells)).changed


def test_a_sam_once_told_apart_stays_so(importer):
    importer(TWO_SAMS.format("team", "Red", "Blue"))
    importer("driver,team,place\nSam,Blue,1")
    assert importer.drivers() == {"Sam (Blue)": 16, "Sam (Red)": 10}


def test_the_sam_already_in_the_season_keeps_name_and_points(importer):
    importer("driver,team,place\nSam,Blue,1")
    importer(TWO_SAMS.format("team", "Red", "Blue"))
    assert importer.drivers() == {"Sam": 16, "Sam (Red)": 10}


def test_two_sams_with_nothing_to_tell_them_apart_are_asked_about(importer):
    (question,) = importer.refused("Sam\nSam").questions
    assert question.flag == "--driver 'line 2=NAME'"
    importer("Sam\nSam", drivers={"line 2": "Sam B"})
    assert importer.drivers() == {"Sam": 10, "Sam B": 6}


def test_a_finishing_order_may_name_the_leagues_teams(club, importer):
    importer("1. Ada (Red)\n2. Zed - Blue")
    assert club.points() == {"Ada": 10, "Zed": 6, "Red": 10, "Blue": 6}


def test_a_corrected_spelling_leaves_no_ghost_but_an_absentee_stays(importer):
    importer("round,driver,team,place\n1,Adda,Red,1\n1,Bo,Red,2\n1,Cy,Blue,3")
    importer("round,driver,team,place\n1,Ada,Red,1\n1,Bo,Red,2", overwrite=True)
    assert importer.drivers() == {"Ada": 10, "Bo": 6, "Cy": 0}


def test_two_spellings_in_one_file_stop_it(importer):
    sheet = "round,driver,team,place\n1,Zoé,Écurie,1\n1,Bo,Red,2\n2,Zoe,Ecurie,1\n2,Bo,Red,2"
    assert [each.key for each in importer.refused(sheet).questions] == ["drivers:Zoe", "teams:Ecurie"]
    importer(sheet, drivers={"Zoe": "Zoé"}, teams={"Ecurie": "Écurie"})
    assert (importer.drivers()["Zoé"], importer.teams()["Écurie"]) == (20, 20)


@pytest.mark.parametrize(
    ("sheet", "key"),
    [
        ("Driver,Team,R1\nAna,Blue,1\nBo,Red,2\nCy,Bleu,", "teams:Bleu"),
        ("Pos,Driver,Team,Stands in for,Own team\n1,Ana,Blue,,\n2,Bo,Red,Cy,Bleu", "teams:Bleu"),
        ("Round,Pos,Driver,Stands in for\n1,1,Maria,\n2,1,Bo,Marai", "drivers:Marai"),
    ],
)
def test_a_slip_in_a_name_that_has_no_result_is_a_question(importer, sheet, key):
    assert importer.asks(sheet).key == key
