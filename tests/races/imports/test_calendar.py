from league.models import Round
from league.services.calendar import set_round_state, update_round
from tests.races.imports.files import sample


def numbers(report):
    return [each.number for each in report.rounds]


def test_a_single_race_goes_to_the_next_unplayed_round_with_the_seasons_teams(club, importer):
    club.run(1, "Ada Bo")
    set_round_state(club.round(2), Round.State.CANCELLED, actor=None)
    assert numbers(importer("Cy\nAda")) == [3]
    assert club.points() == {"Ada": 16, "Cy": 10, "Bo": 6, "Red": 22, "Blue": 10}


def test_a_single_race_overwrites_only_the_round_asked_for(club, importer):
    club.run(1, "Ada Bo")
    assert importer("Bo\nAda", round=1).rounds[0].effect == "replaced"
    assert club.points() == {"Bo": 10, "Ada": 6, "Red": 16}


def test_a_single_race_named_as_a_played_round_does_not_overwrite_it(importer):
    importer("race,driver,place\nSpa,Ada,1")
    assert numbers(importer("race,driver,place\nSpa,Bo,1")) == [2]


def test_the_same_single_race_twice_is_one_race_unless_given_a_round(importer):
    importer("Ada\nBo")
    again = importer("Ada\nBo")
    assert not again.changed
    assert "--round 2" in again.warnings[0].message
    importer("Ada\nBo", round=2)
    assert importer.drivers()["Ada"] == 20


def test_a_single_race_does_not_rename_the_calendars_round(club, importer):
    update_round(club.round(1), actor=None, name="Monaco")
    assert "Monaco" in importer("Race: Spa\nAda\nBo").warnings[-1].message
    assert club.round(1).name == "Monaco"


def test_a_round_that_contradicts_the_file_is_refused(importer):
    assert "says round 1" in importer.refused("round,driver,place\n1,Ada,1", round=2).problems[0].message
    assert "single race" in importer.refused("Driver,R1,R2\nAda,1,1", round=2).problems[0].message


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


def test_results_for_a_cancelled_round_are_refused_not_moved(club, importer):
    update_round(club.round(2), actor=None, name="Spa")
    set_round_state(club.round(2), Round.State.CANCELLED, actor=None)
    assert "cancelled" in importer.refused("Driver,Monaco,Spa\nAda,1,1").problems[0].message
