"""Determining the Weather Conditions, and the Weather Routine. Drawing a card is rolling a die of the deck's size."""

import sys
from typing import cast

from rules.cockpit.board import HexBoard
from rules.cockpit.table import FigureTable
from rules.engine.race import Roll, Script

D6 = Roll(6)
_CARDS_REMOVED = 2


def throw(die: Roll = D6) -> Script[int]:
    return cast(int, (yield die))


class Weather:
    def __init__(self, board: HexBoard, table: FigureTable) -> None:
        self._board = board
        self.sun_cards = table.sun_cards
        self.cards = table.sun_cards + table.rain_cards
        self.raining = False
        self.next_point = 0
        self.due_at = sys.maxsize  # the progress at which the leader reaches the next weather point

    @property
    def chance_of_rain(self) -> float:
        return (self.cards - self.sun_cards) / self.cards

    def forecast(self) -> Script[None]:
        for _ in range(_CARDS_REMOVED):
            sunny = yield from self._draw()
            self.sun_cards -= sunny
            self.cards -= 1

    def routine(self, leader_progress: int) -> Script[None]:
        self.raining = not (yield from self._draw())
        self.next_point = yield from throw()
        self.count_from(leader_progress)

    def count_from(self, leader_progress: int) -> None:
        """Works out when the pawn is reached. A point that the leader has already reached is next met a lap later."""
        point = -self._board.to_go[self._board.weather_points[self.next_point - 1]]
        self.due_at = leader_progress + (point - leader_progress - 1) % self._board.length + 1

    def _draw(self) -> Script[bool]:
        """True for sun: the sun cards are the low numbers."""
        return (yield from throw(Roll(self.cards))) <= self.sun_cards
