import pytest

from rules.cockpit.qualifying import Lap, grid
from rules.errors import IllegalError


def no_dice(driver):
    raise AssertionError(f"{driver} should not have to roll")


def order(sessions, roll=no_dice):
    return [(place.driver, place.tie_break) for place in grid(sessions, roll)]


def test_the_fewest_moves_take_pole():
    assert order({"a": [Lap(28)], "b": [Lap(26, gravel=1)], "c": [Lap(27)]}) == [("b", ""), ("c", ""), ("a", "")]


@pytest.mark.parametrize(
    ("better", "worse", "reason"),
    [
        (Lap(30, skids=2, brakes=3), Lap(30, gravel=1, sixth=9), "less gravel"),
        (Lap(30, brakes=3), Lap(30, skids=1, sixth=9), "fewer skids"),
        (Lap(30, brakes=1), Lap(30, brakes=2, sixth=9), "less braking"),
        (Lap(30, sixth=4), Lap(30, sixth=3, fifth=9), "more 6th gear"),
        (Lap(30, fifth=5), Lap(30, fifth=4), "more 5th gear"),
    ],
)
def test_each_tie_break_outranks_those_after_it(better, worse, reason):
    assert order({"worse": [worse], "better": [better]}) == [("better", reason), ("worse", "")]


def test_a_tie_that_persists_goes_to_the_dice_and_only_level_drivers_roll_again():
    rolls = {"a": [4, 2], "b": [4, 5], "c": [6]}
    places = grid({name: [Lap(26)] for name in rolls} | {"d": [Lap(27)]}, lambda name: rolls[name].pop(0))
    assert [(place.driver, place.tie_break, place.rolls) for place in places] == [
        ("c", "dice", (6,)),
        ("b", "dice", (4, 5)),
        ("a", "", (4, 2)),
        ("d", "", ()),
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
    with pytest.raises(IllegalError, match="one session or two"):
        grid({"a": [Lap(26)] * sessions}, no_dice)
