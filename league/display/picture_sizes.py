"""How large the pictures are. A page asks in order to hold a picture's place, and must not load Pillow for that."""

from collections.abc import Sequence

from league.selectors.results import Classification

WIDTH, HEIGHT = 1200, 630  # the size of a link preview
PODIUM_HEIGHT = 400
MOST_TABLES = 10


def tables_pictured(races: Sequence[Classification]) -> list[Classification]:
    return [race for race in races if race.lines][:MOST_TABLES]


def round_picture_size(races: Sequence[Classification]) -> tuple[int, int]:
    """The width and the height, which grows by a podium for each further table."""
    return WIDTH, HEIGHT + PODIUM_HEIGHT * max(0, len(tables_pictured(races)) - 1)
