"""The standings as a picture, for a group chat or a link preview."""

import io
import math
from functools import cache

import fontpkg.pil
from django.utils.translation import gettext, ngettext
from PIL import Image, ImageDraw, ImageFont

from league.display.colours import Rgb, rgb, visible_on
from league.display.tables import StandingsRow, StandingsTable

# A field of up to ten fits the 1200 by 630 that link previews use. A larger one makes the picture taller.
WIDTH, MARGIN, HEAD, FOOT, ROW, GAP = 1200, 48, 184, 56, 78, 8
LEAST_ROWS, MOST_ROWS = 5, 30
COLUMN = (WIDTH - 2 * MARGIN - 24) // 2

CARBON, RAISED, CHEQUER = rgb("#101318"), rgb("#1f242d"), rgb("#191d24")
SIGNAL, INK, MUTED = rgb("#ffd21f"), rgb("#f4f6f9"), rgb("#aeb7c5")


def standings_picture(table: StandingsTable, league: str, season: str, moment: str) -> bytes:
    rows = table.rows[: 2 * MOST_ROWS]
    per_column = max(LEAST_ROWS, math.ceil(len(rows) / 2))
    image = Image.new("RGB", (WIDTH, HEAD + per_column * ROW + FOOT), CARBON)
    draw = ImageDraw.Draw(image)
    _head(draw, league, f"{season} · {table.title}", moment)
    width = COLUMN if len(rows) > LEAST_ROWS else WIDTH - 2 * MARGIN
    for index, row in enumerate(rows):
        column, line = divmod(index, per_column)
        _row(draw, row, WIDTH - MARGIN - width if column else MARGIN, HEAD + line * ROW, width)
    foot = image.height - FOOT // 2 - 4
    if left_out := len(table.rows) - len(rows):
        _write(
            draw,
            (MARGIN, foot),
            ngettext("and %(count)s more", "and %(count)s more", left_out) % {"count": left_out},
            _font(22, 500),
            MUTED,
        )
    draw.text((WIDTH - MARGIN, foot), "PITWALL", SIGNAL, _font(22, 850, "italic"), anchor="rm")
    output = io.BytesIO()
    image.save(output, "PNG")
    return output.getvalue()


def _head(draw: ImageDraw.ImageDraw, league: str, title: str, moment: str) -> None:
    side = 40
    for line in range(4):
        for square in range(line % 2, 10, 2):
            _slanted(draw, WIDTH - (square + line / 5) * side, line * side, side, side, CHEQUER)
    room = WIDTH - 2 * MARGIN
    _write(draw, (MARGIN, 44), league, _font(30, 650), SIGNAL, room)
    _write(draw, (MARGIN, 96), title, _font(58, 850, "italic"), INK, room)
    _write(draw, (MARGIN, 150), moment, _font(26, 500), MUTED, room)


def _row(draw: ImageDraw.ImageDraw, row: StandingsRow, left: int, top: int, width: int) -> None:
    height, leads = ROW - GAP, row.rank == "1"
    middle, right = top + height // 2, left + width
    draw.rounded_rectangle((left, top, right, top + height), 8, RAISED)
    draw.text((left + 38, middle), row.rank, SIGNAL if leads else INK, _font(34, 800, "italic"), anchor="mm")
    _slanted(draw, left + 72, top + 13, 9, height - 26, visible_on(rgb(row.team.colour), RAISED) if row.team else MUTED)
    figures = _font(38, 800, "italic")
    draw.text((right - 20, middle), row.points, SIGNAL if leads else INK, figures, anchor="rm")
    room = width - 136 - figures.getlength(row.points)
    detail = " · ".join(filter(None, (gettext("Champion") if row.champion else "", row.detail)))
    _write(draw, (left + 104, middle - (12 if detail else 0)), row.name, _font(29, 700), INK, room)
    _write(draw, (left + 104, middle + 17), detail, _font(19, 500), MUTED, room)


def _slanted(draw: ImageDraw.ImageDraw, left: float, top: float, width: int, height: int, colour: Rgb) -> None:
    lean, right, bottom = height / 5, left + width, top + height
    draw.polygon([(left + lean, top), (right + lean, top), (right, bottom), (left, bottom)], colour)


def _write(
    draw: ImageDraw.ImageDraw,
    at: tuple[int, int],
    text: str,
    font: ImageFont.FreeTypeFont,
    colour: Rgb,
    room: float = WIDTH,
) -> None:
    """Cuts what does not fit in `room`."""
    while len(text) > 1 and font.getlength(text) > room:
        text = f"{text[:-2].rstrip()}…"
    draw.text(at, text, colour, font, anchor="lm")


@cache
def _font(size: int, weight: int, style: str = "normal") -> ImageFont.FreeTypeFont:
    font: ImageFont.FreeTypeFont = fontpkg.pil.truetype("Exo 2", size, weight, style)
    return font
