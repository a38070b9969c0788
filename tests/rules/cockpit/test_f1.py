"""Pins are (suspension, tyres, spoiler, brakes)."""

import pytest

from rules.championship.terms import Cause, Status
from rules.cockpit.car import State
from rules.cockpit.race import CockpitRace
from rules.engine.race import Decision, Roll
from rules.errors import IllegalError
from tests.rules.cockpit.rig import (
    EAST,
    NORTH_EAST,
    RAIN,
    SOUTH_EAST,
    SUN,
    on_the_grid,
    pins,
    play,
    setup,
    under_way,
    where,
)
from tests.support.messages import refused


def worn(race, *positions, car=0):
    race.cars[car].panel.pins[:] = positions
    race.track.set_limiter(race.cars[car])
    return race


def gears(race):
    return {gear for gear, _, _ in race.choices()}


@pytest.mark.parametrize(("gear", "wear"), [(4, (1, 1, 0, 0)), (5, (2, 1, 1, 0)), (6, (2, 1, 1, 0))])
def test_figures_3_and_8_gravel_costs_more_at_high_speed(gear, wear):
    race = play(under_way((36, 6, gear)), (gear, SOUTH_EAST, 0))
    assert (pins(race), race.cars[0].gear) == (wear, 0)


def test_figure_4_each_lap_wears_the_tyres_but_leaving_the_grid_does_not():
    assert pins(play(under_way((24, 6, 2)), (2, EAST, 0))) == (0, 1, 0, 0)
    assert pins(play(under_way((24, 6, 2), crossings=0), (2, EAST, 0))) == (0, 0, 0, 0)


def test_a_skid_costs_only_time():
    race = play(under_way((29, 7, 6)), (6, EAST, 0))
    assert (race.cars[0].state, pins(race)) == (State.SPUN, (0, 0, 0, 0))


@pytest.mark.parametrize(
    ("hitter", "hit", "wear"),
    [(4, 6, [(0, 0, 1, 0), (1, 0, 0, 0)]), (5, 1, [(2, 1, 2, 1), (2, 0, 1, 0)])],
)
def test_figure_9_in_a_collision_it_is_the_hitters_speed_that_counts(hitter, hit, wear):
    race = play(under_way((28, 6, hitter), (34, 6, hit)), (hitter, EAST, 0))
    assert [pins(race, 0), pins(race, 1)] == wear
    assert [car.gear for car in race.cars] == [0, 1]


def test_fifth_gear_and_brakes_avoids_the_car_ahead_and_leaves_the_car_in_fifth():
    race = play(under_way((28, 6, 6), (38, 6, 1)), (5, EAST, 1), (1, EAST, 0))
    assert (where(race), pins(race), gears(race)) == ((36, 6), (0, 1, 0, 1), {4, 5, 6})


def test_brakes_at_position_3_may_not_be_used():
    race = play(worn(under_way((28, 6, 3)), 0, 0, 0, 2), (3, EAST, 1))
    with refused("cockpit.brakes_worn", IllegalError):
        race.play((3, EAST, 1))


@pytest.mark.parametrize(
    ("positions", "card", "top"),
    [
        ((4, 7, 2, 3), SUN, 6),
        ((5, 0, 0, 0), SUN, 5),
        ((7, 0, 0, 0), SUN, 5),
        ((7, 0, 3, 0), SUN, 4),
        ((7, 0, 3, 0), RAIN, 3),
        ((8, 0, 0, 0), SUN, 4),
        ((0, 8, 0, 4), SUN, 4),
        ((9, 10, 4, 5), RAIN, 1),
    ],
)
def test_speed_limits_add_up_but_never_below_1st(positions, card, top):
    assert worn(under_way((28, 6, 1), card=card), *positions).cars[0].top == top


def test_a_car_above_its_limit_drops_to_it_on_its_next_move():
    race = worn(under_way((28, 6, 6)), 7, 0, 3, 0)
    assert gears(race) == {4}
    with refused("cockpit.speed_limit", IllegalError):
        race.play((5, EAST, 0))


@pytest.mark.parametrize(
    ("positions", "cause"),
    [
        ((8, 0, 0, 0), Cause.SUSPENSION),
        ((0, 10, 0, 0), Cause.TIRES),
        ((0, 0, 3, 0), Cause.SPOILER),
        ((0, 0, 0, 5), Cause.BRAKES),
    ],
)
def test_a_pin_at_abandon_takes_the_car_off_the_board(positions, cause):
    race = under_way((28, 6, 6), (34, 6, 1))
    race.cars[0].panel.pins[:] = positions  # with the limiter left alone, so that it hits at high speed
    play(race, (5, EAST, 0))
    out = race.outcome().cars[-1]
    assert (out.car, out.status, out.cause, out.out_order) == (0, Status.RETIRED, cause, 1)
    assert list(race.track.occupied.values()) == [race.cars[1]]


