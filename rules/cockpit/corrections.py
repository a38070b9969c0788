"""What each version of the rules corrected. A race is always played by the version that it was saved under."""

from typing import NamedTuple


class Corrections(NamedTuple):
    departures_bind: bool  # off the grid, on the mechanic's signal and after a skid, the way off is not free
    drops_to_limit: bool  # a car above its speed limit comes down to it in one move
    stops_inside_pits: bool  # only a stop inside the pit area lets a car change up there
    weather_counts_from_grid: bool  # after a new start
    idlers_flagged: bool  # a car that gets no further for `IDLE_TURNS` is out


IDLE_TURNS = 30  # far more than the longest pit stop
RULES_VERSION = 2
CORRECTIONS = {1: Corrections(False, False, False, False, False), 2: Corrections(True, True, True, True, True)}
