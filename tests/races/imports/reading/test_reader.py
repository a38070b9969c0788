from datetime import date

import pytest

from benchmarks._sheets import invent_sheet
from benchmarks.sheets import verdict_on
from races.imports.reading.choices import Choices
from tests.races.imports.files import questions, read, results, rounds, xlsx

RACE = [["Driver", "Place"], ["Ana", 1], ["Bo", 2]]
OTHER_RACE = [RACE[0], ["Bo", 1], ["Ana", 2]]


def grid(winner, second):
    return [["Driver", "R1", "R2"], [winner, 1, 1], [second, 2, 2]]


def test_two_sheets_of_results_are_asked_about_unless_one_is_named_as_the_season():
    workbook = xlsx(Spring=RACE, Autumn=OTHER_RACE)
    assert [value for value, _ in questions(workbook)["sheet"].options] == ["Spring", "Autumn", "*"]
    assert results(workbook, sheet="autumn") == results(workbook, season="autumn") == [{"Bo": 1, "Ana": 2}]


def test_a_sheet_for_each_race_can_be_read_at_once():
    reading = read(xlsx(Standings=RACE, Harbour=RACE, Quarry=OTHER_RACE), sheet="*")
    assert [(race.name, len(race.results)) for race in rounds(reading)] == [("Harbour", 2), ("Quarry", 2)]


def test_tabs_named_as_rounds_are_all_read_unasked():
    assert [race.number for race in rounds(read(xlsx(R1=RACE, R2=OTHER_RACE)))] == [1, 2]


@pytest.mark.parametrize(
    "other",
    [
        [["Pos", "Driver", "Pts"], [1, "Ana", 20], [2, "Bo", 12]],
        [["Race", "Corners", "Length"], ["Spa", 9, 140], ["Monza", 6, 120], ["Imola", 8, 110]],
        [["Driver", "R1", "R2"], ["Ana", 10, 10], ["Bo", 6, 6]],
        [["Team", "R1", "R2"], ["Red", 16, 16]],
        [["Driver", "Team"], ["Ana", "#REF!"]],
    ],
)
def test_the_results_are_found_among_other_sheets(other):
    reading = read(xlsx(Other=other, Data=grid("Ana", "Bo")))
    assert (reading.sheet, reading.findings.blocked) == ("Data", False)


@pytest.mark.parametrize("tab", ["{}", "Season {}", "{} results"])
def test_a_tab_for_each_year_gives_several_seasons_or_the_one_asked_for(tab):
    years = {2026: grid("Cy", "Ana"), 2024: grid("Ana", "Bo"), 2025: grid("Bo", "Cy")}
    workbook = xlsx(Rules=[["Best of two"]], **{tab.format(year): rows for year, rows in years.items()})
    assert [each.name for each in read(workbook).seasons] == ["2024", "2025", "2026"]
    assert results(workbook, season="2025") == results(workbook, season="club-2025") == [{"Bo": 1, "Cy": 2}] * 2
    assert list(questions(workbook, season="2027")) == ["sheet"]


def test_a_year_whose_tab_has_no_results_yet_does_not_get_last_years():
    workbook = xlsx(**{"2025": grid("Ana", "Bo"), "2026": [["Driver", "R1", "R2"], ["Ana"], ["Bo"]]})
    assert read(workbook, season="2026").findings.blocked


def test_a_file_is_silent_on_what_it_has_no_column_for():
    def stated(text):
        return rounds(read(text))[0].results[0].stated

    assert stated("Driver,Pos\nAna,1") == set()
    assert stated("Driver,Pos,Place penalty,Team\nAna,1,,") == {"places_dropped", "team"}
    assert stated("Driver,R1\nAna,1P") == {"grid"}


def test_the_order_of_day_and_month_holds_for_every_table():
    reading = read("Date: 01/02/2026\nPos,Driver\n1,Ana\n\nDate: 02/13/2026\nPos,Driver\n1,Ana")
    assert [race.date for race in rounds(reading)] == [date(2026, 1, 2), date(2026, 2, 13)]


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("Driver,R1,R2\nAna,25,18\nBo,18,25\nCy,15,", "settings:points", "25,18,15"),
        ("Driver;R1;R2;R3\nAna;10;5;20\nBo;6;3;12\nCy;4;2;8", "settings:multipliers", "2:0.5,3:2"),
    ],
)
def test_points_that_no_place_pays_offer_the_rule_that_they_imply(text, key, value):
    assert questions(text)[key].options == ((value, value),)


def test_a_question_is_asked_once_and_points_at_its_cells():
    (question,) = questions("Driver,R1,R2\nAna,1,Boom\nBo,boom,1").values()
    assert {cell[:3] for cell in question.cells} == {(2, "R2", "Boom"), (3, "R1", "boom")}


def test_no_answer_that_drops_results_or_picks_a_tab_lasts():
    choices = {"sheet": "Data", "columns": {"R2": "ignore", "A": "driver"}, "lines": {"3": "ignore"}, "cells": "places"}
    reading = read(xlsx(Data=[["Kuski", "R1", "R2"], ["Ana", 1, 2], ["Bo", 2, 1]]), **choices)
    assert reading.lasting(Choices(**choices)) == Choices(columns={"kuski": "driver"}, cells="places")


@pytest.mark.slow
def test_random_sheets_are_never_misread_and_seldom_need_a_question():
    verdicts = [verdict_on(invent_sheet(seed)) for seed in range(200)]
    assert "misread" not in verdicts
    assert verdicts.count("right") >= 180


def test_a_tab_with_a_lone_ranking_does_not_take_the_place_of_the_races():
    book = xlsx(
        Harbour=[["Pos", "Driver"], [1, "Ana"], [2, "Bo"], [3, "Cy"]],
        Mill=[["Pos", "Driver"], [1, "Cy"], [2, "Ana"], [3, "Bo"]],
        Notes=[["Driver", "Ladder"], ["Ana", 1], ["Cy", 2], ["Bo", 3]],
    )
    assert list(questions(book)) == ["sheet"]
    assert list(questions(book, sheet="*")) == ["columns:Ladder"]
    assert results(book, sheet="*", columns={"Ladder": "ignore"}) == [
        {"Ana": 1, "Bo": 2, "Cy": 3},
        {"Cy": 1, "Ana": 2, "Bo": 3},
    ]


def test_a_year_of_which_only_the_standings_were_kept_is_asked_about():
    standings = [["Pos", "Driver", "Points"], [1, "Ana", 74], [2, "Bo", 61]]
    (question,) = questions(xlsx(**{"2025": standings, "2026": grid("Ana", "Bo")})).values()
    assert question.cells == ((2, "Points", "74", "2025"), (3, "Points", "61", "2025"))


def test_results_that_state_the_same_share_one_set():
    first, second = rounds(read("Driver,Pos,Team,Table\nAna,1,Red,A\nBo,2,Red,A"))[0].results
    assert first.stated is second.stated