def test_a_car_knocked_out_by_another_takes_no_more_turns():
    race = play(worn(under_way((28, 6, 4), (34, 6, 1)), 9, 0, 0, 0, car=1), (4, EAST, 0))
    assert (race.cars[1].state, race.pending) == (State.OUT, Decision(0, "move"))


def test_the_flag_comes_before_the_wear_of_the_last_lap():
    race = play(worn(under_way((24, 6, 2), crossings=7), 0, 10, 0, 0), (2, EAST, 0))
    assert race.outcome().cars[0].status is Status.FINISHED


def test_four_sun_cards_and_six_rain_forecast_60_percent_and_pole_chooses_tyres_first():
    race = CockpitRace(setup(2, grid=(1, 0)))
    assert race.pending == Roll(12)
    assert play(race, 6, 5).track.weather.chance_of_rain == 0.6
    assert race.pending == Decision(1, "tyres")
    assert play(race, "biscoito").pending == Decision(0, "tyres")
    assert play(race, "slick").pending == Roll(10)


@pytest.mark.parametrize(
    ("tyres", "card", "top"), [("slick", SUN, 6), ("slick", RAIN, 5), ("biscoito", SUN, 5), ("biscoito", RAIN, 6)]
)
def test_figure_6_unsuitable_tyres_cost_sixth_gear(tyres, card, top):
    assert on_the_grid(tyres=tyres, card=card).cars[0].top == top


def test_figure_7_the_weather_routine_comes_when_the_leader_reaches_the_point_rolled():
    race = play(on_the_grid(point=4), 6, 6, *[(gear, EAST, 0) for gear in (1, 2, 3, 4, 4)])
    assert (where(race), race.pending) == ((50, 6), Decision(0, "move"))
    assert play(race, (3, EAST, 0)).pending == Roll(10)
    assert play(race, RAIN, 4).cars[0].top == 5
    point = race.board.weather_points[3]
    assert race.track.weather.due_at == 2 * race.board.length - race.board.to_go[point]


LATE = (1, 1)
B_HITS_A = (*LATE, 6, 6, (1, EAST, 0), *LATE, (1, EAST, 0), (1, NORTH_EAST, 0))
C_HITS_A = (*LATE, *LATE, 6, 6, (1, EAST, 0), (1, EAST, 0), (1, EAST, 0), (2, EAST, 0))


def test_after_a_new_start_the_weather_pawn_counts_from_the_grid():
    race = on_the_grid(3, point=3)
    from_the_grid = race.track.weather.due_at
    race.track.weather.due_at += race.board.length  # as when the leader has passed the point that was then rolled
    assert play(race, *B_HITS_A).track.weather.due_at == from_the_grid


def test_a_collision_at_the_start_brings_a_new_start_with_no_damage():
    race = play(on_the_grid(3), *B_HITS_A)
    assert [car.square for car in race.cars] == race.board.grid[:3]
    assert [car.has_reserve for car in race.cars] == [True, False, True]
    assert (race.pending, pins(race, 0), pins(race, 1)) == (Roll(6), (0, 0, 0, 0), (0, 0, 0, 0))


def test_a_second_start_collision_by_one_driver_leaves_no_car():
    race = play(on_the_grid(3), *B_HITS_A, *B_HITS_A)
    assert (race.cars[1].state, race.cars[1].cause, race.outcome().restarts) == (State.OUT, Cause.COLLISION, 2)


def test_a_collision_at_the_third_start_is_an_ordinary_one():
    race = play(on_the_grid(3), *B_HITS_A, *C_HITS_A, *B_HITS_A)
    assert (race.track.restarts, race.cars[1].state, pins(race, 1)) == (2, State.RACING, (0, 0, 1, 0))


@pytest.mark.parametrize(("third_car", "restarts"), [((40, 8, 4), 1), ((40, 8, 5), 0), ((59, 3, 1), 0)])
def test_no_new_start_once_any_car_is_at_high_speed_or_at_weather_point_5(third_car, restarts):
    race = play(under_way((28, 6, 3), (32, 6, 1), third_car, crossings=1), (3, EAST, 0))
    assert race.track.restarts == restarts
