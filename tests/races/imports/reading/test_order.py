import pytest

from tests.races.imports.files import questions, read, results


@pytest.mark.parametrize(
    "text",
    [
        "Ana Lima\nBo\nCy (DNF)",
        "1. Ana Lima\n2. Bo\nDNF Cy",
        "Club night\n1) Ana Lima\n2) Bo\nCy - abandon",
        "P2 Bo\nP1 Ana Lima\nDNF: Cy",
        "- Ana Lima\n- Bo\n- Cy DNF",
        "Ana Lima\n\nBo\n\nCy, DNF\n",
        "Results of race 3\nAna Lima\nBo\nCy DNF",
        "Race: Spa\nHost: Kim\nAna Lima\nBo\nCy DNF",
        "Monaco GP\nAna Lima\nBo\nDNF:\nCy",
        "Club night\n\nAna Lima\nBo\nCy ab",
        "Driver\nAna Lima\nBo\nCy Ret",
        "1\tAna Lima\n2\tBo\nDNF\tCy",
        "Ana Lima;Red\nBo;Red\nCy;Blue;DNF",
    ],
)
def test_a_finishing_order_may_be_typed_in_many_ways(text):
    assert results(text) == [{"Ana Lima": 1, "Bo": 2, "Cy": "DNF"}]


@pytest.mark.parametrize(
    "name", ["Racer X", "R. Lima", "Des Lima", "Ab Lima", "Ana Fin", "Sam (Red)", "Agent 47", "=1+1"]
)
def test_a_name_is_not_mistaken_for_a_status(name):
    assert results(f"{name}\nBo") == [{name: 1, "Bo": 2}]


@pytest.mark.parametrize("name", ["Nat", "Ran", "Fin", "Des", "X"])
def test_a_short_name_is_neither_a_heading_nor_a_status(name):
    assert results(f"{name}\nBo\nCy") == [{name: 1, "Bo": 2, "Cy": 3}]


def test_several_retirements_may_share_a_line():
    assert results("1. Ana\n2. Bo\nDNF: Cy, Di") == [{"Ana": 1, "Bo": 2, "Cy": "DNF", "Di": "DNF"}]


def test_a_line_taken_for_a_title_is_reported():
    assert "Club night" in read("Club night\n\nAna\nBo").findings.warnings[0].message


def test_a_comma_may_part_two_names_or_one():
    text = "Lima, Ana\nBerg, Bo"
    assert "--separator none" in questions(text)["separator"].flag
    assert results(text, separator="none") == [{"Lima, Ana": 1, "Berg, Bo": 2}]
    assert results(text, separator="comma") == [{"Lima": 1, "Berg": 2}]


def test_prose_is_not_a_finishing_order():
    assert read("Dear all\nthe next race is put off until the hall is free again\nThanks").findings.problems


@pytest.mark.parametrize(
    "text",
    [
        "1st place: Ana\n2nd place: Bo",
        "1º lugar - Ana\n2º lugar - Bo",
        "1. Platz Ana\n2. Platz Bo",
        "1-Ana\n2- Bo",
        "#1 Ana\n#2 Bo",
        "Club night\n#1: Ana\n#2 - Bo",
        "🥇 Ana\n🥈Bo",
        "1. Ana 10 pts\n2. Bo (6 points)",
    ],
)
def test_a_place_or_a_score_is_no_part_of_the_name(text):
    assert results(text) == [{"Ana": 1, "Bo": 2}]


def test_a_plural_may_head_the_retirements():
    assert results("1er Ana\n2e Bo\nAbandons : Cy, Di") == [{"Ana": 1, "Bo": 2, "Cy": "DNF", "Di": "DNF"}]


@pytest.mark.parametrize("text", ["1. Ana\n2. Bo\n\nNext race in April", "Ana\nBo\nFastest lap: Bo"])
def test_a_note_under_the_list_scores_nothing(text):
    assert results(text) == [{"Ana": 1, "Bo": 2}]
    assert "read as a note" in read(text).findings.warnings[0].message


def test_two_races_in_one_list_are_not_run_together():
    assert [each.line for each in read("Round 1\nAna\nBo\n\nRound 2\nCy\nDi").findings.problems] == [5]


def test_car_numbers_are_not_places():
    text = "#44 Ana\n#5 Bo"
    assert results(text) == [{"Ana": 1, "Bo": 2}]
    assert "order of the lines" in read(text).findings.warnings[0].message


@pytest.mark.parametrize(
    "text", ["1. Ana (Red)\n2. Bo (Blue)\n3. Cy (Red)", "1 - Ana - Red\n2 - Bo - Blue\n3 - Cy - Red"]
)
def test_an_ending_on_every_line_is_the_team(importer, text):
    importer(text)
    assert importer.drivers() == {"Ana": 10, "Bo": 6, "Cy": 4}
    assert importer.teams() == {"Red": 14, "Blue": 6}


def test_an_ending_on_one_line_is_part_of_the_name(importer):
    importer("1. Sam (Jr)\n2. Bo")
    assert importer.drivers() == {"Sam (Jr)": 10, "Bo": 6}


def test_namesakes_keep_their_names_from_one_order_to_the_next(importer):
    importer("1. Sam (Red)\n2. Sam (Blue)\n3. Bo (Red)")
    importer("1. Bo (Red)\n2. Sam (Red)")
    assert importer.drivers() == {"Sam (Red)": 16, "Bo": 14, "Sam (Blue)": 6}
    assert importer.teams() == {"Red": 30, "Blue": 6}


def test_a_finishing_order_may_stand_on_one_line():
    assert results("Ana, Bo, Cy, Di (DNF)") == [{"Ana": 1, "Bo": 2, "Cy": 3, "Di": "DNF"}]
    assert not read("Driver,Spa,Monza").rounds
