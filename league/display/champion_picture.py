"""A season's champion as a picture, for a group chat or a link preview."""

from collections.abc import Sequence

from django.utils.translation import gettext, pgettext
from PIL import Image, ImageDraw

from league.display.champions import Champion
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
from league.display.picture_sizes import HEIGHT, WIDTH
from league.display.typesetting import SEPARATOR, typeset


def champion_picture(champions: Sequence[Champion], league: str, season: str) -> bytes:
    image = Image.new("RGB", (WIDTH, HEIGHT), CARBON)
    draw = ImageDraw.Draw(image)
    chequers(draw)
    first, is_shared = champions[0], len(champions) > 1
    write(image, (MARGIN, 56), typeset(SEPARATOR.join((league, season)), TextStyle(32, 650), ROOM, smallest=22), INK)
    title = gettext("Joint champions") if is_shared else pgettext("above the name", "Champion")
    write(image, (MARGIN, 160), typeset(title, TextStyle(64, 850, italic=True), ROOM), SIGNAL)
    names = SEPARATOR.join(each.row.name for each in champions)
    write(image, (MARGIN, 270), typeset(names, TextStyle(132, 850, italic=True), ROOM, smallest=32), INK)
    figures = [(gettext("Points"), first.row.points)]
    if not is_shared:
        figures += [
            (gettext("Wins"), str(len(first.won))),
            (gettext("Podiums"), str(first.podiums)),
            (gettext("Poles"), str(first.poles)),
        ]
        if team := first.row.team:
            slanted(draw, MARGIN, 355, 12, 40, visible_on(rgb(team.colour), CARBON))
            write(image, (MARGIN + 36, 375), typeset(team.name, TextStyle(36, 600), ROOM - 36), MUTED)
    for index, (label, figure) in enumerate(figures):
        left = MARGIN + index * 236
        draw.rounded_rectangle((left, 440, left + 220, 580), 10, RAISED)
        write(image, (left + 20, 494), typeset(figure, TextStyle(60, 800, italic=True), 184, smallest=30), SIGNAL)
        write(image, (left + 20, 550), typeset(label, TextStyle(26, 550), 184, smallest=18), MUTED)
    sign(image, 568)
    return as_png(image)
