"""Pit Assignment. Pit 1 is the farthest from the exit."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.championship.facts import SeasonFacts
from rules.championship.roll_off import Placed, Rolls, roll_off
from rules.championship.standings import Standing, standings_of
from rules.numbers import format_points, ordinal


class Pit(NamedTuple):
    number: int
    team: int
    reason: str
    settled: bool
    must_roll: bool


def pit_order(
    season: SeasonFacts, round_number: int, teams: Sequence[int], last_year: Mapping[int, int], rolls: Rolls
) -> list[Pit]:
    """Teams that wait for a die keep the order that they have in `teams`."""
    earlier = season.before(round_number)
    table: dict[int, Standing] = {}
    if any(round_.played for round_ in earlier):
        table = {line.id: line for line in standings_of(season, earlier, teams).teams}
    keys = {team: (table[team].order if table else 0, last_year.get(team, math.inf)) for team in teams}
    level = Counter(order for order, _ in keys.values())
    pits = []
    for number, placed in enumerate(roll_off(keys, rolls, highest_first=True), 1):
        reasons = [_standing(table[placed.id])] if table else []
        if last_year and (not table or level[keys[placed.id][0]] > 1):
            rank = last_year.get(placed.id)
            reasons.append(f"{ordinal(rank)} last season" if rank else "no place last season")
        reason = ", ".join([*reasons, *_dice(placed)]) or "the only team"
        pits.append(Pit(number, placed.id, reason, placed.settled, placed.must_roll))
    return pits


def _standing(line: Standing) -> str:
    return f"{ordinal(line.order)} on {format_points(line.points)} {'point' if line.points == 1 else 'points'}"


def _dice(placed: Placed) -> list[str]:
    rolled = [f"rolled {' then '.join(map(str, placed.rolls))}"] if placed.rolls else []
    return [*rolled, "to be rolled"] if placed.must_roll else rolled
