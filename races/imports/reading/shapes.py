"""How well a set of numbers makes one race, from 0 to 1."""

from collections import Counter
from collections.abc import Sequence

from rules.championship.points import Points


def as_places(places: Sequence[Points], unplaced: int) -> float:
    """One winner, no place twice, and no gap that the cars without a place do not explain."""
    whole = {place for place in places if place > 0 and place.denominator == 1}
    if not whole:
        return 0
    return len(whole) / len(places) * (1 if 1 in whole else 0.4) * min(1, (len(places) + unplaced) / float(max(whole)))


def as_points(scores: Sequence[Points], pay: Sequence[Points], usual_best: Points | None) -> float:
    """What the first places pay or, failing that, what another table might. `usual_best` wins the other races."""
    scores = sorted(filter(None, scores), reverse=True)
    if not scores or scores[-1] < 0:
        return 0
    if scores == list(pay[: len(scores)]):
        return 1
    paid = (Counter(scores) & Counter(pay)).total() / len(scores)
    if pay and (
        (paid == 1 and scores[0] == pay[0])
        or any([s * by for s in scores] == list(pay[: len(scores)]) for by in (2, 0.5))
    ):
        return 0.8
    if scores[0] == usual_best and as_places(scores, 0) < 0.9 and paid < 1:
        return 0.7 * len(set(scores)) / len(scores)
    return 0.3 * paid


def usual_best(races: Sequence[Sequence[Points]]) -> Points | None:
    """The best score, if several races share it."""
    counted = Counter(max(scores) for scores in races if any(scores)).most_common(1)
    return next((best for best, count in counted if count > 1), None)
