"""A line of any script, as glyphs in their places. Measuring and drawing both start from it, so they agree."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import regex
import uharfbuzz as hb
from anyascii import anyascii

from league.display.fonts import SUBPIXELS, TextStyle, font_for, is_packaged, shaped

SEPARATOR = " · "  # between the names on a line, each of which keeps its own direction

_CLUSTER = regex.compile(r"\X")  # what a reader takes for one character: a letter with its accents, a flag, a family
_LETTER = regex.compile(r"\p{L}")
_MARKS = regex.compile(r"[\p{M}\p{Default_Ignorable_Code_Point}]")
_FLAG = regex.compile(r"\p{Regional_Indicator}")
_PICTOGRAPH = regex.compile(r"[\p{Extended_Pictographic}\p{Emoji_Modifier}]")
_MEANS_NOTHING = regex.compile(r"[\p{Private_Use}\p{Cc}\ufffc\ufffd]")  # whatever a font has there is not the name


class Glyph(NamedTuple):
    font: hb.Font
    id: int
    x: float  # pixels from the start of the line
    y: float  # pixels above the baseline


class TypesetText(NamedTuple):
    text: str  # as it is drawn: shortened, and respelled where no font has it
    style: TextStyle
    glyphs: list[Glyph]
    width: float


def typeset(text: str, style: TextStyle, room: float = float("inf"), smallest: int | None = None) -> TypesetText:
    """The text in no more than `room`: in smaller type, down to `smallest`, and then cut short."""
    text = SEPARATOR.join(_drawable(name, style) for name in unicodedata.normalize("NFC", text).split(SEPARATOR))
    line = _laid_out(text, style)
    while line.width > room and smallest and style.size > smallest:
        style = style._replace(size=max(smallest, int(style.size * room / line.width)))
        line = _laid_out(text, style)
    if line.width <= room:
        return line
    clusters = _CLUSTER.findall(text)

    def cut(kept: int) -> TypesetText:
        return _laid_out(f"{''.join(clusters[:kept]).rstrip()}…", style)

    return cut(bisect_right(range(1, len(clusters)), room, key=lambda kept: cut(kept).width))


def _drawable(name: str, style: TextStyle) -> str:
    """The name, with Latin letters for what no font has. Such an emoji is left out, unless it is all there is."""
    clusters = _CLUSTER.findall(name)
    kept = " ".join("".join(_respelled(cluster, style) for cluster in clusters).split())
    if _MARKS.sub("", kept).strip() or not name.strip():
        return kept
    described = " ".join(regex.sub("[:_]", " ", anyascii(name)).split())
    return described or " ".join(f"U+{ord(each):04X}" for each in name if not each.isspace())


def _respelled(cluster: str, style: TextStyle) -> str:
    if cluster.isspace():
        return " "
    if _MEANS_NOTHING.search(cluster):
        return ""
    if font_for(cluster, style):
        return cluster
    bare = _MARKS.sub("", cluster)
    if bare and is_packaged(bare) and font_for(bare, style):
        return bare
    if _FLAG.match(cluster):
        return f" {anyascii(cluster)} "
    return "" if _PICTOGRAPH.match(cluster) else anyascii(cluster)


def _laid_out(text: str, style: TextStyle) -> TypesetText:
    glyphs, pen = [], 0
    for name in regex.split(f"({SEPARATOR})", text):
        for font, run, right_to_left in _runs(name, style):
            buffer = shaped(font, run, right_to_left=right_to_left)
            for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
                x, y = (pen + place.x_offset) / SUBPIXELS, place.y_offset / SUBPIXELS
                glyphs.append(Glyph(font, glyph.codepoint, x, y))
                pen += place.x_advance
    return TypesetText(text, style, glyphs, pen / SUBPIXELS)


def _runs(name: str, style: TextStyle) -> Iterator[tuple[hb.Font, str, bool]]:
    """The stretches of one font and one direction, from left to right, each with whether it reads leftwards."""
    clusters = _CLUSTER.findall(name)
    marked = zip(_fonts(clusters, style), _levels(clusters), clusters, strict=True)
    runs = [
        (level, font, "".join(cluster for *_, cluster in run))
        for (font, level), run in groupby(marked, lambda each: each[:2])
    ]
    for least in (2, 1):
        stretches = ((turned, list(stretch)) for turned, stretch in groupby(runs, lambda run: run[0] >= least))  # noqa: B023
        runs = [run for turned, stretch in stretches for run in (stretch[::-1] if turned else stretch)]
    return ((font, text, level == 1) for level, font, text in runs if font)


def _fonts(clusters: Sequence[str], style: TextStyle) -> Iterator[hb.Font | None]:
    """A font for each cluster. A word is kept in one font if any has it all, so that its letters match and join."""
    for (is_word, _), group in groupby(clusters, lambda each: (bool(_LETTER.match(each)), is_packaged(each))):
        stretch = list(group)
        whole = font_for("".join(stretch), style) if is_word else None
        yield from (whole or font_for(cluster, style) for cluster in stretch)


def _levels(clusters: Sequence[str]) -> list[int]:
    """Unicode's bidirectional levels, for a name: it has no direction marks. Only level 1 reads leftwards."""
    classes = [unicodedata.bidirectional(cluster[0]) for cluster in clusters]
    kinds = "".join({"L": "L", "R": "R", "AL": "R", "EN": "1", "AN": "1", "CS": ","}.get(each, " ") for each in classes)
    if "R" not in kinds:
        return [0] * len(kinds)
    base = kinds.lstrip("1, ")[0]
    kinds = regex.sub("(?<=1),(?=1)", "1", kinds).replace(",", " ")  # 4.5 is one number
    kinds = regex.sub("(?<=L[1 ]*)1", "L", base + kinds + base)  # a number goes with the Latin word before it
    kinds = regex.sub("(?<=L *) (?= *L)", "L", regex.sub("(?<=[R1] *) (?= *[R1])", "R", kinds))
    levels = {"L": 0 if base == "L" else 2, "R": 1, "1": 2}
    return [levels[base if kind == " " else kind] for kind in kinds[1:-1]]
