"""The points table, or the multipliers, under which a file's own figures would be right."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from races.imports.reading.shapes import WELL_KNOWN_TABLES
from rules.championship.points import Points, exact
from rules.championship.presets import PRESETS
from rules.championship.ruleset import RuleSet
from rules.championship.terms import Game

PointsTable = tuple[Points, ...]
_MOST_PLACES = 40


def table_from_race_points(paid: Iterable[tuple[int, Fraction]]) -> PointsTable | None:
    """What each place was most often paid. `paid` pairs a place with its points."""
    seen: dict[int, Counter[Fraction]] = {}
    for place, points in paid:
        seen.setdefault(place, Counter())[points] += 1
    table = [seen[place].most_common(1)[0][0] if place in seen else None for place in range(1, len(seen) + 1)]
    return _sound([each for each in table if each is not None]) if None not in table else None


def table_from_totals(seasons: Sequence[tuple[Mapping[int, Fraction], Fraction]]) -> PointsTable | None:
    """Each item is one driver's count of every place, weighted by the rounds' multipliers, and their total."""

    def misses(table: PointsTable) -> int:
        pay = dict(enumerate(table, 1))
        return sum(sum(pay.get(place, 0) * times for place, times in held.items()) != total for held, total in seasons)

    places = min(max((place for held, _ in seasons for place in held), default=0), _MOST_PLACES)
    tables = [*WELL_KNOWN_TABLES, *(each.rules(Game.FORMULE_DE).points for each in PRESETS.values())]
    tables += filter(None, (_solved(seasons, paid) for paid in range(1, min(places, len(seasons)) + 1)))
    best = min(tables, key=misses)
    return best if 4 * misses(best) <= len(seasons) else None


def _solved(seasons: Sequence[tuple[Mapping[int, Fraction], Fraction]], paid: int) -> PointsTable | None:
    import numpy as np  # most imports never come here

    counts = np.array([[float(held.get(place, 0)) for place in range(1, paid + 1)] for held, _ in seasons])
    solution, _, rank, _ = np.linalg.lstsq(counts, np.array([float(total) for _, total in seasons]))
    return _sound([Fraction(round(2 * each), 2) for each in solution]) if rank == paid else None


def _sound(table: list[Fraction]) -> PointsTable | None:
    while table and not table[-1]:
        table.pop()
    descends = all(ahead >= behind for ahead, behind in pairwise([*table, Fraction()]))
    return tuple(map(exact, table)) if table and descends else None


def multiplier_from(rules: RuleSet, number: int, points: Iterable[tuple[Fraction, Points]]) -> Points | None:
    """The one factor between what the file pays each car of a round, and what we do."""
    ratios = {theirs / ours if ours else None for theirs, ours in points if theirs or ours}
    ratio = ratios.pop() if len(ratios) == 1 else None
    return exact(ratio * rules.multiplier(number)) if ratio and (ratio * 4).denominator == 1 else None
