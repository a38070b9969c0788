"""How well a set of numbers makes one race, from 0 to 1."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from league.sheets.cells import Cell
from races.imports.reading.choices import Cells
from races.imports.reading.evidence import Evidence
from rules.championship.points import Points

WELL_KNOWN_TABLES = ((25, 18, 15, 12, 10, 8, 6, 4, 2, 1), (25, 20, 16, 13, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1))


def as_places(places: Sequence[Points], unplaced: int) -> float:
    """One winner, no place twice, and no gap that the cars without a place do not explain."""
    whole = {int(place) for place in places if place > 0 and place.denominator == 1}
    if not whole:
        return 0
    return len(whole) / len(places) * (1 if 1 in whole else 0.4) * min(1, (len(places) + unplaced) / max(whole))


def as_points(scores: Sequence[Points], pay: Sequence[Points], usual_best: Points | None = None) -> float:
    """What the first places pay or, failing that, what another table might. `usual_best` wins the other races."""
    scores = sorted(filter(None, scores), reverse=True)
    if not scores or scores[-1] < 0:
        return 0
    top, paid = list(pay[: len(scores)]), (Counter(scores) & Counter(pay)).total() / len(scores)
    if scores == top:
        return 1
    if (paid == 1 and scores[0] == pay[0]) or any(top == [s * by for s in scores] for by in (2, 0.5)):
        return 0.8
    if len(scores) > 2 and sum(a != b for a, b in zip(scores, top, strict=False)) == 1 and as_places(scores, 0) < 1:
        return 0.75  # one score has a bonus in it, or a slip
    if scores[0] == usual_best and as_places(scores, 0) < 0.9 and paid < 1:
        return 0.7 * len(set(scores)) / len(scores)
    return 0.3 * paid


def fall_as_totals(figures: Sequence[Points], pay: Sequence[Points]) -> bool:
    """Whether figures, in the order of the places, fall as a season's totals do, from a race's best score or more."""
    falls = len({*figures}) > 1 and all(ahead >= behind for ahead, behind in pairwise(figures))
    return falls and figures[0] >= max(pay, default=0)


def are_paid(figures: Sequence[Points], pay: Sequence[Points]) -> bool:
    """Whether one race pays these, in this season or under a table that everyone knows."""
    scores = sorted(filter(None, figures), reverse=True)
    return as_points(scores, pay) >= 0.75 or any(scores == [*each[: len(scores) or 1]] for each in WELL_KNOWN_TABLES)


def usual_best(races: Sequence[Sequence[Points]]) -> Points | None:
    """The best score, if several races share it."""
    counted = Counter(max(scores) for scores in races if any(scores)).most_common(1)
    return next((best for best, count in counted if count > 1), None)


def of_races(races: list[list[Cell]], cells: Cells, evidence: Evidence) -> list[float]:
    """For a grid's races in turn, each as its drivers' cells."""
    if cells is Cells.PLACES:
        places = ([cell.place or cell.figure for cell in race if cell.figure] for race in races)
        return [as_places(each, sum(c.is_status for c in race)) for each, race in zip(places, races, strict=True)]
    scores = [[cell.number or 0 for cell in race] for race in races]
    totals: dict[int, Points] = {}
    for race in scores if cells is Cells.RUNNING else ():
        for driver, total in enumerate(race):
            if total:
                race[driver], totals[driver] = total - totals.get(driver, 0), total
    best = usual_best(scores)
    return [as_points(each, evidence.pay(at, len(each)), best) if any(each) else 1 for at, each in enumerate(scores, 1)]
