import datetime

import pytest

from league.models import Round
from league.services.calendar import set_round_state, update_round
from tests.races.imports.files import sample
from tests.races.imports.sheets import long, said, wide
from tests.support.messages import says

SIX = "Ada Bo Cy Di Ed Flo"


def numbers(report):
    return [each.number for each in report.rounds]


def race(order, name="", date=""):
    return "\n".join([*[f"Race: {name}"] * bool(name), *[f"Date: {date}"] * bool(date), *order.split()])


def options(question):
    return [value for value, _ in question.options]


def test_a_single_race_goes_to_the_next_unplayed_round_with_the_seasons_teams(club, importer):
    club.run(1, "Ada Bo")
    set_round_state(club.round(2), Round.State.CANCELLED, actor=None)
    assert numbers(importer("Cy\nAda")) == [3]
    assert club.points() == {"Ada": 16, "Cy": 10, "Bo": 6, "Red": 22, "Blue": 10}


def test_a_single_race_corrects_the_round_asked_for(importer):
    importer("Ada\nBo")
    assert importer("Bo\nAda", round=1).rounds[0].effect == "replaced"
    assert importer.drivers() == {"Bo": 10, "Ada": 6}


@pytest.mark.parametrize(
    ("name", "date", "order", "number"),
    [
        ("Harbour", "2026-03-13", "Ada Cy Bo", 1),
        ("harbour", "", "Ada Cy Bo", 1),
        ("", "2026-03-13", "Ada Cy Bo", 1),
        ("", "13 Mar", "Ada Cy Bo", 1),
        ("Harbor", "2026-03-13", "Cy Bo Ada", 1),
        ("Harbour GP", "", "Ada Bo Cy", 1),
        ("Old Port", "2026-03-13", "Ada Bo Cy", 1),
        ("Quarry", "2026-04-10", "Ada Bo Cy", 2),
        ("Harbour", "2026-09-11", "Cy Ada Bo", 2),
        ("Harbour 2", "", "Cy Ada Bo", 2),
    ],
)
def test_a_corrected_race_is_never_a_second_race_nor_a_new_one_a_correction(importer, name, date, order, number):
    importer(race("Ada Bo Cy", "Harbour", "2026-03-13"))
    assert numbers(importer(race(order, name, date))) == [number]


@pytest.mark.parametrize(
    ("name", "date", "order"),
    [
        ("Quarry", "2026-03-13", "Cy Ada Bo"),
        ("Harbour", "2026-03-20", "Ada Bo Cy"),
        ("Harbour sprint", "", "Cy Ada Bo"),
    ],
)
def test_a_race_that_may_be_either_is_asked_about(importer, name, date, order):
    importer(race("Ada Bo Cy", "Harbour", "2026-03-13"))
    assert options(importer.asks(race(order, name, date), overwrite=True)) == ["1", "2"]
    assert numbers(importer(race(order, name, date), answers={"race-1": "2"})) == [2]
    assert not importer(race(order, name, date)).changed


def test_the_same_order_is_the_race_just_sent_unless_given_a_round(importer):
    importer("Ada\nBo")
    again = importer("Ada\nBo")
    assert (again.changed, says(said(again.warnings), "import.same_result", number=1)) == (False, True)
    importer("Ada\nBo", round=2)
    assert importer.drivers()["Ada"] == 20


def test_the_order_of_an_earlier_race_or_nearly_that_of_the_last_is_asked_about(importer):
    importer(long("Ada Bo", SIX))
    assert options(importer.asks(race("Ada Bo"))) == ["1", "3"]
    assert options(importer.asks(race("Bo Ada Cy Di Ed Flo"))) == ["2", "3"]


def test_a_race_finds_its_near_name_on_the_calendar_which_keeps_its_own(club, importer):
    update_round(club.round(3), actor=None, name="Monaco Grand Prix")
    report = importer(race("Ada Bo", "Monaco"))
    assert (numbers(report), club.round(3).name, report.behind) == ([3], "Monaco Grand Prix", [])


def test_a_single_race_does_not_rename_the_calendars_round(club, importer):
    update_round(club.round(1), actor=None, name="Monaco")
    assert importer(race("Ada Bo", "Spa")).behind[0].after == "Spa"
    assert club.round(1).name == "Monaco"
    assert numbers(importer(race("Bo Ada", "Spa"))) == [1]


def test_a_circuit_that_is_visited_twice_is_asked_about_alone_and_taken_in_turn_in_a_sheet(club, importer):
    for number in (1, 3):
        update_round(club.round(number), actor=None, circuit="Spa")
    assert numbers(importer(race("Ada Bo", "Spa"))) == [1]
    assert options(importer.asks(race("Bo Ada", "Spa")))[:2] == ["1", "3"]
    report = importer(wide("Bo Ada", "Cy Bo", "Cy Ada", headers=["Spa", "Monza", "Spa"]))
    assert [each.effect for each in report.rounds] == ["replaced", "added", "added"]


def test_a_round_that_contradicts_the_file_is_refused(importer):
    assert says(said(importer.refused(long("Ada"), round=2).problems), "import.other_round")
    assert says(said(importer.refused(wide("Ada Bo", "Ada Bo"), round=2).problems), "import.not_one_race")


def test_races_with_no_numbers_find_their_rounds_by_name_and_the_rest_follow(importer):
    importer("Driver,Monaco,Spa\nAda,1,1\nBo,2,2")
    report = importer("Driver,SPA,Monza,Suzuka\nAda,2,1,\nBo,1,2,")
    assert [(each.number, each.title, each.effect) for each in report.rounds] == [
        (2, "Spa", "replaced"),
        (3, "Monza", "added"),
    ]


