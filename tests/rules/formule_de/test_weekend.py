"""Field, Car design, Time trial, Start, Order of play, and the accident rolls."""

from dataclasses import replace

import pytest

from rules.championship.accidents import AccidentRules
from rules.championship.terms import Cause, OptionalRule, Session, Status
from rules.engine.sample import sample_field
from rules.engine.weekend import AccidentRoll
from rules.errors import IllegalError
from rules.formule_de.circuit import LEFT, MIDDLE, RIGHT
from rules.formule_de.race import FormuleRace
from tests.rules.formule_de.rig import DESIGN, PLAIN, SAFE, SUN, Rig, setup, wear
from tests.support.messages import refused

ACCIDENTS = AccidentRules()


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"cars": 11}, "setup.field_size"),
        ({"cars": 0}, "setup.field_size"),
        ({"cars": 2, "grid": (0, 0)}, "setup.grid"),
    ],
)
def test_an_impossible_field_is_refused(changes, reason):
    with refused(reason, IllegalError):
        FormuleRace(setup(**changes))


def designing(points=0):
    race = FormuleRace(setup(points=points))
    race.play(SUN)
    race.play(PLAIN)
    return race


@pytest.mark.parametrize(
    ("design", "reason"),
    [
        ((7, 4, 2, 3, 3, 2), "formule_de.design_total"),
        ((8, 4, 0, 3, 3, 2), "formule_de.part_too_weak"),
        ((10, 10), "formule_de.not_a_design"),
        (5, "formule_de.not_a_design"),
    ],
)
def test_a_design_shares_20_points_with_at_least_one_in_each_part(design, reason):
    with refused(reason, IllegalError):
        designing().play(design)


def test_every_design_on_offer_is_legal():
    race = designing()
    assert len(set(race.choices())) == 11_628
    assert not any(map(race.refusal, race.choices()[::50]))


@pytest.mark.parametrize(("design", "spent"), [((7, 4, 2, 3, 3, 2), 1), (DESIGN, 0)])
def test_a_team_point_makes_it_21(design, spent):
    race = designing(points=1)
    race.play(design)
    assert race.board.cars[0].team_points_spent == spent


@pytest.mark.parametrize(("design", "spent"), [((8, 4, 2, 3, 3, 2), 2), ((7, 4, 2, 3, 3, 2), 1)])
def test_a_house_rule_can_offer_a_car_two_team_points(design, spent):
    race = designing(points=2)
    race.play(design)
    assert race.board.cars[0].team_points_spent == spent


def trial(rig, *moves, fittings=PLAIN):
    """Each move is (gear, roll, spaces), straight down the middle lane. The first is in 1st."""
    rig.play(fittings)
    row = -1
    for gear, roll, spaces, *checks in moves:
        rig.play(*([gear] if row >= 0 else []), roll, rig.to(row := row + spaces, spaces, MIDDLE), *checks)


TO_FIRST = [(1, 20, 2), (2, 20, 4), (3, 20, 8)]
HOME = [(4, 20, 12), (5, 17, 19), (4, 20, 12), (3, 1, 4), (3, 3, 5), (4, 20, 12), (5, 20, 20)]
CLEAN_LAP = [*TO_FIRST, (4, 1, 7), (4, 20, 12), *HOME]  # stops on rows 32, 75, 79 and 84
OVERSHOT_BY_1 = [*TO_FIRST, (4, 7, 9), (4, 20, 12), (4, 11, 10), *HOME[1:]]
OVERSHOT_BY_6 = [*TO_FIRST, (4, 1, 7), (5, 17, 19)]


def qualifying(cars=2, **changes):
    rig = Rig(cars, grid=None, **changes)
    rig.play(SUN)
    return rig


def grid(rig):
    rig.play(SUN)
    while not rig.done and not rig.rolling:
        rig.play(PLAIN, DESIGN)
    return [car.grid for car in rig.cars]


def test_a_time_trial_scores_rolls_plus_spaces_overshot():
    rig = qualifying()
    trial(rig, *OVERSHOT_BY_1)
    trial(rig, *CLEAN_LAP)
    assert grid(rig) == [2, 1]


def test_the_tire_multiplier_applies_in_a_time_trial():
    rig = qualifying()
    trial(rig, *OVERSHOT_BY_1, fittings=("rain", "normal", "standard"))
    trial(rig, *OVERSHOT_BY_1)
    assert grid(rig) == [2, 1]


def test_a_tie_goes_to_the_lower_roll_and_is_rolled_again_if_need_be():
    rig = qualifying()
    trial(rig, *CLEAN_LAP)
    trial(rig, *CLEAN_LAP)
    rig.play(7, 7, 9, 3)
    assert grid(rig) == [2, 1]


def test_a_time_trial_has_no_braking_and_no_skipping():
    rig = qualifying()
    trial(rig, *TO_FIRST)
    assert rig.race.choices() == [2, 3, 4]
    with refused("formule_de.no_braking", IllegalError):
        rig.play(3, 20, rig.to(20, 7, MIDDLE))


def test_two_stops_short_starts_last():
    rig = qualifying()
    trial(rig, *CLEAN_LAP[:7], (5, 17, 19))
    trial(rig, *OVERSHOT_BY_1)
    assert grid(rig) == [2, 1]


