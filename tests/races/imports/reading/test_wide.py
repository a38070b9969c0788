from datetime import date
from fractions import Fraction

import pytest

from races.imports.reading.rows import Layout
from tests.races.imports.files import problems, questions, read, results, sample

TWO_RACES = [{"Ana": 1, "Bo": 2}, {"Ana": "DNF", "Bo": 1}]


def test_points_give_places_and_blank_is_not_zero():
    spa = results(sample("wide-points-one-wrong-total.csv"))[2]
    assert (spa["Nan Null"], spa["Pat O'Neill"], spa["Sören Möller"]) == (1, 6, "Ran")
    assert "Iñaki Muñoz" not in spa


@pytest.mark.parametrize(
    "header",
    [",3,4\nDriver,Spa,Monza", "Driver,3,4\n,Spa,Monza", "Driver,R3 Spa,Round 4: Monza", "Driver,Spa,Monza\n,R3,R4"],
)
def test_a_race_header_may_give_number_and_circuit(header):
    text = f"{header}\nAna,1,DNF\nBo,2,1"
    assert [(race.number, race.name) for race in read(text).rounds] == [(3, "Spa"), (4, "Monza")]
    assert results(text) == TWO_RACES


def test_a_header_line_may_give_dates():
    reading = read("Driver,Spa,Monza\n,09/01/2026,13/02/2026\nAna,1,2\nBo,2,1")
    assert [race.date for race in reading.rounds] == [date(2026, 1, 9), date(2026, 2, 13)]


def test_a_race_may_have_a_place_and_a_points_column():
    assert results(",Spa,,Monza,,\nDriver,Pos,Pts,Pos,Pts,Total\nAna,1,10,DNF,0,10\nBo,2,6,1,10,16") == TWO_RACES


def test_ranks_statistics_and_players_are_not_races():
    text = "Pos,Player,Driver,Spa,Monza,Wins,Pts,Form\n1,Kim,Bo,2,1,1,16,3\n2,Lou,Ana,1,DNF,1,10,7"
    assert results(text) == TWO_RACES
    assert read(text).rounds[0].rows[0].player == "Kim"


@pytest.mark.parametrize("heading", ["\nTeam,,Spa,Monza,Pts", "\nConstructors' championship", "Teams\n,Team,,,Pts", ""])
def test_a_team_table_below_gives_totals_and_no_drivers(heading):
    text = f"Driver,Team,Spa,Monza,Pts\nAna,Red,1,DNF,10\nBo,Red,2,1,16\n{heading}\nRed,,16,10,26"
    assert results(text) == TWO_RACES
    assert [(total.team, total.points) for total in read(text).totals if not total.driver] == [("Red", 26)]


def test_a_race_not_yet_run_keeps_its_column():
    assert results("Driver,Spa,Monza,Suzuka\nAna,1,,1") == [{"Ana": 1}, {}, {"Ana": 1}]


def test_places_or_points_is_asked_where_neither_is_plain():
    text = "Driver,Spa,Monza\nAna,6,4\nBo,4,6\nCy,3,2"
    assert "--cells places" in questions(text)["cells"].flag
    assert results(text, cells="places")[0] == {"Ana": 6, "Bo": 4, "Cy": 3}
    assert results(text, cells="points")[0] == {"Ana": 2, "Bo": 3, "Cy": 4}


@pytest.mark.parametrize(("totals", "layout"), [((10, 10), Layout.WIDE_POINTS), ((4, 4), Layout.WIDE_PLACES)])
def test_totals_settle_places_or_points(totals, layout):
    assert read("Driver,Spa,Monza,Total\nAna,6,4,{}\nBo,4,6,{}".format(*totals)).layout is layout


def test_points_from_another_table_are_refused_not_taken_for_places():
    findings = read("Driver,Spa,Monza,Total\nAna,9,6,15\nBo,6,9,15").findings
    assert "--set points=" in findings.problems[0].message


def test_half_points_name_the_multiplier():
    findings = read("Driver;Spa;Monza\nAna;10;5\nBo;6;3\nCy;4;1,5").findings
    assert "--set multipliers=2:0.5" in findings.problems[0].message


def test_a_decimal_comma_is_exact():
    assert read("Driver;Spa;Total\nAna;1st;4,5").totals[0].points == Fraction(9, 2)


def test_a_bad_cell_is_named_by_its_race():
    assert problems("Driver,Spa,Monza\nAna,1,??\nBo,2,1\nCy,3,2") == [(2, "Monza", "??")]


def test_a_driver_who_never_raced_is_an_entrant():
    assert [row.driver for row in read("Driver,Team,Spa\nAna,Red,1\nEve,Blue,").entrants] == ["Eve"]


