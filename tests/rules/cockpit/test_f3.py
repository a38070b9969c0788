from itertools import product

import pytest

from rules.championship.terms import Cause, Game, Status
from rules.cockpit.car import State
from rules.cockpit.corrections import IDLE_TURNS
from rules.cockpit.race import CockpitRace
from rules.engine.race import Decision, Roll
from rules.errors import IllegalError
from tests.rules.cockpit import rig
from tests.rules.cockpit.rig import EAST, NORTH_EAST, SOUTH_EAST, WEST, on_the_grid, pins, play, setup, square, where
from tests.support.messages import refused

F3 = Game.COCKPIT_F3


def under_way(*places, **rest):
    return rig.under_way(*places, game=F3, **rest)


def test_the_grid_is_drawn_by_die_with_rerolls_and_may_leave_squares_empty():
    race = play(CockpitRace(setup(3, F3, qualifying=False)), 5, 5, 2, 5, 2, 6)
    assert [car.square for car in race.cars] == [race.board.grid[slot] for slot in (4, 1, 5)]
    assert [car.index for car in race.grid] == [1, 0, 2]


def test_cars_always_play_in_grid_order():
    race = play(under_way((28, 6, 1), (40, 8, 3)), (1, EAST, 0), (3, EAST, 0))
    assert race.pending == Decision(0, "move")


def test_three_teams_of_two_fill_the_grid_and_a_seventh_car_is_refused():
    assert [car.status for car in rig.raced(setup(6, F3), 1).outcome().cars] == [Status.FINISHED] * 6
    with refused("setup.field_size", IllegalError, most=6, cars=7):
        CockpitRace(setup(7, F3))


def test_26_of_the_36_throws_see_the_green_light():
    away = [dice for dice in product(range(1, 7), repeat=2) if play(on_the_grid(1, F3), *dice).moves == 0]
    assert len(away) == 26
    assert min(map(sum, away)) == 6


def test_a_late_starter_waits_one_turn_and_does_not_roll_again():
    race = play(on_the_grid(2, F3), 2, 3)
    assert (race.pending, race.cars[0].gear) == (Roll(6), 0)
    play(race, 3, 3, (1, EAST, 0), (1, EAST, 0))
    assert (where(race, 0), where(race, 1)) == ((24, 6), (23, 7))


@pytest.mark.parametrize("gear", range(1, 7))
def test_a_gear_moves_exactly_its_number_of_squares(gear):
    assert where(play(under_way((28, 6, gear)), (gear, EAST, 0))) == (28 + 2 * gear, 6)


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ((5, EAST, 0), "cockpit.gear_change"),
        ((1, EAST, 0), "cockpit.gear_change"),
        ((3, 2, 0), "cockpit.turn_too_sharp"),
        ((3, EAST, 1), "cockpit.no_brakes"),
        ("faster", "cockpit.not_a_move"),
    ],
)
def test_an_illegal_move_is_refused_with_the_reason(step, reason):
    with refused(reason, IllegalError):
        under_way((28, 6, 3)).play(step)


def test_from_neutral_a_car_may_face_any_side():
    assert {step[:2] for step in under_way((31, 7, 0)).choices()} == set(product((0, 1), range(6)))


def test_figures_2_and_3_stopping_on_oil_spins_the_car_and_pointing_it_takes_a_turn():
    race = play(under_way((35, 7, 3)), (3, EAST, 0))
    car = race.cars[0]
    assert (where(race), car.gear, car.heading) == ((41, 7), 0, WEST)
    play(race, NORTH_EAST)
    assert (where(race), car.gear, race.turn) == ((41, 7), 0, 3)
    assert where(play(race, (1, NORTH_EAST, 0))) == (42, 6)


def test_driving_over_oil_is_harmless():
    assert play(under_way((35, 7, 4)), (4, EAST, 0)).cars[0].gear == 4


def test_figures_5_and_6_a_car_in_the_gravel_returns_in_1st_next_to_the_square_it_left():
    race = play(under_way((36, 6, 4)), (4, SOUTH_EAST, 0))
    assert (where(race), race.cars[0].gear, race.cars[0].state) == ((39, 9), 0, State.IN_GRAVEL)
    assert race.choices() == [square(race, 40, 8)]
    play(race, square(race, 40, 8))
    assert (where(race), race.cars[0].gear, pins(race)) == ((40, 8), 1, (0, 0, 0, 0))


