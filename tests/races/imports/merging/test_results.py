"""Each row of the table in docs/import.md."""

from dataclasses import replace

import pytest

from league.errors import ConflictError
from league.models import Change, Result, Round
from league.services import accidents, calendar, results, roster, spends
from league.services.entries import set_opening, transfer
from league.services.merging import merge
from league.services.undo import undo
from races.models import RoundBaseline
from rules.championship.facts import Opening
from rules.championship.terms import Cause, PointKind, Session
from tests.races.imports.sheets import long, said, shown, wide
from tests.support.messages import refused, says


def details(club, number, name, **values):
    race = club.race(number)
    finishes = [replace(each, **values) if each.driver.name == name else each for each in results.finishes_of(race)]
    results.record_result(race, finishes, actor=None)


def test_what_the_file_is_silent_on_stays_while_it_corrects_the_same_race(club, importer):
    sheet = "Driver,R1\nAda,1\nBo,{}\nCy,{}\nDi,4\nEd,DNF"
    importer(sheet.format(2, 3))
    set_opening(club.season, club["Bo"], Opening(last_year=30), actor=None)
    spends.spend_point(club.race(1), club["Bo"], PointKind.DRIVER, actor=None)
    details(club, 1, "Bo", grid=1, laps=3)
    details(club, 1, "Ed", cause=Cause.BODYWORK)
    accidents.record_accident(club.race(1), club["Ed"], Session.RACE, (15, None), actor=None)
    results.penalise(club.race(1), club["Ada"], actor=None, places=3, reason="Blocking")
    report = importer(sheet.format(3, 2))
    assert shown(report.changes) == [("Cy", "3rd", "2nd"), ("Bo", "2nd", "3rd")]
    stored = {each.driver.name: each for each in Result.objects.all()}
    assert (stored["Ada"].places_dropped, stored["Bo"].grid, stored["Bo"].laps) == (3, 1, 3)
    assert (stored["Ed"].cause, club.race(1).spends.count(), club.race(1).accidents.count()) == ("bodywork", 1, 1)


def test_a_blank_takes_back_only_a_penalty_that_a_file_brought(club, importer):
    sheet = "round,driver,position,place_penalty,penalty_reason\n1,Ada,1,{}\n1,Bo,2,,\n1,Cy,3,,\n1,Di,4,,"
    importer(sheet.format("2,Blocking"))
    results.penalise(club.race(1), club["Bo"], actor=None, places=2, reason="Late")
    report = importer(sheet.format(","))
    assert dict(Result.objects.exclude(places_dropped=0).values_list("driver__name", "penalty_reason")) == {
        "Bo": "Late"
    }
    assert [each.who for each in report.behind] == ["Bo"]


@pytest.mark.parametrize(
    ("penalty", "caught_up", "points"),
    [
        ({"places": 2}, "Driver,R1\nBo,1\nCy,2\nAda,3\nDi,{}\nEd,{}", 4),
        ({"disqualified": True}, "Driver,R1\nAda,DSQ\nBo,1\nCy,2\nDi,{2}\nEd,{3}", 0),
        ({"disqualified": True}, "Driver,R1\nAda,DSQ\nBo,2\nCy,3\nDi,{}\nEd,{}", 0),
    ],
)
def test_a_sheet_that_catches_up_with_a_penalty_does_not_apply_it_twice(club, importer, penalty, caught_up, points):
    importer(wide("Ada Bo Cy Di Ed"))
    results.penalise(club.race(1), club["Ada"], actor=None, reason="Blocking", **penalty)
    report = importer(caught_up.format(4, 5, 3, 4), cells="places")
    assert (report.changed, report.behind) == (False, [])
    importer(caught_up.format(5, 4, 4, 3), cells="places")
    assert (importer.order(1), importer.drivers()["Ada"]) == ("Ada Bo Cy Ed Di", points)


def test_a_score_of_nothing_does_not_take_away_a_known_place(club, importer):
    club.set(points="10,6")
    club.run(1, "Ada Bo Cy", retired="Di")
    assert not importer("Driver,R1\nAda,10\nBo,6\nCy,0\nDi,0", cells="points").changed


