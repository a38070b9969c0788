import pytest

from rules.cockpit.qualifying import DICE, Lap, grid
from rules.errors import IllegalError
from tests.support.messages import refused


def no_dice(driver):
    raise AssertionError(f"{driver} should not have to roll")


def order(sessions, roll=no_dice):
    return [(place.driver, place.tie_break and place.tie_break.id) for place in grid(sessions, roll)]


def test_the_fewest_moves_take_pole():
    assert order({"a": [Lap(28)], "b": [Lap(26, gravel=1)], "c": [Lap(27)]}) == [("b", None), ("c", None), ("a", None)]


@pytest.mark.parametrize(
    ("better", "worse", "reason"),
    [
        (Lap(30, skids=2, brakes=3), Lap(30, gravel=1, sixth=9), "cockpit.tie.gravel"),
        (Lap(30, brakes=3), Lap(30, skids=1, sixth=9), "cockpit.tie.skids"),
        (Lap(30, brakes=1), Lap(30, brakes=2, sixth=9), "cockpit.tie.brakes"),
        (Lap(30, sixth=4), Lap(30, sixth=3, fifth=9), "cockpit.tie.sixth"),
        (Lap(30, fifth=5), Lap(30, fifth=4), "cockpit.tie.fifth"),
    ],
)
def test_each_tie_break_outranks_those_after_it(better, worse, reason):
    assert order({"worse": [worse], "better": [better]}) == [("better", reason), ("worse", None)]


def test_a_tie_that_persists_goes_to_the_dice_and_only_level_drivers_roll_again():
    rolls = {"a": [4, 2], "b": [4, 5], "c": [6]}
    places = grid({name: [Lap(26)] for name in rolls} | {"d": [Lap(27)]}, lambda name: rolls[name].pop(0))
    assert [(place.driver, place.tie_break, place.rolls) for place in places] == [
        ("c", DICE, (6,)),
        ("b", DICE, (4, 5)),
        ("a", None, (4, 2)),
        ("d", None, ()),
    ]


def test_of_two_sessions_the_better_counts():
    places = grid({"a": [Lap(31), Lap(26, brakes=1)], "b": [Lap(26, brakes=2), Lap(27)]}, no_dice)
    assert [(place.driver, place.lap) for place in places] == [("a", Lap(26, brakes=1)), ("b", Lap(26, brakes=2))]


@pytest.mark.parametrize(
    ("counts", "field"),
    [
        ({"moves": 30, "brakes": 4}, "brakes"),
        ({"moves": 0}, "moves"),
        ({"moves": 10, "sixth": 6, "fifth": 5}, "moves"),
        ({"moves": 30, "skids": -1}, "skids"),
    ],
)
def test_impossible_counts_are_refused_naming_the_count(counts, field):
    with pytest.raises(IllegalError) as refusal:
        Lap(**counts)
    assert refusal.value.field == field


@pytest.mark.parametrize("sessions", [0, 3])
def test_a_driver_runs_one_session_or_two(sessions):
    with refused("cockpit.sessions", IllegalError):
        grid({"a": [Lap(26)] * sessions}, no_dice)