def test_extra_numbers_do_not_turn_a_single_race_into_a_season():
    assert results("Pos,Driver,Stops,Gear\n1,Ana,1,6\n2,Bo,1,6\n3,Cy,1,6") == [{"Ana": 1, "Bo": 2, "Cy": 3}]


def test_a_line_of_export_details_is_no_line_of_the_header():
    assert [race.number for race in read("Rows:,2\nDriver,Spa,Monza\nAna,1,DNF\nBo,2,1").rounds] == [None, None]


def test_a_second_header_line_may_have_a_label_of_its_own():
    assert results("Driver,1,2\nCircuit,Spa,Monza\nAna,1,DNF\nBo,2,1") == TWO_RACES


def test_a_teams_name_between_the_drivers_does_not_end_the_table():
    assert results("Driver,Spa,Monza\nTeam Red\nAna,1,DNF\nTeam Blue\nBo,2,1") == TWO_RACES


def test_a_ranking_is_not_the_result_of_a_seasons_first_race():
    assert results("Pos,Driver,Spa,Pts\n1,Ana,1,10\n2,Bo,DNF,0") == [{"Ana": 1, "Bo": "DNF"}]


def test_totals_that_add_up_places_do_not_make_them_points():
    assert "cells" in questions("Driver,R1,R2,Total\nAna,1,2,3\nBo,2,1,3")


def test_a_key_under_the_table_is_no_driver():
    assert results("Driver,Spa,Monza\nAna,1,DNF\nBo,2,1\nKey: Ret = retired, DSQ = disqualified") == TWO_RACES


def test_a_header_may_name_the_race_and_what_the_column_holds():
    assert results("Driver,Spa Pos,Spa Pts,Monza Pos,Monza Pts\nAna,1,10,DNF,0\nBo,2,6,1,10") == TWO_RACES


def test_the_names_need_no_header_beside_a_column_of_totals():
    assert results(",Spa,Monza,Total\nAna,1,DNF,10\nBo,2,1,16") == TWO_RACES
    assert problems(",Ana,Bo\nSpa,1,2\nMonza,DNF,1")


@pytest.mark.parametrize("legend", ["DNF,did not finish", "Key:\nRet,Retired\nDSQ,thrown out by the stewards"])
def test_a_legend_under_the_grid_is_no_driver(legend):
    text = f"Driver,Spa,Monza\nAna,1,DNF\nBo,2,1\n\n{legend}"
    assert results(text) == TWO_RACES
    assert not read(text).entrants
    assert "legend" in read(text).findings.warnings[0].message


def test_initials_that_spell_a_status_are_no_legend():
    assert results("Driver,Spa,Monza\nAna,1,1\nBo,2,2\nAB,DNF,")[0]["AB"] == "DNF"


def test_a_column_of_noughts_is_a_race_not_yet_run():
    text = "Driver,Spa,Monza,Imola,Total\nAna,10,6,0,16\nBo,6,10,0,16\nCy,0,,0,0"
    assert results(text) == [{"Ana": 1, "Bo": 2, "Cy": "Ran"}, {"Ana": 2, "Bo": 1}, {}]
    assert "Nobody scores in column Imola" in read(text).findings.warnings[0].message


def test_a_bad_cell_among_noughts_is_still_refused():
    assert problems("Driver,Spa,Monza\nAna,10,0\nBo,6,??", cells="points") == [(3, "Monza", "??")]


def test_a_date_with_no_year_is_no_round_number():
    reading = read("Driver,Spa,Monza\n,14-Mar,21-Mar\nAna,1,DNF\nBo,2,1")
    assert [(race.number, race.name) for race in reading.rounds] == [(None, "Spa"), (None, "Monza")]
    assert "no year" in reading.findings.warnings[0].message


def test_a_place_may_have_its_points_in_brackets():
    text = "Driver,Spa,Monza\nAna,1 (10),DNF\nBo,2 (6),1 (10)"
    assert results(text) == TWO_RACES
    assert [row.points for row in read(text).rounds[0].rows] == [10, 6]


@pytest.mark.parametrize("footer", ["Starters,2,2", "Nombre de partants,2,2", "Weather,Dry,Wet", "Best drive,Bo,Ana"])
def test_a_row_about_the_races_is_no_driver(footer):
    text = f"Driver,Spa,Monza\nAna,1,DNF\nBo,2,1\n{footer}"
    assert results(text) == TWO_RACES
    assert [each.line for each in read(text).findings.warnings] == [4]


