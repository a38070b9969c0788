"""The table of tires, and the championship's four optional rules."""

import pytest

from rules.championship.accidents import AccidentRules
from rules.championship.terms import Cause, OptionalRule, Status
from rules.errors import IllegalError
from rules.formule_de.race import FormuleRace
from tests.rules.formule_de.rig import RAIN, SAFE, SUN, Rig, setup, wear
from tests.support.messages import refused

VOTED = [OptionalRule.SOFT_AND_RAIN_TIRES]


def six_spaces(row, weather, compound, lap, options=(), **fitted):
    rig = Rig(weather=weather, options=options)
    rig.put(row, gear=3, compound=compound, lap=lap, **fitted)
    rig.turn(3, 6)
    return rig.free_lengths()


@pytest.mark.parametrize(
    ("options", "weather", "compound", "on_straight", "into_corner"),
    [
        ((), SUN, "hard", [(6, 6)] * 3, [(6, 6)] * 3),
        ((), SUN, "soft", [(6, 7), (6, 6), (5, 5)], [(6, 6)] * 3),
        ((), SUN, "rain", [(6, 6)] * 3, [(6, 6)] * 3),
        ((), RAIN, "hard", [(6, 6)] * 3, [(9, 9)] * 3),
        ((), RAIN, "soft", [(6, 6), (6, 6), (5, 5)], [(9, 9)] * 3),
        ((), RAIN, "rain", [(6, 6)] * 3, [(7, 7)] * 3),
        (VOTED, SUN, "soft", [(6, 7), (6, 6), (5, 5)], [(6, 7), (6, 6), (5, 5)]),
        (VOTED, RAIN, "soft", [(6, 6), (6, 6), (5, 5)], [(9, 9), (9, 9), (8, 8)]),
        (VOTED, RAIN, "rain", [(6, 6)] * 3, [(7, 7)] * 3),
    ],
)
def test_tires_change_the_length_of_a_move_by_lap(options, weather, compound, on_straight, into_corner):
    assert [six_spaces(40, weather, compound, lap, options) for lap in (1, 2, 3)] == on_straight
    assert [six_spaces(70, weather, compound, lap, options) for lap in (1, 2, 3)] == into_corner


def test_a_move_that_starts_in_a_corner_slides_too():
    assert six_spaces(33, RAIN, "hard", 1, owed=0) == (9, 9)


@pytest.mark.parametrize(
    ("options", "weather", "compound", "costs"),
    [
        ((), SUN, "hard", [1, 1, 1]),
        ((), SUN, "soft", [2, 2, 3]),
        ((), SUN, "rain", [2, 2, 3]),
        ((), RAIN, "hard", [1, 1, 1]),
        ((), RAIN, "soft", [2, 2, 3]),
        ((), RAIN, "rain", [1, 1, 1]),
        (VOTED, SUN, "soft", [2, 3, 3]),
        (VOTED, SUN, "rain", [2, 2, 2]),
        (VOTED, RAIN, "soft", [2, 3, 3]),
        (VOTED, RAIN, "rain", [1, 1, 1]),
    ],
)
def test_tires_multiply_an_overshoot_by_lap(options, weather, compound, costs):
    for lap, cost in enumerate(costs, start=1):
        rig = Rig(weather=weather, options=options)
        car = rig.put(33, compound=compound, lap=lap)
        rig.turn(1, 1, rig.to(34, 1))
        assert wear(car, "tires") == 6 - cost


@pytest.mark.parametrize(
    ("step", "rule"), [(("hard", "high", "standard"), "High Wing"), (("hard", "normal", "rsj407c"), "RSJ407C")]
)
def test_a_fitting_is_refused_until_it_is_voted_in(step, rule):
    race = FormuleRace(setup())
    race.play(SUN)
    assert len(race.choices()) == 3
    with refused("formule_de.not_voted_in", IllegalError):
        race.play(step)
    race = FormuleRace(setup(options=OptionalRule))
    race.play(SUN)
    assert step in race.choices()


@pytest.mark.parametrize(
    ("fitted", "gear", "roll", "spaces"),
    [
        ({"wing": True}, 4, 20, 11),
        ({"wing": True}, 5, 20, 18),
        ({"wing": True}, 6, 20, 26),
        ({"wing": True}, 6, 9, 25),
        ({"rsj": True}, 4, 16, 11),
        ({"rsj": True}, 4, 17, 12),
        ({"rsj": True}, 5, 15, 18),
        ({"rsj": True}, 5, 16, 21),
        ({"rsj": True}, 6, 13, 27),
        ({"rsj": True}, 6, 14, 32),
        ({"rsj": True, "wing": True}, 6, 20, 26),
        ({"rsj": True, "wing": True, "compound": "soft", "lap": 3}, 5, 20, 17),
    ],
)
def test_the_engine_adds_then_the_wing_caps_then_the_tires_count(fitted, gear, roll, spaces):
    rig = Rig()
    rig.put(35, gear=gear, **fitted)
    rig.turn(gear, roll)
    assert rig.free_lengths() == (spaces, spaces)


@pytest.mark.parametrize(("row", "shortest"), [(40, 6), (70, 5), (29, 5), (33, 5)])
def test_the_high_wing_may_drop_a_space_on_a_move_that_meets_a_corner(row, shortest):
    assert six_spaces(row, SUN, "hard", 1, wing=True) == (shortest, 6)


@pytest.mark.parametrize(("roll", "spaces"), [(1, 11), (20, 23)])
def test_the_rsj407c_is_checked_once_on_each_of_its_own_fast_moves(roll, spaces):
    rig = Rig()
    car = rig.put(35, gear=5, rsj=True)
    rig.turn(5, roll, rig.to(35 + spaces, spaces), 4)
    assert (rig.done, wear(car, "engine")) == (True, 2)


