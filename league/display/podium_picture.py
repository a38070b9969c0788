"""A round as a picture: its podium or, before there is one, its date."""

from collections.abc import Sequence

from django.utils.translation import gettext
from PIL import Image, ImageDraw

from league.display import round_news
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
    write,
)
from league.models import Round
from league.selectors.results import Classification, ResultLine
from league.wording import words

HEAD, PODIUM_HEIGHT, FOOT = 170, 400, 60
STEP, GAP = 356, 18
MOST_TABLES = 10
_STEPS = {1: (1, 250), 2: (0, 190), 3: (2, 140)}  # by place: which column, and how tall


def round_picture(round_: Round, races: Sequence[Classification]) -> bytes:
    raced = [race for race in races if race.lines][:MOST_TABLES]
    image = Image.new("RGB", (WIDTH, HEIGHT + PODIUM_HEIGHT * max(0, len(raced) - 1)), CARBON)
    draw, room = ImageDraw.Draw(image), WIDTH - 2 * MARGIN
    chequers(draw)
    season = round_.season
    write(
        draw,
        (MARGIN, 44),
        f"{season.league.name} · {season.name} · {words(round_.heading)}",
        font(30, 650),
        SIGNAL,
        room,
    )
    write(draw, (MARGIN, 108), round_.title, font(72, 850, "italic"), INK, room)
    if not raced:
        write(draw, (MARGIN, HEIGHT // 2 + 30), words(round_news.when(round_)), font(48, 700), INK, room)
    for index, race in enumerate(raced):
        top, podium = HEAD + index * PODIUM_HEIGHT, round_news.podium_of(race)
        if len(races) > 1:
            write(
                draw, (MARGIN, top + 30), gettext("Table %(table)s") % {"table": race.race.table}, font(30, 650), MUTED
            )
        if not podium:
            write(draw, (MARGIN, top + PODIUM_HEIGHT // 2), gettext("Nobody finished."), font(48, 700), INK, room)
        for line in podium:
            _step(draw, line, top + PODIUM_HEIGHT)
    draw.text((WIDTH - MARGIN, image.height - FOOT // 2), "PITWALL", SIGNAL, font(22, 850, "italic"), anchor="rm")
    return as_png(image)


def _step(draw: ImageDraw.ImageDraw, line: ResultLine, floor: int) -> None:
    place, team, name = line.score.place or 0, line.result.team, line.result.driver.name
    column, height = _STEPS[place]
    left, top = MARGIN + column * (STEP + GAP), floor - height
    draw.rectangle((left, top, left + STEP, floor), RAISED)
    draw.rectangle((left, top, left + STEP, top + 12), visible_on(rgb(team.colour), RAISED) if team else MUTED)
    draw.text(
        (left + STEP // 2, top + height // 2 + 6),
        str(place),
        SIGNAL if place == 1 else INK,
        font(100, 850, "italic"),
        anchor="mm",
    )
    face = next((each for size in (44, 36) if (each := font(size, 750)).getlength(name) <= STEP), font(28, 750))
    for text, type_, colour, above in ((name, face, INK, 72), (team.name if team else "", font(26, 500), MUTED, 28)):
        indent = max(0, int(STEP - type_.getlength(text)) // 2)
        write(draw, (left + indent, top - above), text, type_, colour, STEP)
