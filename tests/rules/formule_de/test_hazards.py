"""Collision, Engine, Debris and suspension, Drafting and Weather."""

import pytest

from rules.championship.terms import Cause
from rules.errors import IllegalError
from rules.formule_de.circuit import LEFT, MIDDLE, RIGHT
from rules.formule_de.move import STAY
from tests.rules.formule_de.rig import RAIN, SAFE, SUN, VARIABLE, Rig, wear
from tests.support.messages import refused


@pytest.mark.parametrize(
    ("row", "lane", "rolls"),
    [
        (42, LEFT, True),
        (41, MIDDLE, True),
        (40, MIDDLE, True),
        (42, MIDDLE, False),
        (41, RIGHT, False),
        (43, LEFT, False),
    ],
)
def test_ending_beside_or_right_behind_a_car_calls_for_rolls(row, lane, rolls):
    rig = Rig(2)
    rig.put(40)
    rig.put(row, lane, car=1)
    rig.turn(1, 1, rig.to(41, 1))
    assert rig.rolling is rolls


@pytest.mark.parametrize(("weather", "roll", "left"), [(SUN, 1, 2), (SUN, 2, 3), (RAIN, 2, 2), (RAIN, 3, 3)])
def test_each_car_rolls_once_and_the_mover_once_for_each(weather, roll, left):
    rig = Rig(3, weather)
    mover = rig.put(40)
    others = rig.put(41, MIDDLE, car=1), rig.put(42, car=2)
    rig.turn(1, 1, rig.to(41, 1), roll, roll, roll, SAFE)
    assert rig.done
    assert [wear(car, "bodywork") for car in (mover, *others)] == [left] * 3
    assert rig.has_debris(41) is (left == 2)


def test_the_mover_loses_bodywork_for_a_car_that_it_eliminates():
    rig = Rig(2)
    mover, other = rig.put(40), rig.put(42, car=1, bodywork=1)
    rig.turn(1, 1, rig.to(41, 1), 1, SAFE)
    assert (other.cause, wear(mover, "bodywork")) == (Cause.BODYWORK, 2)


@pytest.mark.parametrize(("weather", "roll", "left"), [(SUN, 4, 2), (SUN, 5, 3), (RAIN, 3, 2), (RAIN, 4, 3)])
def test_a_19_in_fifth_checks_every_engine_in_fifth_or_sixth(weather, roll, left):
    rig = Rig(3, weather)
    cars = rig.put(35, gear=5), rig.put(10, gear=6, car=1), rig.put(5, gear=4, car=2)
    rig.turn(5, 19, rig.to(55, 20), roll, roll)
    assert rig.done
    assert [wear(car, "engine") for car in cars] == [left, left, 3]
    assert rig.has_debris(10) is (left == 2)


@pytest.mark.parametrize(("gear", "roll", "end"), [(5, 18, 19), (4, 20, 12)])
def test_a_lower_roll_or_gear_checks_nothing(gear, roll, end):
    rig = Rig()
    rig.put(35, gear=gear)
    rig.turn(gear, roll, rig.to(35 + end, end))
    assert rig.done


def test_the_last_engine_point_eliminates():
    rig = Rig()
    car = rig.put(35, gear=5, engine=1)
    rig.turn(5, 20, rig.to(55, 20), 1)
    assert (car.running, car.cause) == (False, Cause.ENGINE)


@pytest.mark.parametrize("row", [42, 44])
@pytest.mark.parametrize(("weather", "roll", "left"), [(SUN, 4, 1), (SUN, 5, 2), (RAIN, 5, 1), (RAIN, 6, 2)])
def test_crossing_or_landing_on_debris_risks_the_suspension(row, weather, roll, left):
    rig = Rig(weather=weather)
    car = rig.put(40, gear=2)
    rig.board.traffic.drop_debris(rig.space(row))
    rig.turn(2, 20, rig.to(44, 4), roll)
    assert (rig.done, wear(car, "suspension")) == (True, left)


