"""The standings as a picture, for a group chat or a link preview."""

import math

from django.utils.translation import ngettext, pgettext
from PIL import Image, ImageDraw

from league.display.colours import rgb, visible_on
from league.display.drawing import (
    CARBON,
    INK,
    MARGIN,
    MUTED,
    RAISED,
    ROOM,
    SIGNAL,
    as_png,
    chequers,
    sign,
    slanted,
    write,
)
from league.display.fonts import TextStyle
from league.display.picture_sizes import WIDTH
from league.display.tables import StandingsRow, StandingsTable
from league.display.typesetting import SEPARATOR, typeset

# A field of up to ten fits the 1200 by 630 that link previews use. A larger one makes the picture taller.
HEAD, FOOT, ROW, GAP = 184, 56, 78, 8
LEAST_ROWS, MOST_ROWS = 5, 30
COLUMN = (ROOM - 24) // 2


def standings_picture(table: StandingsTable, league: str, season: str, moment: str) -> bytes:
    rows = table.rows[: 2 * MOST_ROWS]
    per_column = max(LEAST_ROWS, math.ceil(len(rows) / 2))
    image = Image.new("RGB", (WIDTH, HEAD + per_column * ROW + FOOT), CARBON)
    _head(image, league, SEPARATOR.join((season, table.title)), moment)
    width = COLUMN if len(rows) > LEAST_ROWS else ROOM
    for index, row in enumerate(rows):
        column, line = divmod(index, per_column)
        _row(image, row, WIDTH - MARGIN - width if column else MARGIN, HEAD + line * ROW, width)
    foot = image.height - FOOT // 2 - 4
    if left_out := len(table.rows) - len(rows):
        more = ngettext("and %(count)s more", "and %(count)s more", left_out) % {"count": left_out}
        write(image, (MARGIN, foot), typeset(more, TextStyle(22, 500)), MUTED)
    sign(image, foot)
    return as_png(image)


def _head(image: Image.Image, league: str, title: str, moment: str) -> None:
    chequers(ImageDraw.Draw(image))
    write(image, (MARGIN, 44), typeset(league, TextStyle(30, 650), ROOM), SIGNAL)
    write(image, (MARGIN, 96), typeset(title, TextStyle(58, 850, italic=True), ROOM, smallest=32), INK)
    write(image, (MARGIN, 150), typeset(moment, TextStyle(26, 500), ROOM, smallest=20), MUTED)


def _row(image: Image.Image, row: StandingsRow, left: int, top: int, width: int) -> None:
    draw, height, ink = ImageDraw.Draw(image), ROW - GAP, SIGNAL if row.rank == "1" else INK
    middle, right = top + height // 2, left + width
    draw.rounded_rectangle((left, top, right, top + height), 8, RAISED)
    write(image, (left + 38, middle), typeset(row.rank, TextStyle(34, 800, italic=True)), ink, "centre")
    slanted(draw, left + 72, top + 13, 9, height - 26, visible_on(rgb(row.team.colour), RAISED) if row.team else MUTED)
    points = typeset(row.points, TextStyle(38, 800, italic=True))
    write(image, (right - 20, middle), points, ink, "right")
    room = width - 136 - points.width
    title = pgettext("beside a driver or a team", "Champion") if row.champion else ""
    detail = SEPARATOR.join(filter(None, (title, row.detail)))
    name = typeset(row.name, TextStyle(29, 700), room, smallest=24)
    write(image, (left + 104, middle - (14 if detail else 0)), name, INK)
    write(image, (left + 104, middle + 19), typeset(detail, TextStyle(19, 500), room), MUTED)
