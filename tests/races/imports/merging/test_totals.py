import pytest

from league.services import results
from league.services.adjustments import adjust
from tests.races.imports.sheets import said
from tests.support.messages import says

RACE_POINTS = "round,driver,place,points\n1,Ada,1,25\n1,Bo,2,18\n1,Cy,3,15\n2,Bo,1,25\n2,Cy,2,18\n2,Ada,3,15"
TOTALS = "Driver,R1,R2,R3,Total\nAda,1,1,2,{}\nBo,2,3,1,{}\nCy,3,2,4,{}\nDi,4,4,3,{}"


@pytest.mark.parametrize(
    ("sheet", "setting", "ada"),
    [
        (RACE_POINTS, "points=25,18,15", 40),
        (TOTALS.format(19, 14, 9, 6), "points=7,5,2,2", 19),
        (TOTALS.format(68, 58, 45, 39), "points=25,18,15,12,10,8,6,4,2,1", 68),
        ("round,driver,place,points\n1,Ada,1,10\n1,Bo,2,6\n2,Bo,1,20\n2,Ada,2,12", "multipliers=2:2", 22),
    ],
)
def test_points_that_mostly_differ_stop_the_import_and_the_files_table_is_offered(importer, sheet, setting, ada):
    question = importer.asks(sheet, overwrite=True)
    assert (question.options[0][0], f"--set {setting}" in question.flag) == (setting, True)
    assert importer(sheet, answers={"points": setting}).warnings == []
    assert importer.drivers()["Ada"] == ada
    assert importer(sheet, league="other", settings=dict([setting.split("=")])).warnings == []


def test_totals_that_no_table_explains_are_asked_about_too(importer):
    assert [value for value, _ in importer.asks(TOTALS.format(3, 50, 7, 31), cells="places").options] == ["pitwall"]


def test_our_table_once_kept_is_not_asked_about_again(importer):
    importer(RACE_POINTS, answers={"points": "pitwall"})
    (warning,) = importer(RACE_POINTS + "\n3,Ada,1,25\n3,Bo,2,18\n3,Cy,3,15").warnings
    assert (says(warning.message, "import.ours_stand"), importer.drivers()["Ada"]) == (True, 24)


def test_one_wrong_total_is_a_warning(importer):
    assert says(said(importer(TOTALS.format(26, 20, 13, 11)).warnings), "import.total_differs", name="Di", ours=10)


def test_totals_that_lack_only_pitwalls_corrections_are_not_wrong(club, importer):
    importer(TOTALS.format(26, 20, 13, 10))
    results.penalise(club.race(1), club["Ada"], actor=None, places=3, reason="Blocking")
    adjust(club.season, -1, "Late", actor=None, driver=club["Bo"])
    club.run(4, "Di Cy Bo Ada")
    assert importer(TOTALS.format(26, 20, 13, 10)).warnings == []
