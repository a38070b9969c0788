"""A season's champion as a picture, for a group chat or a link preview."""

from collections.abc import Sequence

from django.utils.translation import gettext
from PIL import Image, ImageDraw

from league.display.champions import Champion
from league.display.colours import rgb, visible_on
from league.display.drawing import (
    CARBON,
    HEIGHT,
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

ROOM = WIDTH - 2 * MARGIN
NAME_SIZES = (132, 104, 80, 60, 44, 32)


def champion_picture(champions: Sequence[Champion], league: str, season: str) -> bytes:
    image = Image.new("RGB", (WIDTH, HEIGHT), CARBON)
    draw = ImageDraw.Draw(image)
    chequers(draw)
    first, is_shared = champions[0], len(champions) > 1
    write(draw, (MARGIN, 56), f"{league} · {season}", font(32, 650), INK, ROOM)
    title = gettext("Joint champions") if is_shared else gettext("Champion")
    write(draw, (MARGIN, 160), title, font(64, 850, "italic"), SIGNAL, ROOM)
    names = " · ".join(each.row.name for each in champions)
    size = next((each for each in NAME_SIZES if font(each, 850, "italic").getlength(names) <= ROOM), NAME_SIZES[-1])
    write(draw, (MARGIN, 270), names, font(size, 850, "italic"), INK, ROOM)
    figures = [(gettext("Points"), first.row.points)]
    if not is_shared:
        figures += [
            (gettext("Wins"), str(len(first.won))),
            (gettext("Podiums"), str(first.podiums)),
            (gettext("Poles"), str(first.poles)),
        ]
        if team := first.row.team:
            slanted(draw, MARGIN, 355, 12, 40, visible_on(rgb(team.colour), CARBON))
            write(draw, (MARGIN + 36, 375), team.name, font(36, 600), MUTED, ROOM - 36)
    for index, (label, figure) in enumerate(figures):
        left = MARGIN + index * 236
        draw.rounded_rectangle((left, 440, left + 220, 580), 10, RAISED)
        write(draw, (left + 20, 494), figure, font(60, 800, "italic"), SIGNAL, 190)
        write(draw, (left + 20, 550), label, font(26, 550), MUTED, 190)
    draw.text((WIDTH - MARGIN, 568), "PITWALL", SIGNAL, font(22, 850, "italic"), anchor="rm")
    return as_png(image)