def test_the_rsj407c_is_checked_twice_when_another_car_sets_it_off():
    rig = Rig(2)
    rig.put(35, gear=5)
    other = rig.put(10, gear=5, car=1, rsj=True)
    rig.turn(5, 19, rig.to(55, 20), SAFE, 1, 1)
    assert (rig.done, wear(other, "engine")) == (True, 1)


def start_and_blow(row, lap=1):
    rig = Rig(options=[OptionalRule.VEHICLE_INERTIA])
    car = rig.put(row, gear=5, lap=lap, engine=1, tires=0)
    rig.play(10, 5, 20, rig.to(row + 20, 20), 1)
    return rig, car


def test_a_broken_engine_rolls_on_by_its_gear_and_may_seize():
    rig, car = start_and_blow(35)
    assert (car.running, {spaces for _, spaces in rig.race.choices()}) == (True, {5})
    rig.play(rig.to(60, 5), 11)
    assert (rig.race.outcome().cars[0].cause, rig.has_debris(60)) == (Cause.ENGINE, True)


def test_a_coasting_car_moves_one_fewer_each_turn_and_pays_for_no_corner():
    rig, car = start_and_blow(48)
    rig.play(rig.to(73, 5), 10, rig.to(77, 4), rig.to(80, 3), rig.to(82, 2), rig.to(83, 1))
    assert (rig.done, car.cause) == (True, Cause.ENGINE)


def test_a_broken_car_that_crosses_the_line_is_a_finisher():
    rig, _ = start_and_blow(92, lap=3)
    rig.play(rig.to(1, 5))
    result = rig.race.outcome().cars[0]
    assert (result.status, result.place, result.cause) == (Status.FINISHED, 1, None)


def test_a_broken_car_cannot_be_repaired():
    rig, _ = start_and_blow(86)
    with refused("formule_de.coast_exactly", IllegalError):
        rig.play("pit")


def test_lost_suspension_gives_one_move_and_the_wreck_blocks_until_the_turn_ends():
    rig = Rig(2, options=[OptionalRule.VEHICLE_INERTIA])
    wreck = rig.put(40, gear=3, suspension=1)
    rig.put(38, car=1)
    rig.board.traffic.drop_debris(rig.space(44))
    rig.play(10, 3, 1, rig.to(44, 4), 1)
    rig.play(10, 2, 20, rig.to(42, 4))
    rig.play(rig.to(47, 3))
    rig.play(3, 3)
    assert rig.to(47, 5) not in rig.race.choices()
    rig.play(rig.to(46, 5, lane=2))
    assert (wreck.running, wreck.cause) == (False, Cause.SUSPENSION)


def test_the_rsj407c_is_checked_after_a_spin():
    rig = Rig()
    car = rig.put(23, gear=5, rsj=True, tires=1)
    rig.turn(5, 1, rig.to(34, 11), 1)
    assert (rig.done, car.gear, wear(car, "engine")) == (True, 0, 2)


def test_the_rsj407c_is_checked_once_as_it_turns_into_the_pits():
    rig = Rig()
    car = rig.put(100, gear=5, rsj=True)
    rig.turn(5, 10, "pit", 1)
    assert wear(car, "engine") == 2
    rig.play(("hard",), SAFE)
    assert rig.done


def test_a_coasting_car_may_take_any_lane_out_of_a_corner():
    rig, _ = start_and_blow(48)
    rig.play(rig.to(73, 5), 10, rig.to(77, 4))
    assert {lane for _, lane in rig.ends(3) - {None}} == {0, 1, 2}


def hit_on_the_way(leader_row, **changes):
    """Car 2 loses its last bodywork point against the leader, with 3 spaces of inertia."""
    rig = Rig(3, options=[OptionalRule.VEHICLE_INERTIA], accidents=AccidentRules(), **changes)
    rig.put(leader_row, gear=1)
    wreck = rig.put(leader_row - 4, gear=3, car=1, bodywork=1)
    rig.put(leader_row - 20, car=2)
    rig.play(10, 1, 1, rig.to(leader_row + 1, 1))
    rig.play(10, 3, 1, rig.to(leader_row, 4), SAFE, 1)
    return rig, wreck


def test_the_accident_roll_is_made_when_the_car_breaks_so_a_lap_1_crash_restarts_the_race():
    rig, wreck = hit_on_the_way(114)  # the leader would complete lap 1 on its next move
    assert (rig.rolling, wreck.running) == (True, True)
    rig.play(1, 20)
    assert [(roll.car, roll.first_lap) for roll in rig.board.accidents] == [(1, True)]
    assert (rig.board.restarts, rig.board.retired) == (1, [wreck])


def test_a_wreck_rolls_once_though_it_leaves_the_track_later():
    rig, wreck = hit_on_the_way(50)
    rig.play(SAFE, 10, 1, 1, rig.to(31, 1))
    rig.play(1, 1, rig.to(52, 1))
    rig.play(rig.race.choices()[0], 1, 1, rig.to(32, 1))
    assert (wreck.running, len(rig.board.accidents), rig.rolling) == (False, 1, False)


def test_a_broken_car_that_cannot_move_stays_until_the_end_of_the_next_turn():
    rig = Rig(2, options=[OptionalRule.VEHICLE_INERTIA])
    wreck = rig.put(50, gear=5, engine=1)
    rig.put(10, car=1)
    rig.play(10, 1)  # skipping three gears takes the last engine point
    rig.play(10, 1, 1, rig.to(11, 1))
    assert (wreck.cause, wreck.running) == (Cause.ENGINE, True)
    rig.play(1, 1, rig.to(12, 1))
    assert not wreck.running
