"""What the bots of one race know in common: the tables, looked up once."""

from rules.formule_de.board import Board
from rules.formule_de.bots.lattice import lattice_for
from rules.formule_de.bots.solver import MOVE, Trial
from rules.formule_de.bots.tables import Sight, Table, table_for
from rules.formule_de.figures import LONGEST_MOVE
from rules.formule_de.handling import Compound, Fittings

HORIZON = 3  # laps
_STARTING_LAST = 4 * MOVE


class Notes:
    def __init__(self, board: Board, dry_tires: tuple[Compound, ...]) -> None:
        self.board = board
        self._dry_tires = dry_tires
        self.lattice = lattice_for(board.course)
        self._tables: dict[tuple[Fittings, int, int, bool, Sight | None], Table] = {}

    def compounds(self) -> tuple[Compound, ...]:
        """The types worth a thought in this weather."""
        return (Compound.RAIN,) if self.board.weather.wet else self._dry_tires

    def race(self, fittings: Fittings, age: int, laps: int, sight: Sight) -> Table:
        """For a set of tires of that age, with `laps` crossings of the line to come."""
        board = self.board
        key = fittings, age, laps, board.weather.wet, sight
        if (table := self._tables.get(key)) is None:
            handlings = tuple(board.handling(fittings, age + lap) for lap in range(laps))
            table = self._tables[key] = table_for(board.course, handlings, sight)
        return table

    def trial(self, fittings: Fittings) -> Table:
        board = self.board
        key = fittings, 0, 1, board.weather.wet, None
        if (table := self._tables.get(key)) is None:
            rules, risk = board.setup.accidents, _STARTING_LAST * board.odds.engine // 20 * fittings.rsj407c
            trial = Trial(rules.qualifying_overshoot if rules else LONGEST_MOVE, risk)
            table = self._tables[key] = table_for(board.course, (board.handling(fittings),), trial)
        return table
