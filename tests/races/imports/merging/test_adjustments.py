import pytest

from league.services.adjustments import adjust, remove_adjustment
from tests.races.imports.sheets import shown

SHEET = "Driver,Harbour,Quarry,Penalty,Bonus\nAda,1,1,{},{}\nBo,2,2,,"


def held(club):
    return sorted((each.reason, each.points) for each in club.season.adjustments.all())


def test_a_penalty_column_is_counted_once_and_follows_the_sheet(club, importer):
    importer(SHEET.format(-3, 1))
    assert not importer(SHEET.format(-3, 1)).changed
    assert not importer("Driver,Harbour,Quarry\nAda,1,1\nBo,2,2").changed
    assert held(club) == [("Bonus", 1), ("Penalty", -3)]
    assert shown(importer(SHEET.format(-5, 1)).changes) == [("Ada", "-3", "-5")]
    importer(SHEET.format("", 1))
    assert club.points()["Ada"] == 21


def test_a_renamed_column_is_the_same_penalty(club, importer):
    importer(SHEET.format(-3, ""))
    assert not importer(SHEET.format(-3, "").replace("Penalty", "Penalties")).changed
    assert club.points()["Ada"] == 17


def test_a_penalty_made_by_hand_is_not_doubled_when_the_sheet_catches_up(club, importer):
    importer(SHEET.format("", ""))
    adjust(club.season, -3, "Late", actor=None, driver=club["Ada"])
    importer(SHEET.format("", 2))
    assert not importer(SHEET.format(-3, 2)).changed
    importer(SHEET.format(-4, 2))
    assert held(club) == [("Bonus", 2), ("Late", -3), ("Penalty", -1)]


def test_a_penalty_lifted_in_pitwall_stays_lifted(club, importer):
    importer(SHEET.format(-3, ""))
    remove_adjustment(club.season.adjustments.get(), actor=None)
    assert shown(importer(SHEET.format(-3, "")).behind) == [("Ada", "0", "-3")]
    assert held(club) == []


@pytest.mark.parametrize(("answer", "points"), [("pitwall", 18), ("file", 17), ("both", 15)])
def test_different_penalties_in_both_places_are_asked_about_once(club, importer, answer, points):
    adjust(club.season, -2, "Late", actor=None, driver=club["Ada"])
    assert importer.asks(SHEET.format(-3, "")).key == "answers:adjustments"
    importer(SHEET.format(-3, ""), answers={"adjustments": answer})
    assert not importer(SHEET.format(-3, "")).changed
    assert club.points()["Ada"] == points
