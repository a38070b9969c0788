"""A track's map, laid out for races/tracks/_map.html."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import dist
from typing import Any, NamedTuple

from django.utils.translation import gettext

from rules.championship.terms import Game
from rules.engine.replay import Shape, TrackMap
from rules.games import engine_for

_OUTLINE = frozenset({"verge", "line", "hex-edge", "hex-kerb", "hex-finish"})
_MARK_WIDTH = 68  # as the template draws it


class MapLabel(NamedTuple):
    kind: str
    at: list[str]
    text: str


@dataclass(frozen=True)
class TrackPicture:
    view_box: str
    paths: list[tuple[str, str]]  # a kind and its path data, back to front
    labels: list[MapLabel]


def picture(drawn: TrackMap, *, outline: bool = False) -> TrackPicture:
    """A map ready to draw. The shapes of a kind make one path, which keeps the page small and the replay smooth."""
    shapes = [shape for shape in drawn.shapes if not outline or shape.kind in _OUTLINE]
    paths: dict[str, list[str]] = {}
    for shape in shapes:
        if not shape.text:
            paths.setdefault(shape.kind, []).append(_path(shape))
    labels = [MapLabel(shape.kind, _numbers(shape.points[0]), _text(shape)) for shape in shapes if shape.text]
    view_box = " ".join(_numbers((0, 0, drawn.width, drawn.height)))
    return TrackPicture(view_box, [(kind, "".join(parts)) for kind, parts in paths.items()], labels)


def side_by_side(marks: Iterable[Mapping[str, Any]], map_: TrackPicture) -> list[Mapping[str, Any]]:
    """The marks, with any that would hide an earlier one moved beside it, towards the middle of the map."""
    middle = float(map_.view_box.split()[2]) / 2
    placed: list[Mapping[str, Any]] = []
    for mark in marks:
        x, y = mark["at"]
        step = _MARK_WIDTH / 4 * (1 if x < middle else -1)
        while any(dist((x, y), earlier["at"]) < _MARK_WIDTH for earlier in placed):
            x += step
        placed.append({**mark, "at": (x, y)})
    return placed


def _text(shape: Shape) -> str:
    return gettext("Pits") if shape.kind == "pit-label" else shape.text


@lru_cache(maxsize=32)
def drawn_track(game: Game, text: str, overrides: tuple[tuple[str, str], ...]) -> TrackMap:
    """The map under a season's figures, which can move the grid and the pits."""
    return engine_for(game).draw(text, dict(overrides))


@lru_cache(maxsize=256)
def outline_of(game: Game, text: str) -> TrackPicture:
    return picture(engine_for(game).draw(text), outline=True)


def _path(shape: Shape) -> str:
    return "M" + " ".join(",".join(_numbers(point)) for point in shape.points) + "Z" * shape.closed


def _numbers(values: Iterable[float]) -> list[str]:
    return [f"{round(value, 1):g}" for value in values]
