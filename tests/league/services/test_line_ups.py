from random import Random

import pytest

from league.errors import ConflictError
from league.services import accidents, entries, grids, line_ups, roster, spends, undo
from league.services.seating import move_to_table, seat_round
from rules.championship.house_rules import Seating
from rules.championship.terms import Role, Session
from tests.support.club import Club
from tests.support.messages import refused


def names(club, number=1, table=1):
    return sorted(car.driver.name for car in club.sheet(number).table(table).drivers)


@pytest.fixture
def spare(club):
    driver = roster.add_driver(club.league, "Ivy", actor=None)
    entries.enter(club.season, driver, club["Red"], actor=None, role=Role.ALTERNATE)
    return driver


@pytest.fixture
def crowd(db):
    field = {f"T{team}": [f"D{team}a", f"D{team}b"] for team in range(8)}
    club = Club(field=field, rounds=2)
    club.set(table_size=6)
    return club


def test_a_regular_races_unless_they_say_no(club):
    line_ups.set_attendance(club.round(1), {club["Ada"]: False}, actor=None)
    assert names(club) == ["Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
    assert str(club.last_change.summary) == "Ada is not coming to round 1"


def test_an_alternate_takes_a_car_that_is_left_free(club, spare):
    line_ups.set_line_up(club.round(1), {spare: True, club["Ada"]: False}, actor=None)
    assert "Ivy" in names(club)
    assert "Ada" not in names(club)


def test_an_alternate_may_say_yes_and_wait_but_is_never_a_third_car(club, spare):
    with refused("line_up.no_car_left") as refusal:
        line_ups.set_line_up(club.round(1), {spare: True}, actor=None)
    assert refusal.value.field == f"driver_{spare.pk}"
    line_ups.set_attendance(club.round(1), {spare: True}, actor=None)
    assert "Ivy" not in names(club)


def test_a_substitute_takes_an_injured_drivers_car(club, spare):
    accidents.record_accident(club.run(1, "Bo Cy", "Ada"), club["Ada"], Session.RACE, (1, 9), actor=None)
    with refused("race.may_not_start"):
        line_ups.set_line_up(club.round(2), {club["Ada"]: True}, actor=None)
    line_ups.stand_in(club.round(2), club["Ada"], spare, actor=None)
    assert (club.car("Ivy", 2).team, club.car("Ivy", 2).stands_in_for) == (club["Red"], club["Ada"])


def test_nobody_takes_a_car_that_crashed_in_qualifying(club, spare):
    accidents.record_accident(club.race(1), club["Ada"], Session.QUALIFYING, (1, 9), actor=None)
    with refused("race.car_withdrawn"):
        line_ups.stand_in(club.round(1), club["Ada"], spare, actor=None)
    with refused("line_up.no_car_left"):
        line_ups.set_line_up(club.round(1), {spare: True, club["Ada"]: False}, actor=None)


def test_a_car_has_one_stand_in_and_is_not_its_owners_meanwhile(club, spare):
    line_ups.stand_in(club.round(1), club["Ada"], spare, actor=None)
    with refused("line_up.car_lent", ConflictError):
        line_ups.stand_in(club.round(1), club["Ada"], club["Cy"], actor=None)
    with refused("line_up.car_lent"):
        line_ups.set_line_up(club.round(1), {club["Ada"]: True}, actor=None)
    line_ups.set_line_up(club.round(1), {club["Ada"]: True, spare: False}, actor=None)
    assert "Ada" in names(club)


def test_a_guest_is_entered_and_seated_in_one_step_that_can_be_undone(club):
    line_ups.add_guest(club.round(1), roster.add_driver(club.league, "Joy", actor=None), actor=None)
    assert "Joy" in names(club)
    assert club.season.entries.get(driver=club["Joy"]).role == Role.GUEST
    undo.undo(club.last_change, actor=None)
    assert "Joy" not in names(club)


def test_a_driver_who_leaves_gets_the_point_back_and_the_grid_closes_up(club):
    race = club.race(1)
    grids.record_times(race, {club[name]: 20 + n for n, name in enumerate(names(club))}, actor=None)
    spends.note_spend(race, club["Ada"], None, actor=None)
    with refused("line_up.under_way", ConflictError):
        line_ups.set_attendance(race.round, {club["Ada"]: False}, actor=None)
    line_ups.set_line_up(race.round, {club["Ada"]: False}, actor=None)
    assert not race.spends.exists()
    assert club.car("Bo", 1).grid == 1


def test_a_round_that_has_been_run_takes_no_answers(club):
    club.run(1, "Ada Bo")
    with refused("line_up.round_run", ConflictError):
        line_ups.set_attendance(club.round(1), {club["Cy"]: True}, actor=None)


def test_sixteen_are_seated_six_five_and_five_and_a_seed_repeats_the_draw(crowd):
    seat_round(crowd.round(1), actor=None, draw=Random(1))
    first = [names(crowd, 1, table) for table in (1, 2, 3)]
    assert [len(table) for table in first] == [6, 5, 5]
    seat_round(crowd.round(1), actor=None, draw=Random(2))
    assert names(crowd) != first[0]
    seat_round(crowd.round(1), actor=None, draw=Random(1))
    assert [names(crowd, 1, table) for table in (1, 2, 3)] == first


def test_the_leaders_share_the_top_table_unless_there_is_a_draw(crowd):
    leaders = ["D1a", "D2a", "D3a", "D4a", "D5a", "D6a"]
    crowd.run(1, " ".join(leaders))
    seat_round(crowd.round(2), actor=None)
    assert names(crowd, 2) == leaders
    seat_round(crowd.round(2), actor=None, draw=Random(1), method=Seating.DRAW)
    assert names(crowd, 2) != leaders


def test_seating_again_drops_a_table_and_keeps_stand_ins_and_spends(crowd):
    round_ = crowd.round(1)
    line_ups.stand_in(round_, crowd["D0a"], roster.add_driver(crowd.league, "Ivy", actor=None), actor=None)
    last = seat_round(round_, actor=None, draw=Random(1))[-1]
    spender = last.seats.first().driver
    spends.note_spend(last, spender, None, actor=None)
    leavers = round_.seats.filter(stands_in_for=None).exclude(driver=spender)[:4]
    line_ups.set_attendance(round_, {seat.driver: False for seat in leavers}, actor=None)
    assert len(seat_round(round_, actor=None, draw=Random(1))) == round_.races.count() == 2
    assert crowd.car("Ivy", 1).stands_in_for == crowd["D0a"]
    assert spender.spends.get().race == round_.seats.get(driver=spender).race


def test_a_latecomer_gets_the_emptiest_table_and_can_be_moved(crowd):
    round_, late = crowd.round(1), crowd["D0a"]
    line_ups.set_attendance(round_, {late: False, crowd["D1a"]: False}, actor=None)
    races = seat_round(round_, actor=None, draw=Random(1))
    line_ups.set_attendance(round_, {late: True}, actor=None)
    assert "D0a" in names(crowd, 1, 3)
    move_to_table(races[0], late, actor=None)
    assert ("D0a" in names(crowd), "D0a" in names(crowd, 1, 3)) == (True, False)


def test_a_round_with_a_result_is_not_seated_anew(crowd):
    seat_round(crowd.round(1), actor=None)
    crowd.run(1, " ".join(names(crowd)))
    with refused("seating.has_result", ConflictError):
        seat_round(crowd.round(1), actor=None)
