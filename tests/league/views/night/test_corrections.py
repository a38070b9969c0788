from fractions import Fraction

import pytest

from league.services import spends
from rules.championship.terms import PointKind
from tests.support.messages import says
from tests.support.night import Tab, fund


@pytest.fixture
def tab(club, official):
    return Tab(official, club.run(1, "Ada Bo Cy Di"), "race-corrections")


@pytest.mark.parametrize(("penalty", "points"), [({"places": 2}, 4), ({"disqualified": "on"}, None)])
def test_a_penalty_moves_those_behind_up_until_it_is_lifted(club, tab, penalty, points):
    before = club.points()
    tab.post("penalise", driver=club["Ada"].pk, reason="Blocking", **penalty)
    assert (club.points()["Bo"], club.points().get("Ada")) == (10, points)
    tab.post(lift=club["Ada"].pk)
    assert club.points() == before


@pytest.mark.parametrize(
    ("penalty", "field"),
    [({"places": 1}, "reason"), ({"reason": "Blocking"}, "places"), ({"reason": "Blocking", "places": -1}, "places")],
)
def test_a_penalty_needs_a_size_and_a_reason(club, tab, penalty, field):
    assert tab.post("penalise", driver=club["Ada"].pk, **penalty).error(field)
    assert club.points()["Ada"] == 10


def test_a_result_is_cleared_only_as_it_was_seen(club, tab, worded):
    club.run(1, "Bo Ada Cy Di")
    tab.post("clear")
    assert says(worded, "page.overtaken")
    assert club.race(1).has_result
    tab.post("clear")
    assert club.points() == {}


def test_a_correction_that_unfunds_a_later_spend_keeps_it_and_shows_the_conflict(club, tab, worded):
    fund(club, "Ada", 20)
    spends.spend_point(club.race(2), club["Ada"], PointKind.DRIVER, actor=None)
    tab.post("penalise", driver=club["Ada"].pk, disqualified="on", reason="Underweight")
    assert says(worded, "conflict.driver_point_unfunded")
    assert club["Ada"].spends.exists()


def test_an_adjustment_for_driver_and_team_counts_once_however_often_it_is_tapped(club, tab, official):
    page = Tab(official, club.round(1), "adjustments")
    page.tap_twice("adjust", driver=club["Ada"].pk, team=club["Red"].pk, points="-2,5", reason="Late")
    assert page.status == 409
    assert (club.points()["Ada"], club.points()["Red"]) == (Fraction(15, 2), Fraction(27, 2))
    page.post(lift=club.season.adjustments.get().pk)
    assert club.points()["Ada"] == 10


@pytest.mark.parametrize(("points", "field"), [("three", "points"), ("3", "driver")])
def test_a_bad_adjustment_is_told_beside_its_field(club, official, points, field):
    page = Tab(official, club.round(1), "adjustments").post("adjust", points=points, reason="Late")
    assert page.error(field)
    assert page.value("reason") == "Late"
