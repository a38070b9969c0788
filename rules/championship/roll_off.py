"""Putting things in order where dice settle the ties, and tied dice roll again."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rules.messages import Message

Rolls = Mapping[int, Sequence[int]]


class RolledPlace(NamedTuple):
    id: int
    rolls: tuple[int, ...]  # those that were needed
    settled: bool  # False while this place hangs on a die
    must_roll: bool


def roll_off(keys: Mapping[int, tuple[float, ...]], rolls: Rolls, *, highest_first: bool) -> list[RolledPlace]:
    """The ids in order, lowest key first. Those still to be split keep the order that they have in `keys`."""
    groups = groupby(sorted(keys, key=keys.__getitem__), key=keys.__getitem__)
    sign = -1 if highest_first else 1
    return [placed for _, level in groups for placed in _split(list(level), rolls, sign, 0)]


def dice_reasons(placed: RolledPlace) -> list[Message]:
    """The dice that gave this place, and the one that it still waits for."""
    return [*rolled(placed.rolls), *[Message("dice.to_be_rolled", "to be rolled")] * placed.must_roll]


def rolled(rolls: Sequence[int]) -> list[Message]:
    """These dice as a reason, or no reason if there are none."""
    if not rolls:
        return []
    told: int | Message = rolls[0]
    for roll in rolls[1:]:
        told = Message("dice.then", "{earlier} then {roll}", earlier=told, roll=roll)
    return [Message("dice.rolled", "rolled {rolls}", rolls=told)]


def _split(level: list[int], rolls: Rolls, sign: int, depth: int) -> Iterator[RolledPlace]:
    made = {id_: tuple(rolls.get(id_, ())) for id_ in level}
    if len(level) == 1:
        yield RolledPlace(level[0], made[level[0]][:depth], settled=True, must_roll=False)
    elif any(len(made[id_]) <= depth for id_ in level):
        for id_ in level:
            yield RolledPlace(id_, made[id_][: depth + 1], settled=False, must_roll=len(made[id_]) <= depth)
    else:
        for _, tied in groupby(sorted(level, key=lambda id_: sign * made[id_][depth]), lambda id_: made[id_][depth]):
            yield from _split(list(tied), rolls, sign, depth + 1)
