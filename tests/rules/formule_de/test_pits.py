"""Pit lane, Tire stop and Repair stop."""

from dataclasses import replace

import pytest

from rules.engine.sample import sample_field
from rules.errors import IllegalError
from rules.formule_de.handling import Compound
from rules.formule_de.move import PIT
from tests.rules.formule_de.rig import Rig, wear
from tests.support.messages import refused


def in_the_pit(cars=1, **held):
    rig = Rig(cars)
    rig.put(100, gear=5, **held)
    rig.turn(5, 17, PIT)
    return rig


def test_a_car_needs_no_exact_roll_to_reach_its_pit():
    rig = in_the_pit()
    assert (rig.cars[0].spot is rig.cars[0].bay, rig.race.pending.kind) == (True, "pit_stop")


def test_pit_1_is_the_farthest_from_the_exit():
    field = [replace(entrant, pit=pit) for entrant, pit in zip(sample_field(4), (5, 1, 3, 1), strict=True)]
    cars = Rig(4, entrants=tuple(field)).cars
    assert [car.index for car in sorted(cars, key=lambda car: car.bay.space.start)] == [1, 3, 2, 0]


def test_more_teams_than_pits_keep_their_order():
    field = [replace(entrant, pit=10 - car) for car, entrant in enumerate(sample_field(10))]
    starts = [car.bay.space.start for car in Rig(10, entrants=tuple(field)).cars]
    assert starts == sorted(set(starts), reverse=True)


@pytest.mark.parametrize(
    ("place", "reason"),
    [
        ({"row": 100, "lap": 3}, "formule_de.pits_closed"),
        ({"row": 100, "lap": 0}, "formule_de.pits_closed"),
        ({"row": 90}, "formule_de.pits_out_of_reach"),
    ],
)
def test_turning_in_is_refused_with_the_reason(place, reason):
    rig = Rig()
    rig.put(gear=4, **place)
    with refused(reason, IllegalError):
        rig.turn(4, 20, PIT)


def test_the_pit_lane_is_single_file_and_costs_nothing():
    rig = Rig(10)
    first, second = rig.put(104, gear=3, car=9), rig.put(90, gear=5, car=8)
    for car in range(8):
        rig.put(40 + 2 * car, car=car)
    rig.turn(3, 6, PIT, car=9)
    rig.turn(6, 1, PIT, car=8)
    rig.turn(6, 20, car=8)
    rig.turn(2, 20, car=8)
    assert rig.done
    assert second.spot.space.ahead is first.spot.space
    assert second.wear == list(second.design)


@pytest.mark.parametrize(("roll", "spaces"), [(1, 1), (2, 1), (9, 5), (10, 5)])
def test_a_quick_tire_stop_moves_half_the_roll_at_once_in_fourth(roll, spaces):
    rig = in_the_pit(tires=1)
    rig.play(("soft",), roll)
    car = rig.cars[0]
    assert (wear(car, "tires"), car.fittings.compound, car.gear) == (6, Compound.SOFT, 4)
    assert rig.free_lengths() == (spaces, spaces)


def test_after_a_slow_stop_a_car_leaves_next_turn_in_fourth_or_lower_with_no_soft_bonus():
    rig = in_the_pit()
    rig.play(("soft",), 11)
    assert rig.done
    rig.turn()
    assert rig.race.choices() == [1, 2, 3, 4]
    rig.play(4, 1)
    assert rig.free_lengths() == (7, 7)


def test_a_set_fitted_before_the_line_is_new_on_the_next_lap():
    rig = in_the_pit()
    rig.play(("soft",), 11)
    rig.turn(4, 20)
    rig.play(rig.race.choices()[0])
    assert (rig.cars[0].lap, rig.cars[0].handling.grip.bonus) == (2, 1)


def test_a_repair_stop_restores_two_points_a_race_and_is_never_quick():
    rig = in_the_pit(tires=0, brakes=1, engine=2)
    for step, reason in [
        (("hard", "brakes", "brakes", "engine"), "formule_de.too_many_repairs"),
        (("hard", "engine", "engine"), "formule_de.repair_above_design"),
        (("hard", "tires"), "formule_de.not_repairable"),
        (("slick",), "formule_de.not_a_pit_stop"),
    ]:
        with refused(reason, IllegalError):
            rig.play(step)
    rig.play(("hard", "brakes", "engine"))
    assert (rig.done, wear(rig.cars[0], "tires", "brakes", "engine")) == (True, (6, 2, 3))
    rig.put(100, gear=5, lap=2)
    rig.turn(5, 17, PIT)
    assert rig.race.choices() == [("hard",), ("soft",), ("rain",)]
