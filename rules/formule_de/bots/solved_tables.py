"""What the bots of one race know in common: the tables, looked up once."""

from collections.abc import Hashable

from rules.formule_de.board import FormuleBoard
from rules.formule_de.bots.course_index import index_for
from rules.formule_de.bots.solver import MOVE, TimeTrialPrices
from rules.formule_de.bots.tables import LapTable, Lookahead, table_for, tables_of
from rules.formule_de.course import Course, Spot
from rules.formule_de.figures import LONGEST_MOVE
from rules.formule_de.handling import Compound, Fittings

HORIZON = 3  # laps
_STARTING_LAST = 4 * MOVE


def _no_fresh_sets(_: Course) -> dict[Hashable, tuple[int, Compound]]:
    return {}


class SolvedTables:
    def __init__(self, board: FormuleBoard, dry_tires: tuple[Compound, ...]) -> None:
        self.board = board
        self._dry_tires = dry_tires
        self.index = index_for(board.course)
        self._kept, self._fresh_sets = tables_of(board.course), board.course.derived(_no_fresh_sets)
        self._trials: dict[tuple[Fittings, bool], LapTable] = {}

    def compounds(self) -> tuple[Compound, ...]:
        """The types worth a thought in this weather."""
        return (Compound.RAIN,) if self.board.weather.wet else self._dry_tires

    def race(self, fittings: Fittings, age: int, laps: int, lookahead: Lookahead) -> LapTable:
        """The table for a set of tires of that age, with `laps` crossings of the line to come."""
        board = self.board
        key = fittings, age, laps, board.weather.wet, board.voted_tires, lookahead
        if (table := self._kept.get(key)) is None:
            handlings = tuple(board.handling(fittings, age + lap) for lap in range(laps))
            table = self._kept[key] = table_for(board.course, handlings, lookahead)
        return table

    def fresh_set(
        self, start: Spot, fittings: Fittings, age: int, laps: int, lookahead: Lookahead, tires: int, brakes: int
    ) -> tuple[int, Compound]:
        """The moves left from a pit stop on the best type of tire, and that type."""
        board = self.board
        key = (
            start,
            fittings,
            age,
            laps,
            lookahead,
            tires,
            brakes,
            board.weather.wet,
            board.voted_tires,
            self._dry_tires,
        )
        if (best := self._fresh_sets.get(key)) is None:
            tables = {it: self.race(fittings._replace(compound=it), age, laps, lookahead) for it in self.compounds()}
            best = min((table.from_rest(start, 3, tires, brakes), it) for it, table in tables.items())
            self._fresh_sets[key] = best
        return best

    def trial(self, fittings: Fittings) -> LapTable:
        board = self.board
        key = fittings, board.weather.wet
        if (table := self._trials.get(key)) is None:
            rules, risk = board.setup.accidents, _STARTING_LAST * board.odds.engine // 20 * fittings.rsj407c
            trial = TimeTrialPrices(rules.qualifying_overshoot if rules else LONGEST_MOVE, risk)
            table = self._trials[key] = table_for(board.course, (board.handling(fittings),), trial)
        return table