def test_a_second_car_off_at_the_same_place_takes_the_next_patch_of_gravel():
    race = play(under_way((37, 7, 2), (36, 6, 3)), (2, SOUTH_EAST, 0), (3, SOUTH_EAST, 0))
    assert (where(race, 0), where(race, 1)) == ((39, 9), (37, 9))


def test_a_car_waits_in_the_gravel_while_its_ways_back_are_taken():
    race = under_way((37, 7, 2), (36, 8, 1), (42, 8, 1, WEST))
    play(race, (2, SOUTH_EAST, 0), (1, EAST, 0), (1, WEST, 0))
    assert race.choices() == ["wait"]


def test_figure_7_the_hitter_stops_behind_at_pm_and_the_car_hit_drops_to_1st():
    race = play(under_way((28, 6, 5), (34, 6, 4)), (5, EAST, 0))
    assert [(where(race, car), race.cars[car].gear) for car in (0, 1)] == [((32, 6), 0), ((34, 6), 1)]


def test_a_collision_comes_before_the_oil_that_the_hitter_stops_on():
    race = play(under_way((35, 7, 5), (43, 7, 4)), (5, EAST, 0))
    assert (where(race), race.cars[0].state) == ((41, 7), State.RACING)


def test_f3_has_no_new_start():
    race = play(on_the_grid(2, F3), 1, 1, 6, 6, (1, EAST, 0), (1, EAST, 0), (1, NORTH_EAST, 0))
    assert (race.track.restarts, race.cars[0].gear, race.cars[1].gear) == (0, 1, 0)


def test_figure_8_the_line_must_be_crossed_and_the_race_goes_on_until_all_have():
    race = play(under_way((18, 6, 3), (18, 8, 4), crossings=7), (3, EAST, 0), (4, EAST, 0))
    assert [car.state for car in race.cars] == [State.RACING, State.FINISHED]
    play(race, (3, EAST, 0))
    assert race.pending is None
    assert [(car.car, car.place, car.laps) for car in race.outcome().cars] == [(1, 1, 7), (0, 2, 7)]


@pytest.mark.parametrize(("order", "winner"), [("crossing", 0), ("distance", 1)])
def test_cars_that_finish_in_one_round_are_placed_as_the_table_says(order, winner):
    race = under_way((24, 6, 1), (24, 8, 6), crossings=7, overrides={"race.finish_order": order})
    assert play(race, (1, EAST, 0), (6, EAST, 0)).outcome().cars[0].car == winner


@pytest.mark.parametrize(("whole_laps", "laps"), [("yes", 1), ("no", 2)])
def test_backing_over_the_line_and_crossing_it_again_is_not_a_lap(whole_laps, laps):
    race = under_way((26, 6, 0), overrides={"race.whole_laps": whole_laps})
    assert play(race, (1, WEST, 0), (0, WEST, 0), (1, EAST, 0)).cars[0].laps == laps


def test_a_driver_who_gets_nowhere_is_flagged_off():
    race = under_way((28, 6, 0))
    while race.pending:
        race.play((0, EAST, 0))
    assert [(car.status, car.cause) for car in race.outcome().cars] == [(Status.RETIRED, Cause.OTHER)]
    assert race.turn == IDLE_TURNS


def test_a_driver_who_gets_nowhere_in_qualifying_is_flagged_in_and_starts_last():
    race = CockpitRace(setup(1, F3))
    play(race, race.choices()[0], *[(0, EAST, 0)] * IDLE_TURNS)
    assert (race.session, race.qualified[0].lap.moves > race.board.length) == (None, True)


@pytest.mark.parametrize("dice", [(6, 6), (1, 1)])
def test_a_car_leaves_the_grid_forwards_in_1st(dice):
    race = play(on_the_grid(1, F3), *dice)
    assert race.choices() == [(1, EAST, 0)]
    for step in ((0, EAST, 0), (1, WEST, 0)):
        with refused("cockpit.off_the_grid", IllegalError):
            race.play(step)


def test_after_a_skid_a_car_leaves_by_the_side_that_it_was_pointed_at():
    race = play(under_way((35, 7, 3)), (3, EAST, 0), NORTH_EAST, (0, NORTH_EAST, 0))
    assert race.choices() == [(0, NORTH_EAST, 0), (1, NORTH_EAST, 0)]
    with refused("cockpit.as_pointed", IllegalError):
        race.play((1, EAST, 0))
    assert len({heading for _, heading, _ in play(race, (1, NORTH_EAST, 0)).choices()}) == 3
