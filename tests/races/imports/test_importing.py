import csv
import unicodedata
from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from league.models import Change, Driver, League, Result
from league.services.entries import transfer
from league.services.undo import undo
from rules.championship.terms import Status
from rules.messages import Listed
from tests.races.imports.files import SAMPLE_NAMES, sample, xlsx
from tests.races.imports.sheets import said
from tests.support.messages import says

HEADER = "round,driver,team,position\n"
LIKELY_CELLS = {
    "round": ["1", "2", "17"],
    "table": ["", "2"],
    "driver": ["Ada", "Bo", "ADA", "Cy", "\u200e"],
    "team": ["Red", "Blue", ""],
    "position": ["1", "2", "DNF", "3 DSQ", "DNS"],
    "stands in for": ["", "Ada", "Zed"],
    "place penalty": ["", "1"],
}


def expected(name):
    return {who: int(points) for who, points in list(csv.reader(sample(name).decode().splitlines()))[1:]}


def effects(report):
    return {each.number: each.effect for each in report.rounds}


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_each_sample_gives_the_expected_points_and_a_second_import_changes_nothing(importer, name):
    assert importer(sample(name)).changed
    assert importer.drivers() == expected("expected-drivers.csv")
    assert importer.teams() == expected("expected-teams.csv")
    history = Change.objects.count()
    assert not importer(sample(name)).changed
    assert Change.objects.count() == history


def test_a_wrong_total_is_reported_by_its_row_and_ours_stands(importer):
    (warning,) = importer(sample("wide-points-one-wrong-total.csv")).warnings
    assert (warning.line, warning.column, warning.value) == (4, "Total", "18")
    assert says(warning.message, "import.total_differs", name="Jürgen Weiß", ours=17)


def test_a_teams_total_and_a_races_points_are_checked_too(importer):
    (warning,) = importer("Driver,Team,R1,Pts\nAda,Red,1,10\nBo,Red,2,6\n\nTeam,,,Pts\nRed,,,15").warnings
    assert (warning.line, warning.value) == (6, "15")
    (warning,) = importer("round,driver,team,place,pts\n2,Ada,Red,1,9\n2,Bo,Red,2,6").warnings
    assert (warning.line, warning.column, warning.value) == (2, "pts", "9")


def test_a_file_replaces_the_rounds_it_holds_and_leaves_the_others(importer):
    importer(f"{HEADER}1,Ada,Red,1\n2,Ada,Red,1\n2,Bo,Red,2")
    report = importer(f"{HEADER}2,Bo,Red,1\n3,Bo,Red,1", overwrite=True)
    assert effects(report) == {2: "replaced", 3: "added"}
    assert importer.drivers() == {"Bo": 20, "Ada": 10}


def test_a_refusal_lists_every_bad_row_and_writes_nothing(importer):
    rows = [
        "1,Ada,Red,1",
        "1,Bo,Red,1",
        "1,Cy,Red,3",
        "1,Ed,Red,4",
        "2,Di,Blue,-4",
        "17,Ada,Red,1",
        f"2,{'E' * 101},Blue,1",
    ]
    report = importer.refused(HEADER + "\n".join(rows))
    assert [(each.line, each.column, each.value[:3]) for each in report.problems] == [
        (2, "position", "1"),
        (3, "position", "1"),
        (5, "team", "Red"),
        (6, "position", "-4"),
        (8, "driver", "EEE"),
    ]
    assert says(report.problems[0].message, "import.shared_place", drivers=Listed(["Ada", "Bo"]))
    assert "--set max_races=17" in [each.flag for each in report.questions]
    assert not League.objects.exists()


def test_a_dry_run_shows_how_the_table_would_change_and_writes_nothing(importer):
    importer(f"{HEADER}1,Ada,Red,1\n1,Bo,Blue,2")
    report = importer(f"{HEADER}2,Bo,Blue,1\n2,Cy,Gold,2", dry_run=True)
    moves = [(each.name, each.points_before, each.points) for each in report.drivers]
    assert moves == [("Bo", "6", "16"), ("Ada", "10", "10"), ("Cy", "", "6")]
    assert (report.new_drivers, report.new_teams, report.revision) == (["Cy"], ["Gold"], None)
    assert importer.drivers() == {"Ada": 10, "Bo": 6}


def test_an_import_is_undone_as_one_step(club, importer):
    club.run(1, "Ada Bo")
    before = importer.drivers(), importer.teams(), club.season.rules
    importer(
        f"{HEADER}1,Bo,Red,1\n5,Zed,Pink,boom", settings={"points": "9,6"}, statuses={"boom": "retired"}, overwrite=True
    )
    undo(club.last_change, actor=None)
    assert (importer.drivers(), importer.teams(), importer.season().rules) == before
    assert club["Zed"] is None
    assert importer.refused(f"{HEADER}5,Bo,Red,boom").questions


