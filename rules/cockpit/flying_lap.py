"""One driver's qualifying session, alone on the board, with the recorder's counts."""

from typing import cast

from rules.cockpit.board import HexBoard
from rules.cockpit.corrections import IDLE_TURNS, Corrections
from rules.cockpit.movement import NEUTRAL, Controls, Departure, Move, runs_on
from rules.cockpit.qualifying import ACCIDENT_MOVES, MAX_BRAKES, Lap
from rules.cockpit.table import FigureTable
from rules.engine.race import Decision, Script
from rules.messages import Message

PLACE, FLYING_MOVE, POINT = "place", "flying_move", "point"
_BRAKES_SPENT = Message(
    "cockpit.session_brakes", "The brakes may be used at most {most} times in a session.", most=MAX_BRAKES
)


class FlyingLap:
    def __init__(self, board: HexBoard, table: FigureTable, corrections: Corrections, car: int) -> None:
        self._board, self._table, self._corrections, self._car = board, table, corrections, car
        self.departure: Departure | None = None
        self.square = self.heading = self.gear = 0
        self.path: tuple[int, ...] = ()  # of its last move
        self.crossings = 0
        self.timed = False
        self.brakes_left = MAX_BRAKES
        self.turns = 0  # played, whether or not the recorder counts them
        self._gears: list[int] = []
        self._gravel = self._skids = self._brakes = 0

    def controls(self) -> Controls:
        spent = None if self.brakes_left else _BRAKES_SPENT
        return Controls(self._table, self.gear, self.heading, no_brakes=spent, departure=self.departure)

    @property
    def moves_counted(self) -> int:
        """The timed lap so far, with its penalties."""
        return self._counts(len(self._gears)).moves

    def script(self) -> Script[Lap]:
        self.square = cast(int, (yield Decision(self._car, PLACE)))
        self.heading = self._board.forwards(self.square)
        runs, asked = runs_on(self._board), Decision(self._car, FLYING_MOVE)
        # A driver who never gets round is flagged in, with a count behind any real lap.
        limit = 4 * self._board.length
        furthest, furthest_turn = -self._board.to_go[self.square], 0
        while self.turns < limit and not (
            self._corrections.idlers_flagged and self.turns - furthest_turn >= IDLE_TURNS
        ):
            self.gear, self.heading, brakes = cast(Move, (yield asked))
            run = runs[self.square][self.heading][self._table.squares[self.gear] - brakes]
            self.square, self.path = run.end, run.path
            self.turns += 1
            self.brakes_left -= brakes
            if run.crossed > 0 or self._table.whole_laps:
                self.crossings += run.crossed
            if self.gear != NEUTRAL:
                self.departure = None
            if (progress := self.crossings * self._board.length - self._board.to_go[self.square]) > furthest:
                furthest, furthest_turn = progress, self.turns
            self.timed = self.timed or self.crossings == 1
            if self.timed:
                self._gears.append(self.gear)
                self._brakes += brakes
            if self.crossings == 2:
                return self._counts(len(self._gears))
            if run.leaves_track or run.skids:
                self._gravel += self.timed and run.leaves_track
                self._skids += self.timed and run.skids
                self.gear = NEUTRAL
                self.heading = cast(int, (yield Decision(self._car, POINT)))
                self.departure = Departure.AFTER_SKID if self._corrections.departures_bind else None
        return self._counts(limit)

    def _counts(self, moves: int) -> Lap:
        moves += self._brakes + ACCIDENT_MOVES * (self._gravel + self._skids)
        return Lap(moves, self._gravel, self._skids, self._brakes, self._gears.count(6), self._gears.count(5))
