"""How long a race will take. The turn changes hands hundreds of times, which nobody expects."""

from datetime import timedelta
from typing import NamedTuple

from rules.engine.game import Engine

_SECONDS_TO_DECIDE = 5
_SECONDS_WATCHING = 1  # for each decision, while the bots' moves are shown


class Estimate(NamedTuple):
    decisions_each: int
    at_the_screen: timedelta  # with everyone there
    at_most: timedelta | None  # with every clock run down


def estimate(engine: Engine, people: int, laps: int, seconds_per_move: int | None) -> Estimate:
    """How long an online race will take. `laps` counts a qualifying lap too."""
    each = engine.decisions_per_lap * laps
    brisk = timedelta(seconds=each * (people * _SECONDS_TO_DECIDE + _SECONDS_WATCHING))
    return Estimate(each, brisk, timedelta(seconds=each * people * seconds_per_move) if seconds_per_move else None)
