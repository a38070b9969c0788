"""The standings as a picture, for a group chat or a link preview."""

import math

from django.utils.translation import gettext, ngettext
from PIL import Image, ImageDraw

from league.display.colours import rgb, visible_on
from league.display.drawing import (
    CARBON,
    INK,
    MARGIN,
    MUTED,
    RAISED,
    SIGNAL,
    WIDTH,
    as_png,
    chequers,
    font,
    slanted,
    write,
)
from league.display.tables import StandingsRow, StandingsTable

# A field of up to ten fits the 1200 by 630 that link previews use. A larger one makes the picture taller.
HEAD, FOOT, ROW, GAP = 184, 56, 78, 8
LEAST_ROWS, MOST_ROWS = 5, 30
COLUMN = (WIDTH - 2 * MARGIN - 24) // 2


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
        write(
            draw,
            (MARGIN, foot),
            ngettext("and %(count)s more", "and %(count)s more", left_out) % {"count": left_out},
            font(22, 500),
            MUTED,
        )
    draw.text((WIDTH - MARGIN, foot), "PITWALL", SIGNAL, font(22, 850, "italic"), anchor="rm")
    return as_png(image)


def _head(draw: ImageDraw.ImageDraw, league: str, title: str, moment: str) -> None:
    chequers(draw)
    room = WIDTH - 2 * MARGIN
    write(draw, (MARGIN, 44), league, font(30, 650), SIGNAL, room)
    write(draw, (MARGIN, 96), title, font(58, 850, "italic"), INK, room)
    write(draw, (MARGIN, 150), moment, font(26, 500), MUTED, room)


def _row(draw: ImageDraw.ImageDraw, row: StandingsRow, left: int, top: int, width: int) -> None:
    height, leads = ROW - GAP, row.rank == "1"
    middle, right = top + height // 2, left + width
    draw.rounded_rectangle((left, top, right, top + height), 8, RAISED)
    draw.text((left + 38, middle), row.rank, SIGNAL if leads else INK, font(34, 800, "italic"), anchor="mm")
    slanted(draw, left + 72, top + 13, 9, height - 26, visible_on(rgb(row.team.colour), RAISED) if row.team else MUTED)
    figures = font(38, 800, "italic")
    draw.text((right - 20, middle), row.points, SIGNAL if leads else INK, figures, anchor="rm")
    room = width - 136 - figures.getlength(row.points)
    detail = " · ".join(filter(None, (gettext("Champion") if row.champion else "", row.detail)))
    write(draw, (left + 104, middle - (12 if detail else 0)), row.name, font(29, 700), INK, room)
    write(draw, (left + 104, middle + 17), detail, font(19, 500), MUTED, room)
