from itertools import product

import pytest

from rules.cockpit.car import State
from rules.engine.race import Decision, Roll
from rules.errors import IllegalError
from tests.rules.cockpit.rig import EAST, NORTH_EAST, RAIN, SOUTH_EAST, pins, play, under_way, where
from tests.support.messages import refused


def stopped(*positions, **rest):
    race = under_way((15, 9, 1), **rest)
    race.cars[0].panel.pins[:] = positions
    race.track.set_limiter(race.cars[0])
    return play(race, (0, EAST, 0))


def test_engaging_pm_takes_a_turn_without_moving_and_repairs_begin_on_the_next():
    race = stopped(1, 0, 0, 0)
    assert (where(race), race.turn, race.pending) == ((15, 9), 2, Decision(0, "pit"))


def test_it_is_forbidden_to_change_up_in_the_pits_before_stopping():
    race = play(under_way((11, 7, 2)), (2, SOUTH_EAST, 0))
    with refused("cockpit.no_change_up_in_pits", IllegalError):
        race.play((3, EAST, 0))


def test_a_car_that_enters_too_fast_cannot_stop_and_drives_on():
    race = play(under_way((13, 9, 6)), (5, EAST, 0), (4, NORTH_EAST, 1))
    assert (where(race), race.pending) == ((26, 6), Decision(0, "move"))


def test_quick_repairs_take_a_turn_for_each_pin():
    race = play(stopped(4, 10, 2, 3), "spoiler")
    assert pins(race) == (4, 10, 0, 3)
    play(race, "suspension", "slick", "brakes")
    assert (pins(race), race.turn, race.cars[0].top) == ((0, 0, 0, 0), 6, 6)


def test_figure_10_suspension_at_7_takes_two_turns():
    race = play(stopped(7, 0, 0, 0), "suspension")
    assert pins(race) == (4, 0, 0, 0)
    assert pins(play(race, "suspension")) == (0, 0, 0, 0)


def test_suspension_beyond_repair_costs_two_gears_whatever_else_is_mended():
    race = play(stopped(8, 9, 0, 0), "slick")
    with refused("cockpit.not_a_job", IllegalError):
        race.play("suspension")
    assert race.cars[0].top == 4


@pytest.mark.parametrize("wear", [0, 5])
def test_the_tyre_type_changes_in_the_turn_that_the_tyres_are_replaced(wear):
    race = play(stopped(0, wear, 0, 0, card=RAIN), "biscoito")
    assert (pins(race), race.cars[0].top, race.choices()) == ((0, 0, 0, 0), 6, ["slick", "leave"])


def test_30_of_the_36_throws_get_the_mechanics_signal():
    throws = product(range(1, 7), repeat=2)
    held = [dice for dice in throws if play(stopped(0, 0, 0, 0), "leave", *dice).cars[0].state is not State.RACING]
    assert held == [(face, face) for face in range(1, 7)]


def test_after_a_double_the_car_rolls_again_next_turn_and_may_then_change_up_in_the_pits():
    race = play(stopped(0, 0, 0, 0), "leave", 3, 3)
    assert (race.pending, race.turn) == (Roll(6), 3)
    assert where(play(race, 3, 4, (1, EAST, 0), (2, EAST, 0))) == (21, 9)


def test_on_the_mechanics_signal_a_car_engages_1st():
    race = play(stopped(0, 0, 0, 0), "leave", 3, 4)
    assert {gear for gear, _, _ in race.choices()} == {1}
    with refused("cockpit.on_the_signal", IllegalError):
        race.play((0, EAST, 0))


def test_standing_just_outside_the_pits_is_no_stop_inside_them():
    race = play(under_way((12, 8, 0)), (1, SOUTH_EAST, 0))
    assert race.cars[0].square in race.board.pits
    with refused("cockpit.no_change_up_in_pits", IllegalError):
        race.play((2, EAST, 0))