def test_names_match_whatever_their_case_spacing_or_unicode_form(importer):
    importer(f"{HEADER}1,Zoé O'Neill,Écurie Bleue,1")
    importer(unicodedata.normalize("NFD", f"{HEADER}2,  ZOÉ\u00a0 o’neill,écurie  bleue,1"))
    assert (importer.drivers(), importer.teams()) == ({"Zoé O'Neill": 20}, {"Écurie Bleue": 20})


def test_a_skipped_place_is_a_warning(importer):
    assert says(said(importer(f"{HEADER}1,Ada,Red,1\n1,Bo,Red,3").warnings), "import.skipped_places", count=1)
    assert importer.drivers() == {"Ada": 10, "Bo": 4}


def test_those_behind_a_disqualified_place_move_up(importer):
    importer("driver,place,status\nAda,1,DSQ\nBo,2,")
    assert importer.drivers() == {"Bo": 10, "Ada": 0}


def test_half_points_with_a_decimal_comma_are_exact(importer):
    report = importer("Driver;Spa;Total\nAda;4,5;4,5\nBo;3;3", settings={"points": "9,6", "multipliers": "1:0.5"})
    assert (importer.drivers(), report.warnings) == ({"Ada": Fraction(9, 2), "Bo": 3}, [])


def test_no_points_is_a_start_and_a_blank_is_an_absence(importer):
    importer("Driver,Team,Spa,Monza\nAda,Red,10,10\nEve,Blue,,\nBo,Red,0,")
    assert list(importer.drivers()) == ["Ada", "Bo", "Eve"]
    assert Result.objects.get(driver__name="Bo").status == Status.UNPLACED


def test_a_team_merged_beside_its_drivers_is_both_drivers_team(importer):
    importer(xlsx(merge="B2:B3", Season=[["Driver", "Team", "Spa"], ["Ada", "Red", 1], ["Bo", "", 2]]))
    assert importer.teams() == {"Red": 16}


def test_a_transfer_in_the_file_leaves_the_old_team_its_points(importer):
    importer("Driver,Team,Spa,Monza,Total\nAda,Red,1st,,10\nAda,Blue,,2nd,6\nBo,Red,,1st,10")
    assert (importer.drivers()["Ada"], importer.teams()) == (16, {"Red": 20, "Blue": 6})
    assert importer.season().entries.get(driver__name="Ada").team.name == "Blue"


def test_correcting_an_early_round_keeps_a_later_transfer(club, importer):
    club.run(1, "Ada Bo")
    club.run(2, "Ada Bo")
    transfer(club.season, club["Ada"], None, actor=None)
    importer("Bo\nAda", round=1, overwrite=True)
    assert club.season.entries.get(driver=club["Ada"]).team is None
    assert importer.teams()["Red"] == 32


def test_tables_are_races_of_their_own_and_drivers_may_change_table(importer):
    importer("round,table,driver,place\n1,1,Ada,1\n1,1,Bo,2\n1,2,Cy,1\n1,3,Di,1")
    report = importer("round,table,driver,place\n1,1,Cy,1\n1,2,Ada,1\n1,2,Bo,2", overwrite=True)
    assert importer.drivers() == {"Ada": 10, "Cy": 10, "Bo": 6, "Di": 0}
    assert (len(report.changes), importer.season().rounds.get().races.count()) == (4, 2)


def test_a_stand_in_races_for_the_absent_drivers_team(club, importer):
    importer("driver,place,stands in for\nSub,1,Ada")
    assert club.points() == {"Sub": 10, "Red": 10}


def test_a_player_column_gives_new_drivers_their_player(importer):
    importer("Player,Driver,R1\nKim,Ada,1\nkim,Bo,2")
    assert len({driver.player for driver in Driver.objects.all()} - {None}) == 1


def test_the_number_of_queries_does_not_grow_with_the_field(importer):
    def queries(cars):
        rows = "".join(f"1,Driver {car},Team {car},{car}\n" for car in range(1, cars + 1))
        with CaptureQueriesContext(connection) as captured:
            importer(HEADER + rows, league=f"of-{cars}")
        return len(captured)

    assert queries(30) == queries(3)


@pytest.mark.slow
@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(*map(st.sampled_from, LIKELY_CELLS.values())), min_size=1, max_size=4))
def test_any_likely_rows_are_all_recorded_or_refused(importer, rows):
    report = importer("\n".join(map(",".join, (LIKELY_CELLS, *rows))), dry_run=True)
    assert report.blocked or sum(each.cars for each in report.rounds) == len(rows)
    assert not Result.objects.exists()


def test_correcting_places_does_not_take_back_a_later_transfer(importer):
    importer("round,driver,team,place\n1,Ada,Red,1\n1,Cy,Blue,2")
    season = importer.season()
    transfer(season, season.league.drivers.get(name="Ada"), season.league.teams.get(name="Blue"), actor=None)
    importer("round,driver,team,place\n1,Ada,Red,2\n1,Cy,Blue,1")
    assert season.entries.get(driver__name="Ada").team.name == "Blue"
