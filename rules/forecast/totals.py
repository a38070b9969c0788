"""The season's scoring, for many seasons at once.

Points are counted in a unit small enough to make them whole, so that level totals compare as level.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np

from rules.championship.facts import SeasonFacts
from rules.championship.points import Points
from rules.championship.ruleset import RuleSet, TotalRule
from rules.championship.standings import Standing
from rules.championship.tie_breaks import TieBreakRecord, tie_key
from rules.forecast.draws import Counts, Flags, SimulatedRound
from rules.forecast.pace import Floats


class PointsByPlace:
    """What each place pays."""

    def __init__(self, season: SeasonFacts, cars: int) -> None:
        rules = self.rules = season.rules
        amounts = [rules.pole_points, *rules.points, *(p for table in rules.points_by_starters.values() for p in table)]
        self.units = math.lcm(
            _denominator(amounts) * _denominator(list(rules.multipliers.values())),
            _denominator([each.points for each in season.adjustments]),
        )
        self._tables = [rules.points_table(starters)[:cars] for starters in range(cars + 1)]
        self._by_multiplier: dict[Points, Floats] = {}

    def count(self, points: Points) -> float:
        return float(points * self.units)

    def pay(self, drawn: SimulatedRound) -> Floats:
        multiplier = self.rules.multiplier(drawn.number)
        paid = drawn.place if self.rules.retirements_score else drawn.place * drawn.finished
        points: Floats = self._by_starters_and_place(multiplier)[drawn.starters, paid]
        if self.rules.pole_points:
            points += (drawn.grid == 1) * self.count(self.rules.pole_points * multiplier)
        return points

    def _by_starters_and_place(self, multiplier: Points) -> Floats:
        if multiplier not in self._by_multiplier:
            pay = self._by_multiplier[multiplier] = np.zeros((len(self._tables), len(self._tables)))
            for starters, table in enumerate(self._tables):
                pay[starters, 1 : len(table) + 1] = [self.count(points * multiplier) for points in table]
        return self._by_multiplier[multiplier]


class SimulatedTable:
    """One table at the end of each season of a batch: a row for each season, and a column for each line."""

    def __init__(
        self,
        lines: Sequence[Standing],
        owners: Sequence[int | None],
        total: TotalRule,
        payout: PointsByPlace,
        rounds: Sequence[tuple[SimulatedRound, Floats]],
    ) -> None:
        """`owners` holds the line for which each runner scores, and `rounds` each round with what it paid."""
        self.lines, self.total, self.payout = lines, total, payout
        self.rounds = [drawn for drawn, _ in rounds]
        self.cars = np.array([[owner == line.id for line in lines] for owner in owners], np.float64)
        to_come = [drawn.number for drawn in self.rounds]
        # A round that is under way at other tables is still one round of a team's.
        self.cells = np.stack([pay @ self.cars + self._scored_in(drawn.number) for drawn, pay in rounds])
        self.past = [[payout.count(c.points) for n, c in line.rounds.items() if n not in to_come] for line in lines]
        self.starts = np.array([line.starts for line in lines]) + sum(map(self._new_starts, self.rounds))

    def points(self) -> Floats:
        """In the payout's units."""
        adjustments = np.array([self.payout.count(line.adjustment) for line in self.lines])
        if self.total.best:
            counted = np.stack([self._best_of(line, self.total.best) for line in range(len(self.lines))], axis=1)
        else:
            counted = self.cells.sum(axis=0) + [sum(cells) for cells in self.past]
        # One division of whole numbers, so that equal averages come out equal.
        divisor = np.maximum(self.starts, 1) if self.total.average else 1
        points: Floats = (counted + adjustments * divisor) / divisor
        return points

    def champions(self, struck_off: Flags, rules: RuleSet) -> Flags:
        ranked = ~struck_off & (self.starts >= self.total.min_starts)
        points = np.where(ranked, self.points(), -np.inf)
        top: Flags = ranked & (points == points.max(axis=1, keepdims=True))
        tied = np.flatnonzero(top.sum(axis=1) > 1)
        for season, forms in zip(tied.tolist(), self._forms(tied, top[tied]), strict=True):
            keys = {line: tie_key(form, rules.tie_breaks) for line, form in forms.items()}
            best = min(keys.values())
            for line, key in keys.items():
                top[season, line] = key == best
        champions: Flags = top & (self.starts > 0)
        return champions

    def _scored_in(self, number: int) -> Floats:
        cells = (line.rounds.get(number) for line in self.lines)
        return np.array([self.payout.count(cell.points) if cell else 0 for cell in cells], np.float64)

    def _new_starts(self, drawn: SimulatedRound) -> Flags:
        cells = (line.rounds.get(drawn.number) for line in self.lines)
        new: Flags = (drawn.started @ self.cars > 0) & [not (cell and cell.started) for cell in cells]
        return new

    def _best_of(self, line: int, best: int) -> Floats:
        to_come = self.cells[:, :, line].T
        past = sorted(self.past[line])[-best:]
        cells = np.hstack([to_come, np.broadcast_to(past, (len(to_come), len(past)))])
        counted: Floats = np.sort(cells, axis=1)[:, -best:].sum(axis=1)
        return counted

    def _forms(self, seasons: Counts, level: Flags) -> Iterator[dict[int, TieBreakRecord]]:
        """For each of these seasons, the lines that are level. Ties are few, and go to the standings' tie-breaks."""
        cars = [np.flatnonzero(column).tolist() for column in self.cars.T]
        places = np.stack([drawn.place[seasons] for drawn in self.rounds], axis=2).tolist()
        grids = np.stack([drawn.grid[seasons] for drawn in self.rounds], axis=2).tolist()
        starts = self.starts[seasons].tolist()
        for row, flags in enumerate(level.tolist()):
            yield {
                line: TieBreakRecord(
                    self.lines[line].form.places + [place for car in cars[line] for place in places[row][car] if place],
                    self.lines[line].form.grids + [slot for car in cars[line] for slot in grids[row][car] if slot],
                    self._dropped(seasons[row], line),
                    starts[row][line],
                )
                for line in compress(range(len(flags)), flags)
            }

    def _dropped(self, season: int, line: int) -> list[Points]:
        if not self.total.best:
            return []
        cells = sorted(self.past[line] + self.cells[:, season, line].tolist(), reverse=True)
        return [int(cell) for cell in cells[self.total.best :]]


def _denominator(amounts: Sequence[Points]) -> int:
    return math.lcm(*(each.denominator for each in amounts))
