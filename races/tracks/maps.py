"""A track's map, laid out for races/tracks/_map.html."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext

from rules.championship.terms import Game
from rules.engine.replay import Shape, TrackMap
from rules.games import engine_for

_OUTLINE = frozenset({"verge", "line", "hex-edge", "hex-kerb", "hex-finish"})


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