def test_a_race_renamed_in_the_file_is_not_counted_twice(importer):
    importer(sample("long-no-round-status-column.txt"))
    report = importer(sample("long-no-round-status-column.txt").decode("utf-16").replace("Spa", "Belgium"))
    assert [each.title for each in report.rounds] == ["Monaco", "Monza", "Belgium", "Suzuka"]


def test_a_race_renamed_and_corrected_is_known_by_its_neighbours_or_asked_about(importer):
    importer(wide("Ada Bo Cy Di", "Bo Cy Di Ada", "Cy Di Ada Bo", headers=["Harbour", "Quarry", "Dunes"]))
    headers = ["Harbour", "Valley", "Dunes"]
    assert importer.asks(wide("Ada Bo Cy Di", "Di Ada Bo Cy", "Cy Di Ada Bo", headers=headers)).key == "answers:race-2"
    assert numbers(importer(wide("Ada Bo Cy Di", "Bo Cy Ada Di", "Cy Di Ada Bo", headers=headers))) == [1, 2, 3]


def test_typed_rounds_with_no_names_are_known_by_their_results_or_asked_about(club, importer):
    club.run(1, "Ada Bo Cy")
    club.run(2, "Cy Bo Ada")
    headers = ["Harbour", "Quarry", "Dunes"]
    assert importer.asks(wide("Bo Ada Cy", "Bo Cy Ada", "Cy Ada Bo", headers=headers)).key == "answers:race-1"
    report = importer(wide("Ada Bo Cy", "Cy Bo Ada", "Ada Bo Cy", headers=headers))
    assert [each.effect for each in report.rounds] == ["unchanged", "unchanged", "added"]


def test_a_forgotten_race_put_between_two_others_takes_no_ones_round(importer):
    importer(wide("Ada Bo", "Bo Ada", headers=["Harbour", "Dunes"]))
    report = importer(wide("Ada Bo", "Cy Ada", "Bo Ada", headers=["Harbour", "Quarry", "Dunes"]))
    assert [each.title for each in report.rounds] == ["Harbour", "Dunes", "Quarry"]


def test_a_sheet_that_counts_past_a_cancelled_round_is_asked_about_once(club, importer):
    importer(wide("Ada Bo"))
    set_round_state(club.round(2), Round.State.CANCELLED, actor=None)
    assert options(importer.asks(wide("Ada Bo", "Cy Di"))) == ["2", "3"]
    importer(wide("Ada Bo", "Cy Di"), answers={"race-2": "3"})
    assert numbers(importer(wide("Ada Bo", "Cy Di", "Di Bo"))) == [1, 3, 4]
    assert numbers(importer(wide("Ada Bo", "Ed Cy Di", "Di Bo"))) == [1, 3, 4]


def test_a_number_that_the_name_and_date_contradict_is_asked_about(importer):
    sheet = "round,race,date,driver,position\n1,{},{},{},1\n1,{},{},{},2"
    importer(sheet.format("Harbour", "2026-03-13", "Ada", "Harbour", "2026-03-13", "Bo"))
    assert (
        importer.asks(sheet.format("Quarry", "2025-04-10", "Bo", "Quarry", "2025-04-10", "Ada")).key == "answers:race-1"
    )


def test_a_race_given_in_points_is_the_same_only_in_the_same_order(importer):
    importer("driver,points\nAda,10\nBo,6")
    assert not importer("driver,points\nBo,6\nAda,10").changed
    assert numbers(importer("driver,points\nAda,6\nBo,10")) == [2]


def test_races_with_no_numbers_are_in_order_of_date(importer):
    report = importer("date,race,driver,place\n2026-03-01,Spa,Ada,1\n2026-01-01,Monaco,Ada,1")
    assert [each.title for each in report.rounds] == ["Monaco", "Spa"]


def test_a_round_made_for_a_result_is_no_planned_calendar(importer):
    importer("Ada\nBo")
    assert not importer.season().rounds.get().planned


def test_dated_races_still_to_come_become_the_calendar(importer):
    days = ["2026-01-09", "2026-01-23", "2026-02-06"]
    report = importer(wide("Ada Bo", "", "", headers=days))
    assert [each.effect for each in report.rounds] == ["added", "planned", "planned"]
    assert importer.season().calendar_complete
    assert numbers(importer(race("Bo Ada", date=days[2]))) == [3]
    assert importer.season().rounds.get(number=2).date == datetime.date(2026, 1, 23)


def test_a_race_that_a_paste_has_put_in_another_round_is_not_counted_twice(importer):
    importer(long("Ada Bo Cy"))
    importer("Cy\nBo\nAda", round=3)
    sheet = "Driver,R1,R2,Total\nAda,1,3,14\nBo,2,2,12\nCy,3,1,14"
    assert says(importer.asks(sheet).text, "import.counted_twice", other=3, number=2)
    importer(sheet, overwrite=True)
    assert importer.drivers() == {"Ada": 14, "Cy": 14, "Bo": 12}


def test_two_races_that_only_look_alike_are_asked_about_once(importer):
    importer(long(SIX))
    importer(long(SIX, first=2), answers={"twice-1": "pitwall"})
    assert not importer(long(SIX, first=2)).changed
    assert importer.drivers()["Ada"] == 20