def test_a_change_in_pitwall_only_stays_until_the_file_is_asked_for(club, importer):
    importer(wide("Ada Bo Cy"))
    club.run(1, "Bo Ada Cy")
    report = importer(wide("Ada Bo Cy", "Cy Bo Ada"), overwrite=True)
    assert (importer.order(1), shown(report.behind)) == ("Bo Ada Cy", [("Ada", "2nd", "1st"), ("Bo", "1st", "2nd")])
    importer(wide("Ada Bo Cy"), answers={"round-1": "replace"})
    assert importer.order(1) == "Ada Bo Cy"


def test_changes_to_different_cars_of_one_race_are_both_kept(club, importer):
    importer(wide("Ada Bo Cy Di"))
    club.run(1, "Bo Ada Cy Di")
    importer(wide("Ada Bo Di Cy"))
    assert importer.order(1) == "Bo Ada Di Cy"


@pytest.mark.parametrize(
    ("answer", "order"), [({"overwrite": True}, "Ada Cy Bo"), ({"answers": {"round-1": "pitwall"}}, "Bo Ada Cy")]
)
def test_a_change_in_both_is_asked_about_once(club, importer, answer, order):
    importer(wide("Ada Bo Cy"))
    club.run(1, "Bo Ada Cy")
    question = importer.asks(wide("Ada Cy Bo"))
    assert says(question.text, "import.conflict", number=1)
    assert ("Bo", "1st", "3rd") in shown(question.differences)
    importer(wide("Ada Cy Bo"), **answer)
    assert not importer(wide("Ada Cy Bo")).changed
    assert importer.order(1) == order


def test_a_typed_result_is_never_overwritten_unasked(club, importer):
    club.run(1, "Ada Bo")
    assert says(importer.asks("Bo\nAda", round=1).text, "import.conflict_with_typed")
    assert not importer(long("Ada Bo")).changed
    importer(long("Bo Ada"))  # now that the two have agreed, this is the file's change
    assert importer.order(1) == "Bo Ada"


def test_a_file_that_would_remove_results_asks_and_may_add_to_them_instead(importer):
    importer(long("Ada Bo Cy"))
    late = "round,driver,position\n1,Di,4"
    assert says(importer.asks(late).text, "import.would_remove")
    importer(late, answers={"round-1": "pitwall"})
    assert importer.order(1) == "Ada Bo Cy Di"


def test_a_deleted_row_is_one_question_and_not_one_for_each_round(importer):
    importer(wide(*["Ada Bo Cy", "Bo Cy Ada"] * 3))
    without_cy = wide(*["Ada Bo", "Bo Ada"] * 3)
    assert says(importer.asks(without_cy).text, "import.conflicts", count=6)
    assert len(importer.refused(without_cy, answers={"rounds": "each"}).questions) == 6
    importer(without_cy, answers={"rounds": "file", "round-2": "pitwall"})
    assert [importer.order(number) for number in (1, 2, 4)] == ["Ada Bo", "Bo Cy Ada", "Bo Ada"]


def test_a_former_name_is_asked_about_where_it_may_be_someone_elses(club, importer):
    importer(long("Ada Bo"))
    roster.rename(club["Ada"], "Countess", actor=None)
    assert importer.asks(long("Ada Bo"), season="2031").key == "drivers:Ada"
    assert importer.asks(long("Countess Bo", "Bo Ada")).key == "drivers:Ada"
    importer(long("Countess Bo", "Bo Ada"), drivers={"Ada": "Countess"})
    assert club.points()["Countess"] == 16


def test_an_emptied_column_is_asked_about_and_one_not_yet_filled_in_is_behind(club, importer):
    importer(wide("Ada Bo", "Bo Ada"))
    assert importer.asks(wide("Ada Bo", "")).key == "answers:round-2"
    club.run(3, "Cy Di")
    assert [each.who for each in importer(wide("Ada Bo", "Bo Ada", "")).behind] == ["Cy", "Di"]


