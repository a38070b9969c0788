"""A board as shapes for the map."""

from math import cos, radians, sin, sqrt

from rules.cockpit.board import HexBoard
from rules.cockpit.hexmap import Hex, around
from rules.engine.replay import Point, Shape, TrackMap

_RADIUS = 12.0
_MARGIN = 2 * _RADIUS
_ACROSS, _DOWN = _RADIUS * sqrt(3) / 2, _RADIUS * 1.5
_CORNERS = [(_RADIUS * cos(radians(60 * side - 30)), _RADIUS * sin(radians(60 * side - 30))) for side in range(7)]


class Drawing:
    def __init__(self, board: HexBoard) -> None:
        self._board = board
        self._all = [*board.hexes, *board.traps]
        self._left, self._top = (min(at[axis] for at in self._all) for axis in (0, 1))

    def centre(self, square: int) -> Point:
        return self._point(self._board.hexes[square])

    def map(self) -> TrackMap:
        board = self._board
        shapes = [self._hexagon("gravel", at) for at in sorted(board.traps)]
        shapes += [self._hexagon(self._surface(square), board.hexes[square]) for square in range(board.size)]
        shapes += self._edges()
        shapes += [Shape("grid-number", (self.centre(square),), text=str(n)) for n, square in enumerate(board.grid, 1)]
        for number, square in enumerate(board.weather_points, start=1):
            shapes.append(self._hexagon("weather-point", board.hexes[square], scale=0.72))
            shapes.append(Shape("weather-number", (self.centre(square),), text=str(number)))
        width, height = (max(self._point(at)[axis] for at in self._all) + _MARGIN for axis in (0, 1))
        return TrackMap(width, height, car_size=_RADIUS * 1.7, shapes=tuple(shapes))

    def _surface(self, square: int) -> str:
        return "oil" if square in self._board.oil else "pit-hex" if square in self._board.pits else "hex"

    def _edges(self) -> list[Shape]:
        """The sides of hexagons that make up the track's edge, the finish line and the qualifying line."""
        board = self._board
        run_up, edges = set(board.run_up), []
        for square in range(board.size):
            at = board.hexes[square]
            for side, beside in enumerate(board.beside[square]):
                if beside >= board.size:
                    kind = "hex-kerb" if around(at)[side] in board.traps else "hex-edge"
                elif board.crossing(square, beside) > 0:
                    kind = "hex-finish"
                elif square in run_up and beside not in run_up:
                    kind = "qualifying-line"
                else:
                    continue
                edges.append(Shape(kind, tuple(self._point(at, *corner) for corner in _CORNERS[side : side + 2])))
        return edges

    def _hexagon(self, kind: str, at: Hex, scale: float = 1.0) -> Shape:
        return Shape(kind, tuple(self._point(at, x * scale, y * scale) for x, y in _CORNERS[:6]), closed=True)

    def _point(self, at: Hex, x: float = 0, y: float = 0) -> Point:
        column, row = at[0] - self._left, at[1] - self._top
        return round(_MARGIN + column * _ACROSS + x, 1), round(_MARGIN + row * _DOWN + y, 1)
