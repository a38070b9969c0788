"""Ties: each tie-break gives a key, lowest first, and can say how it split two rivals."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from rules.championship.house_rules import TieBreak
from rules.championship.points import Points
from rules.messages import Message, Ordinal

Key = tuple[Points | float, ...]


@dataclass(slots=True)
class TieBreakRecord:
    """All that a tie-break may look at."""

    places: list[int] = field(default_factory=list)
    grids: list[int] = field(default_factory=list)
    dropped: list[Points] = field(default_factory=list)
    starts: int = 0


def _countback(places: Sequence[int]) -> Key:
    """Sorted places compare as a countback does, provided that running out of them loses."""
    return (*sorted(places), math.inf)


def _first_difference(ours: Sequence[int], theirs: Sequence[int]) -> tuple[int, int, int]:
    """The best place that one has more of than the other, and how many of it each has."""
    place = min(each for each in {*ours, *theirs} if ours.count(each) != theirs.count(each))
    return place, ours.count(place), theirs.count(place)


def _explain_finishes(us: TieBreakRecord, them: TieBreakRecord) -> Message:
    place, ours, theirs = _first_difference(us.places, them.places)
    score = {"ours": ours, "theirs": theirs}
    if place == 1 and ours > theirs:
        return Message("tie.ahead_on_wins", "Ahead on wins, {ours} to {theirs}", **score)
    if place == 1:
        return Message("tie.behind_on_wins", "Behind on wins, {ours} to {theirs}", **score)
    if ours > theirs:
        return Message(
            "tie.ahead_on_places", "Ahead on {place} places, {ours} to {theirs}", place=Ordinal(place), **score
        )
    return Message(
        "tie.behind_on_places", "Behind on {place} places, {ours} to {theirs}", place=Ordinal(place), **score
    )


def _explain_grids(us: TieBreakRecord, them: TieBreakRecord) -> Message:
    place, ours, theirs = _first_difference(us.grids, them.grids)
    score = {"ours": ours, "theirs": theirs}
    if place == 1 and ours > theirs:
        return Message("tie.ahead_on_poles", "Ahead on poles, {ours} to {theirs}", **score)
    if place == 1:
        return Message("tie.behind_on_poles", "Behind on poles, {ours} to {theirs}", **score)
    if ours > theirs:
        return Message(
            "tie.ahead_on_grids",
            "Ahead on {place} places on the grid, {ours} to {theirs}",
            place=Ordinal(place),
            **score,
        )
    return Message(
        "tie.behind_on_grids", "Behind on {place} places on the grid, {ours} to {theirs}", place=Ordinal(place), **score
    )


def _dropped(record: TieBreakRecord) -> Key:
    return (*sorted(-points for points in record.dropped if points), math.inf)


def _explain_dropped(us: TieBreakRecord, them: TieBreakRecord) -> Message:
    scores = zip_longest(sorted(us.dropped, reverse=True), sorted(them.dropped, reverse=True), fillvalue=0)
    ours, theirs = next(pair for pair in scores if pair[0] != pair[1])
    if ours > theirs:
        return Message("tie.ahead_on_dropped", "Ahead on dropped scores, {ours} to {theirs}", ours=ours, theirs=theirs)
    return Message("tie.behind_on_dropped", "Behind on dropped scores, {ours} to {theirs}", ours=ours, theirs=theirs)


def _explain_starts(us: TieBreakRecord, them: TieBreakRecord) -> Message:
    if us.starts:
        return Message("tie.ahead_for_starting", "Ahead for having started a race")
    return Message("tie.behind_for_not_starting", "Behind for never having started")


@dataclass(frozen=True, slots=True)
class _Criterion:
    key: Callable[[TieBreakRecord], Key]
    explain: Callable[[TieBreakRecord, TieBreakRecord], Message]


_CRITERIA = {
    TieBreak.COUNTBACK: _Criterion(lambda record: _countback(record.places), _explain_finishes),
    TieBreak.GRID: _Criterion(lambda record: _countback(record.grids), _explain_grids),
    TieBreak.DROPPED: _Criterion(_dropped, _explain_dropped),
}
_HAS_STARTED = _Criterion(lambda record: (record.starts == 0,), _explain_starts)


def _criteria(tie_breaks: Sequence[TieBreak]) -> list[_Criterion]:
    # First, so that a grid place never lifts a non-starter. A countback is not affected: it needs a start.
    return [_HAS_STARTED, *(_CRITERIA[each] for each in tie_breaks)]


def tie_key(record: TieBreakRecord, tie_breaks: Sequence[TieBreak]) -> tuple[Key, ...]:
    return tuple(criterion.key(record) for criterion in _criteria(tie_breaks))


def explain_tie(ours: TieBreakRecord, theirs: TieBreakRecord, tie_breaks: Sequence[TieBreak]) -> Message:
    """What puts one rival ahead of or behind another on the same points."""
    for criterion in _criteria(tie_breaks):
        if criterion.key(ours) != criterion.key(theirs):
            return criterion.explain(ours, theirs)
    return Message("tie.level", "Level: a shared rank")
