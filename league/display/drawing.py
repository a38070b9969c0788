"""What the pictures have in common: colours, type and the chequered flag."""

import io
import math
from typing import Literal

import uharfbuzz as hb
from PIL import Image, ImageDraw

from league.display.colours import Rgb, rgb
from league.display.fonts import SUBPIXELS, TextStyle
from league.display.picture_sizes import WIDTH
from league.display.typesetting import Glyph, TypesetText, typeset

MARGIN = 48
ROOM = WIDTH - 2 * MARGIN
_MIDDLE = 0.4  # of a line, in ems above its baseline

CARBON, RAISED, CHEQUER = rgb("#101318"), rgb("#1f242d"), rgb("#191d24")
SIGNAL, INK, MUTED = rgb("#ffd21f"), rgb("#f4f6f9"), rgb("#aeb7c5")


def chequers(draw: ImageDraw.ImageDraw) -> None:
    side = 40
    for line in range(4):
        for square in range(line % 2, 10, 2):
            slanted(draw, WIDTH - (square + line / 5) * side, line * side, side, side, CHEQUER)


def as_png(image: Image.Image) -> bytes:
    output = io.BytesIO()
    image.save(output, "PNG")
    return output.getvalue()


def slanted(draw: ImageDraw.ImageDraw, left: float, top: float, width: int, height: int, colour: Rgb) -> None:
    lean, right, bottom = height / 5, left + width, top + height
    draw.polygon([(left + lean, top), (right + lean, top), (right, bottom), (left, bottom)], colour)


def sign(image: Image.Image, middle: int) -> None:
    write(image, (WIDTH - MARGIN, middle), typeset("PITWALL", TextStyle(22, 850, italic=True)), SIGNAL, "right")


def write(
    image: Image.Image,
    at: tuple[int, int],
    line: TypesetText,
    colour: Rgb,
    align: Literal["left", "centre", "right"] = "left",
) -> None:
    """Draws a line with its middle at the height of `at`. A tower of accents is cut off before the line above."""
    size = line.style.size
    left = round(at[0] - line.width * {"left": 0, "centre": 0.5, "right": 1}[align])
    baseline = round(at[1] + size * _MIDDLE)
    outlines = hb.RasterDraw()
    outlines.scale_factor = (SUBPIXELS, SUBPIXELS)
    outlines.extents = hb.RasterExtents(-size, -size // 2, math.ceil(line.width) + 2 * size, size * 7 // 4, 0)
    for glyph in line.glyphs:
        if emoji := _in_colour(glyph, colour):
            picture, (x, y) = emoji
            image.paste(picture, (round(left + glyph.x + x), round(baseline - glyph.y - y)), picture)
        else:
            outlines.transform = (1, 0, 0, 1, glyph.x * SUBPIXELS, glyph.y * SUBPIXELS)
            outlines.draw_glyph(glyph.font, glyph.id)
    mask, (x, y) = _as_image(outlines.render(), "L", "L")
    image.paste(colour, (left + x, baseline - y), mask)


def _in_colour(glyph: Glyph, ink: Rgb) -> tuple[Image.Image, tuple[int, int]] | None:
    """A glyph that has colours of its own, with its top left corner. Fonts hold them as pictures or as layers."""
    font, face = glyph.font, glyph.font.face
    if not (face.has_color_png or face.has_color_layers or face.has_color_paint):
        return None
    extents = font.get_glyph_extents(glyph.id)
    x, y, width, height = (round(each / SUBPIXELS) for each in extents or (0, 0, 0, 0))
    if not (width and height):
        return None
    if png := font.get_glyph_color_png(glyph.id).data:
        picture = Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA")
        return picture.resize((abs(width), abs(height)), Image.Resampling.LANCZOS), (x, y)
    layers = hb.RasterPaint()
    layers.scale_factor, layers.foreground = (SUBPIXELS, SUBPIXELS), hb.Color(*ink, 255)
    layers.extents = hb.RasterExtents(x - 1, y + height - 1, abs(width) + 2, abs(height) + 2, 0)
    layers.paint_glyph(font, glyph.id)
    return _as_image(layers.render(), "RGBA", "BGRa")


def _as_image(raster: hb.RasterImage, mode: str, stored_as: str) -> tuple[Image.Image, tuple[int, int]]:
    """HarfBuzz's pixels, whose rows run upwards, with their top left corner."""
    box = raster.extents
    image = Image.frombytes(mode, (box.width, box.height), raster.buffer, "raw", stored_as, box.stride, -1)
    return image, (box.x_origin, box.y_origin + box.height)
