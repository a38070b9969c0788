"""A round as a picture: its podium or, before there is one, its date."""

from collections.abc import Sequence

from django.utils.translation import gettext
from PIL import Image, ImageDraw

from league.display import round_news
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
    write,
)
from league.display.fonts import TextStyle
from league.display.picture_sizes import HEIGHT, PODIUM_HEIGHT, round_picture_size, tables_pictured
from league.display.typesetting import SEPARATOR, typeset
from league.models import Round
from league.selectors.results import Classification, ResultLine
from league.wording import words

HEAD, FOOT = 170, 60
STEP, GAP = 356, 18
_STEPS = {1: (1, 250), 2: (0, 190), 3: (2, 140)}  # by place: which column, and how tall


def round_picture(round_: Round, races: Sequence[Classification]) -> bytes:
    raced = tables_pictured(races)
    image = Image.new("RGB", round_picture_size(races), CARBON)
    chequers(ImageDraw.Draw(image))
    heading = SEPARATOR.join((round_.season.league.name, round_.season.name, words(round_.heading)))
    write(image, (MARGIN, 44), typeset(heading, TextStyle(30, 650), ROOM, smallest=22), SIGNAL)
    write(image, (MARGIN, 108), typeset(round_.title, TextStyle(72, 850, italic=True), ROOM, smallest=40), INK)
    if not raced:
        _announce(image, words(round_news.when(round_)), HEIGHT // 2 + 30)
    for index, race in enumerate(raced):
        top, podium = HEAD + index * PODIUM_HEIGHT, round_news.podium_of(race)
        if len(races) > 1:
            table = gettext("Table %(table)s") % {"table": race.race.table}
            write(image, (MARGIN, top + 30), typeset(table, TextStyle(30, 650)), MUTED)
        if not podium:
            _announce(image, gettext("Nobody finished."), top + PODIUM_HEIGHT // 2)
        for line in podium:
            _step(image, line, top + PODIUM_HEIGHT)
    sign(image, image.height - FOOT // 2)
    return as_png(image)


def _announce(image: Image.Image, text: str, middle: int) -> None:
    write(image, (MARGIN, middle), typeset(text, TextStyle(48, 700), ROOM, smallest=26), INK)


def _step(image: Image.Image, line: ResultLine, floor: int) -> None:
    draw, place, team = ImageDraw.Draw(image), line.score.place or 0, line.result.team
    column, height = _STEPS[place]
    left, top = MARGIN + column * (STEP + GAP), floor - height
    centre = left + STEP // 2
    draw.rectangle((left, top, left + STEP, floor), RAISED)
    draw.rectangle((left, top, left + STEP, top + 12), visible_on(rgb(team.colour), RAISED) if team else MUTED)
    figure = typeset(str(place), TextStyle(100, 850, italic=True))
    write(image, (centre, top + height // 2 + 6), figure, SIGNAL if place == 1 else INK, "centre")
    name = typeset(line.result.driver.name, TextStyle(44, 750), STEP, smallest=28)
    write(image, (centre, top - 72), name, INK, "centre")
    if team:
        write(image, (centre, top - 28), typeset(team.name, TextStyle(26, 500), STEP), MUTED, "centre")
