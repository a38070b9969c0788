"""Pit Assignment. Pit 1 is the farthest from the exit."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.championship.facts import SeasonFacts
from rules.championship.roll_off import Rolls, dice_reasons, roll_off
from rules.championship.standings import Standing, standings_of
from rules.messages import Listed, Message, Ordinal, Plural

_ONLY_TEAM = Message("pit.only_team", "the only team")


class Pit(NamedTuple):
    number: int
    team: int
    reason: Message
    settled: bool
    must_roll: bool


def pit_order(
    season: SeasonFacts, round_number: int, teams: Sequence[int], last_year: Mapping[int, int], rolls: Rolls
) -> list[Pit]:
    """The pits of a round, from pit 1. Teams that wait for a die keep the order that they have in `teams`."""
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
            reasons.append(_last_year(last_year.get(placed.id)))
        reasons += dice_reasons(placed)
        reason = Message("pit.reasons", "{reasons}", reasons=Listed(reasons, ",")) if reasons else _ONLY_TEAM
        pits.append(Pit(number, placed.id, reason, placed.settled, placed.must_roll))
    return pits


def _standing(line: Standing) -> Message:
    return Plural(
        "pit.standing",
        "{rank} on {count} point",
        "{rank} on {count} points",
        count=line.points,
        rank=Ordinal(line.order),
    )


def _last_year(rank: int | None) -> Message:
    if rank is None:
        return Message("pit.new_team", "no place last season")
    return Message("pit.last_season", "{rank} last season", rank=Ordinal(rank))
