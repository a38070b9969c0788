from datetime import date

import pytest

from tests.races.imports.files import problems, read, results, xlsx

RACES = [{"Ana": 1, "Bo": 2, "Cy": "DNF"}, {"Ana": 3, "Bo": 1, "Cy": 2}]
TURNED = "Race,Ana,Bo,Cy\nSpa,1,2,DNF\nMonza,3,1,2"


@pytest.mark.parametrize(
    "text",
    [
        TURNED,
        f"Club results,2026\n\n{TURNED}\nTotal,14,16,6",
        f"{TURNED}\n\nDriver,Points\nBo,16\nAna,14",
        "Manche;Circuit;Ana;Bo;Cy;Partants;Notes\n1;Spa;10;6;ab;3;pluie\n2;Monza;4;10;6;3",
        ",Ana,Bo,Cy\nSpa,1,2,DNF\nMonza,3,1,2",
        ",Spa,Monza\nAna,1,3\nBo,2,1\nCy,DNF,2",
        "Track,Winner,2nd,3rd,DNF,Pole\nSpa,Ana,Bo,-,Cy,Bo\nMonza,Bo,Cy,Ana,,Cy",
        "Spa;Monza;Prize;Pos\nAna;Bo;cup;1\nBo;Cy;medal;2\n;Ana;medal;3\nCy;;;DNF",
        "Ana,Bo,Cy,Race\n1,2,DNF,Spa\n3,1,2,Monza\n14,16,6,Total",
        "Pos;Spa;Monza\n1;Ana;Bo\n2;Bo;Cy\n3;;Ana\nDNF;Cy\nPole;Bo;Cy",
    ],
)
def test_a_grid_may_run_either_way_and_hold_places_points_or_names(text):
    assert results(text) == RACES
    assert [race.name for race in read(text).rounds] == ["Spa", "Monza"]


def test_a_races_row_gives_its_number_and_date():
    (race,) = read("Round,Date,Race,Ana,Bo\n3,13/02/2026,Spa,1,2").rounds
    assert (race.number, race.date, race.name) == (3, date(2026, 2, 13), "Spa")


def test_a_bad_cell_is_named_by_its_own_line_and_column():
    assert problems(f"{TURNED}\nImola,1,??,2") == [(4, "Bo", "??")]


def test_a_driver_whose_name_is_also_a_header_is_kept():
    assert results("Race,Ana,Nat,Cy\nSpa,1,2,3") == [{"Ana": 1, "Nat": 2, "Cy": 3}]


def test_a_drivers_column_can_be_named():
    assert results("Race,Ana,Bo,Nat\nSpa,1,2,3", columns={"Nat": "across"}) == [{"Ana": 1, "Bo": 2, "Nat": 3}]


def test_those_who_retired_may_share_a_cell():
    assert results('Race,1st,DNF\nSpa,Ana,"Bo, Cy"') == [{"Ana": 1, "Bo": "DNF", "Cy": "DNF"}]


def test_a_calendar_is_no_grid_of_results():
    calendar = [["Race", "Corners", "Length"], ["Spa", 9, 140], ["Monza", 6, 120], ["Imola", 8, 110]]
    assert results(xlsx(Calendar=calendar, Season=[line.split(",") for line in TURNED.split("\n")])) == RACES


def test_teams_stand_over_their_drivers_and_totals_are_checked(importer):
    report = importer(",Red,,Blue\nRace,Ana,Bo,Cy\nSpa,1,2,DNF\nMonza,3,1,2\nPoints,14,16,7")
    assert importer.teams() == {"Red": 30, "Blue": 6}
    assert [(each.line, each.column, each.value) for each in report.warnings] == [(5, "Cy", "7")]


def test_a_remembered_drivers_column_does_not_turn_another_layout():
    assert results("Race,Driver,Nat,Pos\nSpa,Ana,PT,1", columns={"nat": "across"}) == [{"Ana": 1}]