@pytest.mark.parametrize(("rolls", "slots"), [((2,), [2, 1]), ((1, 3), [None, 1]), ((1, 2), [None, 1])])
def test_an_overshoot_of_six_in_qualifying_calls_for_an_accident_roll(rolls, slots):
    rig = qualifying(accidents=ACCIDENTS)
    trial(rig, *OVERSHOT_BY_6)
    rig.play(*rolls)
    trial(rig, *OVERSHOT_BY_1)
    assert grid(rig) == slots
    assert rig.board.accidents == [AccidentRoll(0, Session.QUALIFYING, *(*rolls, None)[:2], first_lap=False)]


def test_a_field_injured_in_qualifying_does_not_start():
    rig = qualifying(1, accidents=ACCIDENTS)
    trial(rig, *OVERSHOT_BY_6)
    rig.play(1, 5, SUN)
    assert [car.status for car in rig.race.outcome().cars] == [Status.DID_NOT_START]


def test_the_rsj407c_has_one_engine_point_in_qualifying():
    rig = qualifying(options=[OptionalRule.EXPERIMENTAL_ENGINE])
    trial(rig, *TO_FIRST, (4, 1, 7), (5, 1, 11, 4), fittings=("hard", "normal", "rsj407c"))
    trial(rig, *OVERSHOT_BY_1)
    assert grid(rig) == [2, 1]


def test_without_time_trials_the_lowest_roll_takes_pole():
    rig = Rig(3, grid=None, qualifying=False)
    rig.play(12, 20, 3)
    assert grid(rig) == [2, 3, 1]


def test_a_car_sent_back_starts_behind_the_rest():
    first, *others = sample_field(3)
    rig = Rig(3, grid=None, qualifying=False, entrants=(replace(first, sent_back=1), *others))
    rig.play(1, 20, 3)
    assert grid(rig) == [3, 2, 1]


def test_a_stalled_car_misses_the_turn_then_goes_in_first():
    rig = Rig()
    rig.play(1, 20)
    assert (rig.board.turn, rig.cars[0].gear, rig.free_lengths()) == (2, 1, (2, 2))


def test_a_great_start_moves_four_and_may_take_second_next():
    rig = Rig()
    rig.play(20, rig.to(3, 4))
    assert rig.race.choices() == [1, 2]


def test_any_other_start_is_first_gear_as_usual():
    rig = Rig()
    rig.play(19, 10)
    assert rig.free_lengths() == (1, 1)


def test_the_leader_plays_first_then_the_higher_gear_then_the_first_to_arrive():
    rig = Rig(6)
    for car, (row, lane, gear, lap) in enumerate(
        [(40, LEFT, 3, 1), (40, RIGHT, 4, 1), (50, RIGHT, 2, 1), (50, LEFT, 2, 1), (50, MIDDLE, 1, 1), (3, LEFT, 1, 2)]
    ):
        rig.put(row, lane, gear, car, lap)
    assert [car.index for car in rig.board.order_of_play()] == [5, 4, 2, 3, 1, 0]


def test_cars_are_placed_in_the_order_that_they_cross_the_line():
    rig = Rig(2)
    rig.put(115, gear=1, lap=3)
    rig.put(114, RIGHT, gear=4, lap=3, car=1)
    rig.play(10, 1, 1, rig.to(0, 1), 10, 4, 20, rig.to(10, 12, RIGHT))
    assert [(car.car, car.place, car.laps) for car in rig.race.outcome().cars] == [(0, 1, 3), (1, 2, 3)]


def crashed(leader_lap, tires=0):
    """Car 0 overshoots by five."""
    rig = Rig(3, accidents=ACCIDENTS, points=2)
    rig.put(30, gear=3, tires=tires)
    rig.put(10, car=1, tires=2, compound="soft")
    rig.put(20, car=2, lap=leader_lap)
    rig.play(10, 3, 20, rig.to(38, 8))
    return rig


def test_a_light_overshoot_calls_for_no_roll():
    rig = crashed(1, tires=2)
    rig.play(1)
    assert (rig.cars[0].cause, rig.board.accidents) == (Cause.OVERSHOOT, [])


def test_lost_bodywork_calls_for_a_roll():
    rig = Rig(2, accidents=ACCIDENTS)
    rig.put(40, bodywork=1)
    rig.put(42, car=1)
    rig.play(10, 1, 1, rig.to(41, 1), SAFE, 1, 2)
    assert (rig.board.accidents[0].first_roll, rig.board.restarts, rig.done) == (2, 0, False)


def test_a_serious_accident_after_lap_one_ends_the_race_in_track_order():
    rig = crashed(leader_lap=2)
    rig.play(1, 3)
    outcome = rig.race.outcome()
    assert [(car.car, car.place) for car in outcome.cars] == [(2, 1), (1, 2), (0, None)]
    assert (outcome.stopped, outcome.accidents) == (True, (AccidentRoll(0, Session.RACE, 1, 3, first_lap=False),))


def test_a_serious_accident_on_lap_one_restarts_over_two_laps_with_wear_and_tires_as_they_are():
    rig = crashed(leader_lap=1)
    rig.play(1, 1)
    board, second = rig.board, rig.cars[1]
    assert (board.restarts, board.laps, board.accidents[0].first_lap, rig.rolling) == (1, 2, True, True)
    assert [(car.index, car.spot) for car in board.order_of_play()] == list(
        zip((2, 1), board.course.grid, strict=False)
    )
    assert (wear(second, "tires"), second.fittings.compound, second.gear) == (2, "soft", 0)