def test_a_penalised_car_that_the_file_retires_is_asked_about(club, importer):
    importer(wide("Bo Cy Ada"))
    results.penalise(club.race(1), club["Ada"], actor=None, places=1, reason="Blocking")
    retired = "Driver,R1\nBo,1\nCy,2\nAda,DNF"
    assert importer.asks(retired).key == "answers:round-1"
    importer(retired, overwrite=True)
    assert Result.objects.get(driver__name="Ada").status == "retired"


def test_a_pole_mark_moves_with_the_file_but_not_over_a_typed_grid(club, importer):
    importer("Driver,R1\nAda,1P\nBo,2\nCy,3")
    importer("Driver,R1\nAda,1\nBo,2P\nCy,3")
    assert Result.objects.get(grid=1).driver.name == "Bo"
    details(club, 1, "Bo", grid=2)
    details(club, 1, "Ada", grid=1)
    assert importer.asks("Driver,R1\nAda,1\nBo,2\nCy,3P").key == "answers:round-1"
    importer("Driver,R1\nAda,1\nBo,2\nCy,3P", overwrite=True)
    assert Result.objects.get(grid=1).driver.name == "Cy"


def test_a_cancelled_a_cleared_and_a_removed_round_stay_so(club, importer):
    orders = ("Ada Bo", "Bo Cy", "Cy Di", "Di Ada")
    importer(wide(*orders[:3]))
    calendar.set_round_state(club.round(1), Round.State.CANCELLED, actor=None)
    for number in (2, 3):
        results.clear_result(club.race(number), actor=None)
    calendar.remove_round(club.round(3), actor=None)
    report = importer(wide(*orders))
    assert (club.points(), len(report.behind)) == ({"Di": 10, "Ada": 6, "Blue": 10, "Red": 6}, 4)


def test_a_single_race_sent_again_after_it_was_cleared_comes_back(club, importer):
    importer("Ada\nBo")
    results.clear_result(club.race(1), actor=None)
    importer("Ada\nBo")
    assert importer.order(1) == "Ada Bo"


def test_renamed_drivers_teams_and_rounds_keep_their_new_names(club, importer):
    sheet = "Driver,Team,Harbour,Quarry\nAda,Red,1,{}\nCy,Blue,2,{}"
    importer(sheet.format("", ""))
    for old, new in (("Ada", "Countess"), ("Countess", "Lady L"), ("Red", "Scarlet")):
        roster.rename(club[old], new, actor=None)
    calendar.update_round(club.round(1), actor=None, name="Season opener")
    report = importer(sheet.format(2, 1))
    assert club.points() == {"Lady L": 16, "Cy": 16, "Scarlet": 16, "Blue": 16}
    assert says(said(report.warnings), "import.renamed", old="Ada", new="Lady L")
    assert (club.round(1).name, report.new_drivers) == ("Season opener", [])


def test_a_former_name_that_races_beside_the_new_one_is_someone_else(club, importer):
    importer(long("Ada Bo"))
    roster.rename(club["Ada"], "Countess", actor=None)
    assert importer(long("Countess Ada", first=2)).new_drivers == ["Ada"]


def test_a_driver_merged_in_pitwall_is_no_change_in_the_file(club, importer):
    importer(wide("Nick Bo", "Ada Bo"))
    merge(club["Nick"], club["Ada"], actor=None)
    report = importer(wide("Nick Bo", "Ada Bo"))
    assert (report.changed, club.points()["Ada"]) == (False, 20)


def test_a_transfer_made_in_pitwall_holds_before_and_after_the_sheet_has_it(club, importer):
    sheet = "Driver,Team,R1,R2,R3\nAda,{},1,{},{}\nCy,Blue,2,{},{}"
    importer(sheet.format("Red", "", "", "", ""))
    transfer(club.season, club["Ada"], roster.add_team(club.league, "Pink", actor=None), actor=None)
    assert importer(sheet.format("Red", 1, "", 2, "")).behind
    importer(sheet.format("Pink", 1, 1, 2, 2))
    assert (club.points()["Red"], club.points()["Pink"]) == (10, 20)


def test_a_transfer_outlasts_a_race_that_the_driver_misses(club, importer):
    importer(long("Ada Bo"))
    transfer(club.season, club["Ada"], None, actor=None)
    importer(long("Ada Bo", "Bo Cy"))
    assert club.season.entries.get(driver=club["Ada"]).team is None