def test_a_car_steers_round_debris_when_it_can():
    rig = Rig()
    rig.put(40, gear=3)
    for row, lane in ((41, MIDDLE), (45, LEFT), (47, RIGHT), (42, RIGHT)):
        rig.board.traffic.drop_debris(rig.space(row, lane))
    rig.turn(3, 20, rig.to(47, 8, MIDDLE))
    assert rig.done


def test_a_car_stops_where_its_suspension_breaks_and_does_not_finish():
    rig = Rig()
    car = rig.put(112, gear=3, lap=3, suspension=1)
    rig.board.traffic.drop_debris(rig.space(114))
    rig.turn(3, 20, rig.to(4, 8), 1)
    assert (car.cause, car.spot.space, rig.board.finished) == (Cause.SUSPENSION, rig.space(114), [])


def behind_a_car(row=47, mine=4, theirs=4, cars=2, **held):
    rig = Rig(cars)
    rig.put(row - 7, gear=mine, **held)
    rig.put(row + 1, gear=theirs, car=1)
    return rig


def test_a_draft_is_three_spaces_out_and_back_in_or_over_and_straight():
    rig = behind_a_car()
    rig.turn(4, 1, rig.to(47, 7))
    assert rig.ends(3) == {(49, LEFT), (49, MIDDLE), (49, RIGHT)}
    rig.play(rig.to(49, 3, RIGHT))
    assert rig.done


def test_a_draft_may_be_declined_and_then_the_cars_may_touch():
    rig = behind_a_car()
    rig.turn(4, 1, rig.to(47, 7), STAY)
    assert rig.rolling


@pytest.mark.parametrize(("mine", "roll", "theirs"), [(3, 11, 3), (4, 1, 3), (4, 1, 5), (4, 4, 4)])
def test_there_is_no_draft_in_a_low_gear_a_lower_gear_or_after_braking(mine, roll, theirs):
    rig = behind_a_car(mine=mine, theirs=theirs)
    rig.turn(mine, roll, rig.to(47, 7))
    assert rig.rolling


def test_drafts_chain():
    rig = behind_a_car(cars=3)
    rig.put(50, RIGHT, gear=4, car=2)
    rig.turn(4, 1, rig.to(47, 7), rig.to(49, 3, RIGHT))
    assert rig.race.pending.kind == "draft"


def test_braking_may_shorten_a_draft():
    rig = behind_a_car()
    rig.turn(4, 1, rig.to(47, 7), rig.to(48, 2, RIGHT))
    assert wear(rig.cars[0], "brakes") == 3


def test_drafting_into_a_corner_costs_a_brake():
    rig = behind_a_car(28)
    rig.turn(4, 1, rig.to(28, 7), rig.to(30, 3, RIGHT))
    assert wear(rig.cars[0], "brakes") == 3
    rig = behind_a_car(28, brakes=0)
    with refused("formule_de.not_enough_brakes", IllegalError):
        rig.turn(4, 1, rig.to(28, 7), rig.to(30, 3, RIGHT))


@pytest.mark.parametrize(
    ("roll", "sky"),
    [(5, "weather.rain"), (6, "weather.variable_dry"), (10, "weather.variable_dry"), (11, "weather.sun")],
)
def test_the_weather_is_read_from_the_circuits_bands(roll, sky):
    assert Rig(weather=roll).board.weather.message.id == sky


@pytest.mark.parametrize(
    ("rolls", "sky"),
    [
        ([RAIN], "weather.variable_wet"),
        ([RAIN, VARIABLE], "weather.variable_dry"),
        ([RAIN, SUN, RAIN], "weather.variable_wet"),
        ([RAIN, VARIABLE, RAIN], "weather.variable_wet"),
        ([SUN, RAIN, RAIN], "weather.rain"),
        ([SUN, SUN], "weather.sun"),
    ],
)
def test_variable_weather_follows_each_engine_trigger_until_two_alike_fix_it(rolls, sky):
    rig = Rig(weather=VARIABLE)
    for roll in rolls:
        car = rig.put(35, gear=5)
        rig.turn(5, 20, rig.to(55, 20), SAFE, roll)
    assert (rig.board.weather.message.id, car.handling.grip.slide > 0) == (sky, "wet" in sky or sky == "weather.rain")
