"""A line-up follows what happens after it was set, and everyone who races sits at one table."""

from random import Random

import pytest

from league.display.night import url_of
from league.models import Access, Spend
from league.services import accidents, entries, line_ups, results, roster, spends
from league.services.seating import move_to_table, seat_round
from league.services.undo import undo
from rules.championship.terms import PointKind, Role, Session
from tests.support.club import Club
from tests.support.forms import press
from tests.support.messages import refused, says
from tests.support.night import Tab, each, fund, order


def names(club, number=1, table=1):
    return sorted(car.driver.name for car in club.sheet(number).table(table).starters)


def test_a_successor_takes_the_seat_in_a_line_up_that_was_set_before_the_accident(club):
    line_ups.set_line_up(club.round(2), {club["Di"]: False}, actor=None)
    accidents.record_accident(club.run(1, "Bo", "Ada"), club["Ada"], Session.RACE, (1, 1), actor=None)
    ivy = entries.name_successor(club.season, club["Ada"], "Ivy", actor=None)
    assert names(club, 2) == ["Bo", "Cy", "Ivy"]
    line_ups.set_line_up(club.round(2), {ivy: False}, actor=None)
    line_ups.set_line_up(club.round(2), {ivy: True}, actor=None)
    assert names(club, 2) == ["Bo", "Cy", "Ivy"]


def test_an_injured_driver_is_back_in_a_line_up_that_was_set_during_the_injury(club):
    accidents.record_accident(club.run(1, "Bo", "Ada"), club["Ada"], Session.RACE, (1, 9), actor=None)
    line_ups.set_line_up(club.round(3), {club["Di"]: False}, actor=None)
    club.run(2, "Bo Cy")
    assert names(club, 3) == ["Ada", "Bo", "Cy"]


def test_an_alternate_gets_the_car_of_a_driver_hurt_since_the_line_up_was_set(club):
    ivy = roster.add_driver(club.league, "Ivy", actor=None)
    entries.enter(club.season, ivy, club["Red"], actor=None, role=Role.ALTERNATE)
    line_ups.set_line_up(club.round(2), {club["Di"]: False}, actor=None)
    accidents.record_accident(club.run(1, "Bo", "Ada"), club["Ada"], Session.RACE, (1, 9), actor=None)
    line_ups.set_line_up(club.round(2), {ivy: True}, actor=None)
    assert names(club, 2) == ["Bo", "Cy", "Ivy"]


@pytest.mark.parametrize(
    ("button", "typed", "racing"),
    [
        ("Hand over the car", {"stand_in-name": "Ivy"}, ["Bo", "Cy", "Ivy"]),
        ("Save the line-up", {"stand_in-name": "Ivy"}, ["Bo", "Cy", "Ivy"]),
        ("Add the guest", {"guest-name": "Joy"}, ["Ada", "Bo", "Cy", "Joy"]),
    ],
)
def test_every_button_of_the_line_up_saves_all_that_the_page_holds(club, official, client, button, typed, racing):
    client.force_login(official)
    page = client.get(url_of(club.round(1), "line-up"))
    press(page, button, typed | {"stand_in-absentee": club["Ada"].pk, f"driver_{club['Di'].pk}": None})
    assert names(club) == racing


def test_a_refused_substitute_saves_nothing_and_keeps_the_ticks_on_the_page(club, official, client):
    client.force_login(official)
    page = client.get(url_of(club.round(1), "line-up"))
    typed = {"stand_in-absentee": club["Ada"].pk, "stand_in-name": "bo", f"driver_{club['Di'].pk}": None}
    page = press(page, "Hand over the car", typed)
    assert (page.status_code, names(club)) == (422, ["Ada", "Bo", "Cy", "Di"])
    press(page, "Hand over the car", {"stand_in-name": "Ivy"})
    assert names(club) == ["Bo", "Cy", "Ivy"]


@pytest.mark.parametrize("status", ["absent", "did_not_start"])
def test_a_point_goes_back_to_a_driver_who_was_not_in_the_race(club, official, status):
    fund(club, "Ada", 30)
    spends.spend_point(club.race(1), club["Ada"], PointKind.DRIVER, actor=None)
    page = Tab(official, club.race(1), "race-result")
    assert "handed back" in page.post("save", **order(club, "Bo Cy Di"), **each(club, "status", Ada=status))
    assert club.car("Ada", 2).driver_points == 1
    with refused("race.driver_not_in_it"):
        spends.spend_point(club.race(1), club["Ada"], PointKind.DRIVER, actor=None)
    undo(club.last_change, actor=None)
    assert Spend.objects.count() == 1


