"""Movement: the gears and headings open to a car, and every straight run on a board, worked out once."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from rules.cockpit.board import HexBoard
from rules.cockpit.table import LONGEST_RUN, TOP_GEAR, FigureTable
from rules.engine.race import Step
from rules.messages import Message, Ordinal

NEUTRAL = 0
GEAR_NAMES = (
    Message("cockpit.neutral", "PM"),
    *(Message("cockpit.gear", "{gear}", gear=Ordinal(gear, "gear")) for gear in range(1, TOP_GEAR + 1)),
)

Move = tuple[int, int, int]  # gear, heading, and 1 to use the brakes


@dataclass(frozen=True, slots=True)
class Run:
    """A straight run on an empty track."""

    path: tuple[int, ...]  # the track squares entered
    end: int  # the last track square
    crossed: int  # the finish line: 1 forwards, -1 backwards
    leaves_track: bool
    skids: bool


@lru_cache(maxsize=8)
def runs_on(board: HexBoard) -> list[list[list[Run]]]:
    """Every run, by square, heading and length."""
    return [[_runs_from(board, square, heading) for heading in range(6)] for square in range(board.size)]


def _runs_from(board: HexBoard, square: int, heading: int) -> list[Run]:
    runs = [Run((), square, 0, leaves_track=False, skids=False)]
    while len(runs) <= LONGEST_RUN:
        last = runs[-1]
        ahead = board.beside[last.end][heading]
        if ahead >= board.size:
            off = Run(last.path, last.end, last.crossed, leaves_track=True, skids=False)
            return runs + [off] * (LONGEST_RUN + 1 - len(runs))
        crossed = last.crossed + board.crossing(last.end, ahead)
        runs.append(Run((*last.path, ahead), ahead, crossed, leaves_track=False, skids=ahead in board.oil))
    return runs


def gears(table: FigureTable, gear: int, top: int = TOP_GEAR, *, may_raise: bool = True) -> range:
    """The gears that may follow `gear`, under the speed limit `top`. PM is entered and left through 1st."""
    if gear == NEUTRAL:
        return range(2)
    if gear > top:
        highest = max(top, gear - table.limit_drop)
    else:
        highest = min(top, gear + table.gear_change) if may_raise else gear
    lowest = NEUTRAL if gear == 1 else max(1, gear - table.gear_change)
    return range(min(lowest, highest), highest + 1)


def headings(table: FigureTable, gear: int, heading: int) -> list[int]:
    """The headings that a car may take, straight on first."""
    sides = table.turn_from_neutral if gear == NEUTRAL else table.turn
    return [(heading + turn) % 6 for turn in (0, 1, -1, 2, -2, 3) if abs(turn) <= sides]


class Departure(Enum):
    """A standstill that the rulebook says how to leave."""

    FROM_GRID = auto()  # in 1st, forwards
    ON_SIGNAL = auto()  # in 1st
    AFTER_SKID = auto()  # by the side that the car was pointed at


@dataclass(frozen=True, slots=True)
class Controls:
    """What a driver may do in one move."""

    table: FigureTable
    gear: int
    heading: int
    top: int = TOP_GEAR
    may_raise: bool = True
    no_brakes: Message | None = None  # why the brakes may not be used
    departure: Departure | None = None

    def moves(self) -> list[Move]:
        return [
            (gear, heading, brakes)
            for gear in gears(self.table, self.gear, self.top, may_raise=self.may_raise)
            for heading in headings(self.table, self.gear, self.heading)
            if not self._departure_refusal(gear, heading)
            for brakes in ((0,) if self.no_brakes or gear <= 1 else (0, 1))
        ]

    def refusal(self, step: Step) -> Message | None:
        match step:
            case (int(gear), int(heading), 0 | 1 as brakes) if 0 <= gear <= TOP_GEAR and 0 <= heading < 6:
                return (
                    self._gear_refusal(gear)
                    or self._departure_refusal(gear, heading)
                    or self._heading_refusal(heading)
                    or self._brake_refusal(gear, brakes)
                )
        return Message(
            "cockpit.not_a_move", "A move is a gear from 0 to 6, a heading from 0 to 5, and 1 or 0 for the brakes."
        )

    def _gear_refusal(self, gear: int) -> Message | None:
        if gear in gears(self.table, self.gear, self.top, may_raise=self.may_raise):
            return None
        if gear in gears(self.table, self.gear, self.top):
            return Message(
                "cockpit.no_change_up_in_pits", "It is forbidden to change up in the pits before coming to a stop."
            )
        if gear in gears(self.table, self.gear):
            return Message("cockpit.speed_limit", "The car's speed limit is {gear} gear.", gear=GEAR_NAMES[self.top])
        return Message(
            "cockpit.gear_change",
            "A car cannot go from {old} to {new} in one turn.",
            old=GEAR_NAMES[self.gear],
            new=GEAR_NAMES[gear],
        )

    def _departure_refusal(self, gear: int, heading: int) -> Message | None:
        if self.departure is Departure.FROM_GRID and (gear, heading) != (1, self.heading):
            return Message("cockpit.off_the_grid", "A car leaves the grid forwards, in 1st.")
        if self.departure is Departure.ON_SIGNAL and gear != 1:
            return Message("cockpit.on_the_signal", "On the mechanic's signal a car engages 1st.")
        if self.departure is Departure.AFTER_SKID and heading != self.heading:
            return Message("cockpit.as_pointed", "The car leaves by the side that it was pointed at.")
        return None

    def _heading_refusal(self, heading: int) -> Message | None:
        if heading in headings(self.table, self.gear, self.heading):
            return None
        return Message("cockpit.turn_too_sharp", "The car cannot turn that sharply.")

    def _brake_refusal(self, gear: int, brakes: int) -> Message | None:
        if brakes and gear <= 1:
            return Message(
                "cockpit.brakes_in_low_gear", "The brakes are for 2nd gear and above. To stand still, engage PM."
            )
        return self.no_brakes if brakes else None
