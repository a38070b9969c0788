"""The gear table, Shifting, Straights, Corners, Tires, Braking and Blocked."""

import pytest

from rules.championship.terms import Cause
from rules.errors import IllegalError, MalformedError
from rules.formule_de.circuit import LEFT, MIDDLE, RIGHT
from tests.rules.formule_de.rig import SAFE, Rig, wear
from tests.support.messages import refused

GEAR_TABLE = {
    1: [1] * 10 + [2] * 10,
    2: [2] * 3 + [3] * 7 + [4] * 10,
    3: [4] * 2 + [5] * 3 + [6] * 5 + [7] * 5 + [8] * 5,
    4: [7] * 3 + [8] * 3 + [9] * 4 + [10] * 4 + [11] * 3 + [12] * 3,
    5: [10 + (roll + 1) // 2 for roll in range(1, 21)],
    6: [20 + (roll + 1) // 2 for roll in range(1, 21)],
}


@pytest.mark.parametrize("gear", GEAR_TABLE)
def test_each_roll_moves_the_spaces_in_the_gear_table(gear):
    rig = Rig()
    for roll, spaces in enumerate(GEAR_TABLE[gear], start=1):
        rig.put(35, gear=gear)
        rig.turn(gear, roll)
        assert rig.free_lengths() == (spaces, spaces)


@pytest.mark.parametrize(("gear", "left"), [(5, (2, 4, 3)), (4, (1, 4, 3)), (3, (1, 3, 3)), (2, (1, 3, 2))])
def test_skipping_gears_costs_fuel_then_brakes_then_engine(gear, left):
    rig = Rig()
    car = rig.put(35, gear=6)
    rig.turn(gear)
    assert wear(car, "fuel", "brakes", "engine") == left


@pytest.mark.parametrize(
    ("held", "gear", "reason"),
    [
        ({"gear": 2}, 4, "formule_de.one_gear_up"),
        ({"gear": 6}, 1, "formule_de.too_many_skipped"),
        ({"gear": 6, "fuel": 0}, 4, "formule_de.cannot_pay_skip"),
        ({"gear": 6, "brakes": 0}, 3, "formule_de.cannot_pay_skip"),
        ({"gear": 6}, 7, "formule_de.not_a_gear"),
        ({"gear": 1}, "2", "formule_de.not_a_gear"),
    ],
)
def test_an_illegal_shift_is_refused_with_the_reason(held, gear, reason):
    rig = Rig()
    rig.put(35, **held)
    with refused(reason, IllegalError):
        rig.turn(gear)
    assert gear not in rig.race.choices()


def test_a_straight_allows_two_lane_changes_and_no_weaving():
    rig = Rig()
    rig.put(40, gear=3)
    rig.turn(3, 6)
    assert rig.ends(6) == {(46, LEFT), (45, MIDDLE), (45, RIGHT)}
    with refused("formule_de.no_weaving", IllegalError):
        rig.play(rig.to(45, 6))
    with refused("formule_de.no_route", IllegalError):
        rig.play(rig.to(44, 6, MIDDLE))


def test_a_car_may_return_to_its_lane_to_pass_another():
    rig = Rig(2)
    rig.put(40, gear=3)
    rig.put(42, car=1)
    rig.turn(3, 6)
    assert rig.ends(6) == {(45, LEFT), (45, MIDDLE), (45, RIGHT)}


def test_a_car_behind_the_start_of_the_move_is_no_reason_to_weave():
    rig = Rig(2)
    rig.put(40, gear=3)
    rig.put(38, car=1)
    rig.turn(3, 6)
    assert (45, LEFT) not in rig.ends(6)


def test_a_car_may_return_to_its_lane_to_avoid_debris():
    rig = Rig()
    rig.put(40, gear=3)
    rig.board.traffic.drop_debris(rig.space(42))
    rig.turn(3, 6, rig.to(45, 6))
    assert rig.done


def test_an_occupied_space_is_refused_by_name():
    rig = Rig(2)
    rig.put(40, gear=3)
    rig.put(46, car=1)
    with refused("formule_de.space_taken", IllegalError):
        rig.turn(3, 6, rig.to(46, 6))


def test_a_car_that_makes_its_stops_leaves_a_corner_for_nothing():
    rig = Rig()
    car = rig.put(72, gear=2)
    rig.turn(2, 1, rig.to(74, 2))
    rig.turn(2, 4, rig.to(77, 3))
    rig.turn(2, 20, rig.to(81, 4))
    assert wear(car, "tires") == 6


def test_one_stop_short_costs_a_tire_for_each_space_beyond():
    rig = Rig()
    car = rig.put(28, gear=3)
    rig.turn(3, 20, rig.to(36, 8))
    assert (wear(car, "tires"), car.gear) == (3, 3)


def test_an_overshooting_car_holds_its_lane():
    rig = Rig()
    rig.put(33, gear=2)
    rig.turn(2, 20)
    assert rig.ends(4) == {(37, LEFT)}


def test_an_overshooting_car_passes_nobody():
    rig = Rig(2)
    rig.put(33, gear=2)
    rig.put(35, RIGHT, car=1)
    rig.turn(2, 20)
    assert rig.race.choices()[0] == rig.to(35, 2)


def test_overshooting_into_the_next_corner_earns_no_stop_there():
    rig = Rig()
    car = rig.put(79, gear=2, owed=1)
    rig.turn(2, 20, rig.to(83, 4))
    assert (wear(car, "tires"), car.spot.owed) == (2, 1)


@pytest.mark.parametrize(("tires", "cause"), [(6, Cause.OVERSHOOT), (0, Cause.HEAVY_OVERSHOOT)])
def test_two_stops_short_eliminates(tires, cause):
    rig = Rig()
    car = rig.put(73, gear=4, tires=tires)
    rig.turn(4, 11, rig.to(83, 10))
    assert (car.running, car.cause, rig.has_debris(83)) == (False, cause, True)


@pytest.mark.parametrize(
    ("tires", "end", "gear", "cause"),
    [
        (2, 35, 0, None),
        (0, 34, 0, None),
        (0, 35, 3, Cause.OVERSHOOT),
        (1, 37, 3, Cause.OVERSHOOT),
        (1, 38, 3, Cause.HEAVY_OVERSHOOT),
    ],
)
def test_the_last_tire_spins_a_car_and_owing_more_eliminates_it(tires, end, gear, cause):
    rig = Rig()
    car = rig.put(end - 8, gear=3, tires=tires)
    rig.turn(3, 20, rig.to(end, 8))
    assert (wear(car, "tires"), car.gear, car.cause) == (0, gear, cause)


def test_a_car_that_has_spun_restarts_in_first():
    rig = Rig()
    car = rig.put(35, gear=0)
    rig.turn(20)
    assert (car.gear, rig.free_lengths()) == (1, (2, 2))


def test_with_the_spin_switched_off_the_last_tire_ends_the_race():
    rig = Rig(overrides={"spin": "off"})
    car = rig.put(27, gear=3, tires=2)
    rig.turn(3, 20, rig.to(35, 8))
    assert car.cause is Cause.OVERSHOOT


def test_braking_costs_a_brake_for_each_space_not_moved():
    rig = Rig()
    car = rig.put(28, gear=3)
    rig.turn(3, 20)
    with refused("formule_de.too_short", IllegalError):
        rig.play(rig.to(31, 3))
    rig.play(rig.to(33, 5))
    assert wear(car, "brakes", "tires") == (1, 6)


@pytest.mark.parametrize(
    ("lost", "left"), [(1, (3, 6)), (2, (2, 6)), (3, (1, 6)), (4, (1, 5)), (5, (1, 4)), (6, (1, 3))]
)
def test_being_blocked_costs_brakes_then_tires(lost, left):
    rig = Rig(4)
    car = rig.put(40, gear=4)
    rig.wall(52 - lost)  # the middle lane's row is half a space on, so a car can go one space further there
    rig.turn(4, 20)
    assert max(spaces for _, spaces in rig.race.choices()) == 12 - lost
    rig.play(rig.to(51 - lost, 12 - lost, MIDDLE))
    assert wear(car, "brakes", "tires") == left


@pytest.mark.parametrize(("lost", "held"), [(7, {}), (2, {"brakes": 1}), (5, {"tires": 1})])
def test_a_blocked_car_that_cannot_pay_is_out_and_damages_the_car_ahead(lost, held):
    rig = Rig(4)
    car = rig.put(40, gear=4, **held)
    rig.wall(52 - lost)
    rig.turn(4, 20, rig.to(51 - lost, 12 - lost, MIDDLE))
    assert (car.cause, wear(rig.cars[2], "bodywork")) == (Cause.BLOCKED, 2)


def test_a_driver_point_buys_one_space_once():
    rig = Rig(points=1)
    car = rig.put(40)
    rig.turn(1, 1)
    assert not rig.ends(3)
    rig.play(rig.to(42, 2))
    with refused("formule_de.no_driver_point", IllegalError):
        rig.turn(1, 1, rig.to(44, 2))
    assert car.driver_points_spent == 1


def test_a_move_that_eliminates_before_the_line_is_no_finish():
    rig = Rig()
    car = rig.put(85, gear=6, lap=3, rsj=True)
    rig.turn(6, 18, rig.to(3, 34))
    assert (car.cause, car.lap, rig.board.finished) == (Cause.HEAVY_OVERSHOOT, 3, [])


def test_a_corner_beyond_the_flag_does_not_count():
    rig = Rig()
    car = rig.put(115, gear=6, lap=3, rsj=True, tires=0)
    rig.turn(6, SAFE, rig.to(34, 35))
    assert rig.board.finished == [car]


@pytest.mark.parametrize("step", [3, "left", (), (1,), ("a", 2), (True, True), (1, 2, 3), (-5, 1), (10**9, 1), (1, -1)])
def test_nonsense_is_refused_and_changes_nothing(step):
    rig = Rig()
    rig.put(40)
    rig.turn(1, 1)
    before = list(rig.race.history)
    with pytest.raises((IllegalError, MalformedError)):
        rig.play(step)
    assert rig.race.history == before