@pytest.mark.parametrize(
    ("choices", "name", "drivers"),
    [
        ({"answers": {"driver-Ain": "pitwall"}}, "Ian", 2),
        ({"drivers": {"Ain": "Ian"}}, "Ian", 2),
        ({"overwrite": True}, "Ain", 2),
        ({"answers": {"driver-Ain": "other"}}, "Ain", 3),
        ({"drivers": {"Ain": "Ain"}}, "Ain", 3),
    ],
)
def test_a_new_name_that_takes_over_a_drivers_results_is_asked_about(importer, choices, name, drivers):
    importer(wide("Ian Bo", "Bo Ian"))
    season = importer.season()
    race, ian = season.rounds.get(number=1).races.get(), season.league.drivers.get(name="Ian")
    results.penalise(race, ian, actor=None, disqualified=True, reason="Underweight")
    week = wide("Ain Bo", "Bo Ain", "Ain Bo")
    assert says(importer.asks(week).text, "import.takeover", old="Ian", new="Ain")
    importer(week, **choices)
    assert (importer.drivers(), season.league.drivers.count()) == ({"Bo": 26, name: 16}, drivers)
    assert not importer(week).changed


def test_a_driver_with_a_past_is_not_renamed_by_a_file(importer):
    importer(wide("Ian Bo"), season="2025")
    importer(wide("Ian Bo"))
    importer(wide("Ain Bo"), overwrite=True)
    assert (list(importer.drivers(season="2025")), list(importer.drivers())) == (["Ian", "Bo"], ["Ain", "Bo"])


def test_an_import_cannot_be_undone_from_under_a_later_one_that_holds_its_race(club, importer):
    importer(wide("Ada Bo"))
    importer(wide("Ada Bo", "Bo Cy"))
    fifth = club.last_change
    importer(wide("Ada Bo", "Bo Cy", "Cy Di"))
    sixth = club.last_change
    assert says(fifth.summary, "import.history_rounds", count=1)
    with refused("undo.touched_since", ConflictError, change=sixth.summary):
        undo(fifth, actor=None)
    undo(sixth, actor=None)
    undo(fifth, actor=None)
    assert [importer.order(number) for number in (1, 2, 3)] == ["Ada Bo", "", ""]


def test_an_import_of_one_race_is_undone_whatever_came_after_it(club, importer):
    importer("Ada\nBo")
    first = club.last_change
    importer("Cy\nDi")
    undo(first, actor=None)
    assert (importer.order(1), importer.order(2)) == ("", "Cy Di")


class TestALeagueImportedBeforeBaselinesWereKept:
    @pytest.fixture(autouse=True)
    def imported(self, club, importer):
        importer(wide("Ada Bo Cy Di"))
        RoundBaseline.objects.all().delete()

    def test_a_correction_is_taken_and_a_penalty_and_a_rename_stay(self, club, importer):
        results.penalise(club.race(1), club["Ada"], actor=None, places=1, reason="Blocking")
        roster.rename(club["Bo"], "Robert", actor=None)
        importer(wide("Ada Bo Di Cy"))
        assert (importer.order(1), club.points()["Robert"]) == ("Ada Robert Di Cy", 10)

    def test_a_result_typed_over_it_is_asked_about(self, club, importer):
        club.run(1, "Bo Ada Cy Di")
        assert importer.asks(wide("Ada Bo Cy Di")).key == "answers:round-1"

    def test_a_penalty_that_only_the_file_has_may_have_been_lifted_and_is_asked_about(self, importer):
        sheet = "round,driver,position,place_penalty\n1,Ada,1,2\n1,Bo,2,\n1,Cy,3,\n1,Di,4,"
        assert importer.asks(sheet).key == "answers:round-1"

    def test_the_same_file_changes_nothing_and_becomes_the_baseline(self, importer):
        assert not importer(wide("Ada Bo Cy Di")).changed
        assert says(Change.objects.first().summary, "import.history_unchanged")
        assert RoundBaseline.objects.count() == 1