def test_a_point_spent_in_a_later_race_is_not_offered_in_an_earlier_one(club, official):
    fund(club, "Ada", 30)
    spends.spend_point(club.race(2), club["Ada"], PointKind.DRIVER, actor=None)
    assert "Spend a Driver Point" not in Tab(official, club.race(1), "race-driver-points")


def test_editing_a_result_shows_its_penalties(club, official):
    race = club.run(1, "Ada Bo Cy Di")
    results.penalise(race, club["Ada"], actor=None, places=2, reason="Blocking")
    results.penalise(race, club["Bo"], actor=None, disqualified=True, reason="Underweight")
    page = Tab(official, race, "race-result")
    assert "Dropped 2 places. Blocking" in page
    assert "Disqualified. Underweight" in page


class TestTwoTables:
    @pytest.fixture
    def club(self, db):
        """Ada, Cy and Ed are at table 1, and Bo, Di and Flo at table 2."""
        club = Club(field={"Red": ["Ada", "Bo"], "Blue": ["Cy", "Di"], "Green": ["Ed", "Flo"]}, rounds=2)
        club.set(table_size=4)
        races = seat_round(club.round(1), actor=None, draw=Random(1))
        for race, drivers in zip(races, ("Ada Cy Ed", "Bo Di Flo"), strict=True):
            for name in drivers.split():
                move_to_table(race, club[name], actor=None)
        return club

    def test_a_guest_and_a_driver_ticked_again_get_the_emptiest_table(self, club):
        line_ups.set_line_up(club.round(1), {club["Di"]: False}, actor=None)
        line_ups.add_guest(club.round(1), roster.add_driver(club.league, "Joy", actor=None), actor=None)
        line_ups.set_line_up(club.round(1), {club["Di"]: True}, actor=None)
        assert (names(club), names(club, 1, 2)) == (["Ada", "Cy", "Di", "Ed"], ["Bo", "Flo", "Joy"])

    def test_one_who_missed_a_finished_table_can_be_ticked_for_the_other(self, club):
        club.run(1, "Ada Cy")
        assert names(club, 1, 2) == ["Bo", "Di", "Flo"]
        line_ups.set_line_up(club.round(1), {club["Ed"]: True}, actor=None)
        assert names(club, 1, 2) == ["Bo", "Di", "Ed", "Flo"]

    def test_a_driver_who_has_moved_leaves_the_old_tables_draft(self, club, official):
        page = Tab(official, club.race(1), "race-result").post("add", **order(club, "Ada Cy Ed"))
        move_to_table(club.race(1, 2), club["Ed"], actor=None)
        assert "Ed has moved to table 2" in page.reload()
        assert f"place_{club['Ed'].pk}" not in page

    def test_a_driver_who_has_moved_cannot_score_from_a_page_left_open(self, club, official, worded):
        page = Tab(official, club.race(1), "race-result")
        move_to_table(club.race(1, 2), club["Ed"], actor=None)
        assert page.post("save", **order(club, "Ada Cy Ed")).status == 422
        assert says(worded, "result.seated_elsewhere", driver="Ed", table=2)
        page.post("save", **order(club, "Ada Cy"), **each(club, "status", Ed="absent"))
        assert club.points().keys() == {"Ada", "Cy", "Red", "Blue"}

    def test_a_move_that_overfills_a_table_is_warned_of(self, club, worded):
        page = Tab(club.member(Access.ORGANISER), club.round(1), "seating")
        page.post("move", driver=club["Ada"].pk, table=2)
        assert not says(worded, "seating.overfull")
        page.post("move", driver=club["Cy"].pk, table=2)
        assert says(worded, "seating.overfull", table=2, cars=5)

    def test_a_car_that_has_crashed_is_neither_moved_nor_unticked_nor_seated_anew(self, club):
        accidents.record_accident(club.race(1), club["Ada"], Session.RACE, (9, None), actor=None)
        with refused("line_up.crashed"):
            move_to_table(club.race(1, 2), club["Ada"], actor=None)
        with refused("line_up.crashed"):
            line_ups.set_line_up(club.round(1), {club["Ada"]: False}, actor=None)
        with refused("seating.under_way"):
            seat_round(club.round(1), actor=None)

    def test_a_result_is_not_brought_back_for_a_driver_who_has_moved_since(self, club):
        results.clear_result(club.run(1, "Ada Cy Ed"), actor=None)
        cleared = club.last_change
        move_to_table(club.race(1, 2), club["Ed"], actor=None)
        with refused("undo.built_upon"):
            undo(cleared, actor=None)
