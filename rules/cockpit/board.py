"""The hex board, checked and numbered. A square is an index; those from `size` on are the gravel beside the track."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from rules.cockpit import hexmap
from rules.cockpit.hexmap import Hex, around, read_map, refuse
from rules.messages import Message

SHORTEST_LAP = 30
_NO_FINISH_LINE = Message("board.no_finish_line", "The board lacks a finish line: mark it with {symbol}")
_NO_GRID_SQUARE = Message("board.no_grid_square", "The board lacks a grid square: mark it with {symbol}")
_NO_WEATHER_POINT = Message("board.no_weather_point", "The board lacks a weather point: mark it with {symbol}")
_NO_QUALIFYING_LINE = Message(
    "board.no_qualifying_line", "The board lacks a qualifying start line: mark it with {symbol}"
)
_NO_PIT_AREA = Message("board.no_pit_area", "The board lacks a pit area: mark it with {symbol}")


class HexBoard:
    def __init__(self, text: str) -> None:
        self._marks = read_map(text)
        track = [at for at, mark in self._marks.items() if mark.symbol != hexmap.GRAVEL]
        verge = sorted({beside for at in track for beside in around(at)} - set(track))
        self.size = len(track)
        self.hexes: list[Hex] = track + verge
        index = {at: square for square, at in enumerate(self.hexes)}
        self.beside = [tuple(index[beside] for beside in around(at)) for at in track]  # by square, then heading
        self.traps = frozenset(at for at, mark in self._marks.items() if mark.symbol == hexmap.GRAVEL)
        self.oil = frozenset(self._marked(hexmap.OIL))
        self.pits = frozenset(self._marked(hexmap.PIT + hexmap.PIT_FINISH))
        self.line = frozenset(self._some(hexmap.FINISH + hexmap.PIT_FINISH, _NO_FINISH_LINE))
        self.grid = [self._one(symbol, _NO_GRID_SQUARE) for symbol in hexmap.GRID]
        self.weather_points = [self._one(symbol, _NO_WEATHER_POINT) for symbol in hexmap.WEATHER_POINTS]
        self.qualifying_line = self._some(hexmap.QUALIFYING, _NO_QUALIFYING_LINE)
        self.before_line = self._before_line()
        self.to_go = self._measure()  # the fewest squares from each square to the finish line
        self.length = max(self.to_go)
        self._check_layout()
        farthest = max(self.to_go[square] for square in self.qualifying_line)
        self.run_up = [square for square in range(self.size) if self.to_go[square] <= farthest]

    def place(self, square: int) -> Message:
        return self._marks[self.hexes[square]].place

    def crossing(self, start: int, end: int) -> int:
        """How a step to a neighbour meets the line: 1 over it forwards, -1 backwards, else 0."""
        if start in self.before_line:
            return int(end in self.line)
        return -int(start in self.line and end in self.before_line)

    def forwards(self, square: int) -> int:
        """The heading that keeps to the track the longest while closing on the finish line."""
        return max(range(6), key=lambda heading: self._straight(square, heading))

    def _straight(self, square: int, heading: int) -> int:
        squares = 0
        while (ahead := self.beside[square][heading]) < self.size:
            if self.to_go[ahead] - self.crossing(square, ahead) * self.length >= self.to_go[square]:
                break
            square, squares = ahead, squares + 1
        return squares

    def _marked(self, symbols: str) -> list[int]:
        return [square for square in range(self.size) if self._marks[self.hexes[square]].symbol in symbols]

    def _some(self, symbols: str, if_missing: Message) -> list[int]:
        if not (squares := self._marked(symbols)):
            raise refuse(if_missing.given(symbol=symbols[0]))
        return squares

    def _one(self, symbol: str, if_missing: Message) -> int:
        first, *others = self._some(symbol, if_missing)
        if others:
            raise refuse(
                Message(
                    "board.mark_twice",
                    "The mark {symbol} is at both {first} and {second}.",
                    symbol=symbol,
                    first=self.place(first),
                    second=self.place(others[0]),
                )
            )
        return first

    def _touching(self, square: int) -> Iterator[int]:
        return (beside for beside in self.beside[square] if beside < self.size)

    def _spread(self, starts: Iterable[int], may_step: Callable[[int, int], bool]) -> dict[int, int]:
        """The squares within reach, nearest first, with their distances."""
        distance = dict.fromkeys(starts, 0)
        queue = list(distance)
        for square in queue:
            for beside in self._touching(square):
                if beside not in distance and may_step(square, beside):
                    distance[beside] = distance[square] + 1
                    queue.append(beside)
        return distance

    def _pieces(self, squares: frozenset[int]) -> list[frozenset[int]]:
        pieces: list[frozenset[int]] = []
        left = set(squares)
        while left:
            pieces.append(frozenset(self._spread([min(left)], lambda _, to: to in squares)))
            left -= pieces[-1]
        return pieces

    def _before_line(self) -> frozenset[int]:
        """The squares that touch the line on the grid's side, which is what sets the direction of the race."""
        if len(pieces := self._pieces(self.line)) > 1:
            raise refuse(
                Message(
                    "board.line_in_pieces",
                    "The finish line is in pieces: the one at {place} stands apart.",
                    place=self.place(min(pieces[1])),
                )
            )
        sides = self._pieces(frozenset(beside for square in self.line for beside in self._touching(square)) - self.line)
        if len(sides) != 2:
            raise refuse(
                Message(
                    "board.line_not_across",
                    "The finish line at {place} must run from one edge of the track to the other, with track before "
                    "and after it.",
                    place=self.place(min(self.line)),
                )
            )
        for square in self._spread(self.grid[:1], lambda _, to: to not in self.line):
            for side in sides:
                if square in side:
                    return side
        raise refuse(
            Message(
                "board.grid_cut_off",
                "No track leads from the grid at {place} to the finish line.",
                place=self.place(self.grid[0]),
            )
        )

    def _measure(self) -> list[int]:
        def uncrossed(start: int, end: int) -> bool:
            return not self.crossing(start, end)

        onward = self._spread(sorted(self.line), uncrossed)
        if self.before_line.isdisjoint(onward):
            raise refuse(
                Message(
                    "board.breaks_off",
                    "The board cannot be lapped: the track breaks off at {place}.",
                    place=self.place(list(onward)[-1]),
                )
            )
        if cut_off := set(range(self.size)) - set(onward):
            raise refuse(
                Message(
                    "board.square_cut_off",
                    "The square at {place} is cut off from the track.",
                    place=self.place(min(cut_off)),
                )
            )
        back = self._spread(self.before_line, uncrossed)
        return [back[square] + 1 for square in range(self.size)]

    def _check_layout(self) -> None:
        if (lap := min(self.to_go[square] for square in self.line)) < SHORTEST_LAP:
            place = self.place(min(self.line))
            raise refuse(
                Message(
                    "board.lap_too_short",
                    "A lap from the finish line at {place} is {lap} squares; it must be {least} or more.",
                    place=place,
                    lap=lap,
                    least=SHORTEST_LAP,
                )
            )
        for square in (*self.grid, *self.qualifying_line):
            if self.to_go[square] > lap // 2:
                raise refuse(
                    Message(
                        "board.too_far_back",
                        "The square at {place} must lie in the half lap before the finish line.",
                        place=self.place(square),
                    )
                )
        pits = self._some(hexmap.PIT, _NO_PIT_AREA)
        if self.pits.isdisjoint(self.before_line):
            raise refuse(
                Message(
                    "board.pits_apart",
                    "The pit area at {place} must lead up to the finish line.",
                    place=self.place(pits[0]),
                )
            )


@lru_cache(maxsize=16)
def read_board(text: str) -> HexBoard:
    """The board, or a `MalformedError` that names the place if it cannot be raced."""
    return HexBoard(text)
