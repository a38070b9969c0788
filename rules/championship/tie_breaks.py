"""Ties: each tie-break gives a key, lowest first, and can say how it split two rivals."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rules.championship.house_rules import TieBreak
from rules.championship.points import Points
from rules.numbers import format_points, ordinal

Key = tuple[Points | float, ...]


@dataclass(slots=True)
class Form:
    """All that a tie-break may look at."""

    places: list[int] = field(default_factory=list)
    grids: list[int] = field(default_factory=list)
    dropped: list[Points] = field(default_factory=list)
    starts: int = 0


def _countback(places: Sequence[int]) -> Key:
    """Sorted places compare as a countback does, provided that running out of them loses."""
    return (*sorted(places), math.inf)


def _explain_countback(ours: Sequence[int], theirs: Sequence[int], first: str, noun: str) -> str:
    place = min(each for each in {*ours, *theirs} if ours.count(each) != theirs.count(each))
    what = first if place == 1 else f"{ordinal(place)} {noun}"
    return f"on {what}, {ours.count(place)} to {theirs.count(place)}"


def _dropped(form: Form) -> Key:
    return (*sorted(-points for points in form.dropped if points), math.inf)


def _explain_dropped(ours: Form, theirs: Form) -> str:
    scores = [
        [*sorted(form.dropped, reverse=True), *[0] * len(ours.dropped + theirs.dropped)] for form in (ours, theirs)
    ]
    mine, other = next(pair for pair in zip(*scores, strict=False) if pair[0] != pair[1])
    return f"on dropped scores, {format_points(mine)} to {format_points(other)}"


@dataclass(frozen=True, slots=True)
class _Criterion:
    key: Callable[[Form], Key]
    explain: Callable[[Form, Form], str]


_CRITERIA = {
    TieBreak.COUNTBACK: _Criterion(
        lambda form: _countback(form.places),
        lambda ours, theirs: _explain_countback(ours.places, theirs.places, "wins", "places"),
    ),
    TieBreak.GRID: _Criterion(
        lambda form: _countback(form.grids),
        lambda ours, theirs: _explain_countback(ours.grids, theirs.grids, "poles", "places on the grid"),
    ),
    TieBreak.DROPPED: _Criterion(_dropped, _explain_dropped),
}
_HAS_STARTED = _Criterion(
    lambda form: (form.starts == 0,),
    lambda ours, _: "for having started a race" if ours.starts else "for never having started",
)


def _criteria(tie_breaks: Sequence[TieBreak]) -> list[_Criterion]:
    # First, so that a grid place never lifts a non-starter. A countback is not affected: it needs a start.
    return [_HAS_STARTED, *(_CRITERIA[each] for each in tie_breaks)]


def tie_key(form: Form, tie_breaks: Sequence[TieBreak]) -> tuple[Key, ...]:
    return tuple(criterion.key(form) for criterion in _criteria(tie_breaks))


def explain_tie(ours: Form, theirs: Form, tie_breaks: Sequence[TieBreak]) -> str:
    for criterion in _criteria(tie_breaks):
        mine, other = criterion.key(ours), criterion.key(theirs)
        if mine != other:
            return f"{'Ahead' if mine < other else 'Behind'} {criterion.explain(ours, theirs)}"
    return "Level: a shared rank"