@pytest.mark.parametrize(
    "text",
    [
        "Driver,Spa,Pts,Monza,Pts,Total\nAna,1,10,DNF,0,10\nBo,2,6,1,10,16",
        "Driver,Spa,,Monza,,Total\n,Pos,Pts,Pos,Pts\nAna,1,10,DNF,0,10\nBo,2,6,1,10,16",
        "Driver,Spa,Monza,,Spa,Monza,Total\nAna,1,DNF,,10,0,10\nBo,2,1,,6,10,16",
        "Driver,Spa,Monza,Totaal\nAna,1,DNF,10\nBo,2,1,16",
        "Driver,Spa,Monza,Played,Top 3,Total\nAna,1,DNF,2,1,10\nBo,2,1,2,2,16",
        "Driver,Spa,Monza\nAna,1,DNF\nBo,2,1\n\nDriver,Points\nBo,16\nAna,10",
        "Driver,Spa,Monza,Pts\nAna,1,DNF,\nBo,2,1,\n\nPoints\nDriver,Spa,Monza,Pts\nAna,10,0,10\nBo,6,10,16",
        "Row Labels,Spa,Monza,Grand Total\nAna,10,DNF,10\nBo,6,10,16\nGrand Total,16,10,26",
    ],
)
def test_what_the_sheet_works_out_from_the_places_is_no_race(text):
    assert results(text) == TWO_RACES
    assert {total.driver: total.points for total in read(text).totals} == {"Ana": 10, "Bo": 16}


@pytest.mark.parametrize(
    "lines", ["Ana,1PF,RetP\nBo,2,1F", "Ana,1st (10 pts),DNF (0 pts)\nBo,2nd (6 pts),1st (10 pts)"]
)
def test_marks_beside_a_place_change_nothing(lines):
    assert results(f"Driver,Spa,Monza\n{lines}") == TWO_RACES


def test_a_round_may_be_numbered_by_an_ordinal():
    assert [race.number for race in read("Piloto;3ª Etapa;4. Lauf\nAna;1;DNF\nBo;2;1").rounds] == [3, 4]


@pytest.mark.parametrize(
    "header",
    [
        "Driver,Spa Q,Spa R,Monza Q,Monza R",
        "Driver,Quali Spa,Spa,Quali Monza,Monza",
        ",Spa,,Monza\nDriver,Q,R,Q,R",
        ",Spa,,Monza\nDriver,Qualifying,Race,Qualifying,Race",
        ",Spa,,Monza\nDriver,Grid,Result,Grid,Result",
        "Driver,Spa,,Monza\n,Grid,Finish,Grid,Finish",
    ],
)
def test_qualifying_is_no_race(header):
    text = f"{header}\nAna,2,1,1,DNF\nBo,1,2,2,1"
    assert results(text) == TWO_RACES
    assert [race.name for race in read(text).rounds] == ["Spa", "Monza"]


def test_a_column_of_ticks_is_no_first_race():
    assert results("Driver,Paid,Spa,Monza\nAna,x,1,DNF\nBo,,2,1") == TWO_RACES


def test_a_race_full_of_unknown_words_is_asked_about():
    text = "Driver,Spa,Monza,Imola\nAna,1,boom,2\nBo,2,boom,3\nCy,3,1,1\nDi,4,boom,4"
    assert "statuses:boom" in questions(text)


def test_a_team_written_once_covers_its_drivers_and_its_subtotal_is_no_driver():
    (race,) = read("Team,Driver,Spa\nRed,Ana,10\n,Bo,6\n,Red total,16\nBlue,Cy,4\n,Di,3").rounds
    assert [(row.driver, row.team) for row in race.rows] == [
        ("Ana", "Red"),
        ("Bo", "Red"),
        ("Cy", "Blue"),
        ("Di", "Blue"),
    ]


def test_among_teams_of_one_a_driver_with_no_team_keeps_none():
    (race,) = read("Team,Driver,Spa\nRed,Ana,10\nBlue,Bo,6\n,Cy,4\nGreen,Di,3").rounds
    assert [row.team for row in race.rows] == ["Red", "Blue", "", "Green"]


def test_a_first_race_that_nobody_ran_keeps_its_turn():
    assert results("Driver,Imola,Spa,Monza\nAna,-,1,DNF\nBo,-,2,1") == [{}, *TWO_RACES]


def test_one_race_named_like_qualifying_is_a_race():
    assert results("Driver,Season start,Spa,Monza\nAna,2,1,DNF\nBo,1,2,1") == [{"Ana": 2, "Bo": 1}, *TWO_RACES]


def test_a_driver_named_like_a_statistic_is_known_by_having_a_team():
    assert results("Driver,Team,Spa,Monza\nAna,Red,1,2\nPole,Blue,2,1")[1] == {"Ana": 2, "Pole": 1}


def test_a_race_that_looks_like_the_points_of_another_is_kept(monkeypatch):
    monkeypatch.setattr("tests.races.imports.files._payout", lambda number, starters: (3, 2, 1))
    text = "Driver,Spa,Monza,Imola\nAna,1,3,2\nBo,2,2,1\nCy,3,1,3"
    assert [race["Ana"] for race in results(text, cells="places")] == [1, 3, 2]
