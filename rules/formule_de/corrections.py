"""What each version of the rules corrected. A race is always played by the version that it was saved under."""

from typing import NamedTuple


class Corrections(NamedTuple):
    roll_when_broken: bool  # under Vehicle Inertia the accident roll does not wait for the car to stop
    wrecks_stay_a_turn: bool  # moving or not, a broken car is in the way until the end of the next turn
    wrecks_take_any_lane: bool
    rsj407c_always_checks: bool  # also on a move that ends in a spin or turns into the pits


RULES_VERSION = 2
CORRECTIONS = {1: Corrections(False, False, False, False), 2: Corrections(True, True, True, True)}
