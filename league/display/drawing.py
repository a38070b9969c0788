"""What the pictures have in common: colours, type and the chequered flag."""

import io
from functools import cache

import fontpkg.pil
from PIL import Image, ImageDraw, ImageFont

from league.display.colours import Rgb, rgb

WIDTH, HEIGHT, MARGIN = 1200, 630, 48  # the size of a link preview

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


def write(
    draw: ImageDraw.ImageDraw,
    at: tuple[int, int],
    text: str,
    face: ImageFont.FreeTypeFont,
    colour: Rgb,
    room: float = WIDTH,
) -> None:
    """Cuts what does not fit in `room`."""
    while len(text) > 1 and face.getlength(text) > room:
        text = f"{text[:-2].rstrip()}…"
    draw.text(at, text, colour, face, anchor="lm")


@cache
def font(size: int, weight: int, style: str = "normal") -> ImageFont.FreeTypeFont:
    face: ImageFont.FreeTypeFont = fontpkg.pil.truetype("Exo 2", size, weight, style)
    return face
