"""A board's text: one symbol for each hexagon, with every other row set in by one space."""

from typing import NamedTuple

from rules.errors import MalformedError

TRACK, OIL, GRAVEL, PIT, FINISH, PIT_FINISH, QUALIFYING = ".", "o", "~", "p", "|", "!", "q"
GRID = "abcdef"
WEATHER_POINTS = "123456"
_SYMBOLS = frozenset(TRACK + OIL + GRAVEL + PIT + FINISH + PIT_FINISH + QUALIFYING + GRID + WEATHER_POINTS)

MAX_CHARACTERS = 20_000
MAX_SQUARES = 1_500

Hex = tuple[int, int]  # column and row; hexagons side by side are two columns apart
SIDES: tuple[Hex, ...] = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))  # by heading, clockwise from east


class Mark(NamedTuple):
    symbol: str
    place: str  # where it stands in the text, for messages


def refuse(message: str) -> MalformedError:
    return MalformedError(message, "track")


def around(at: Hex) -> list[Hex]:
    return [(at[0] + across, at[1] + down) for across, down in SIDES]


def read_map(text: str) -> dict[Hex, Mark]:
    """The hexagons in reading order. Blank lines, and anything after a #, are left out."""
    if len(text) > MAX_CHARACTERS:
        raise refuse(f"A board is at most {MAX_CHARACTERS:,} characters; this one has {len(text):,}.")
    lines = (line.partition("#")[0].rstrip() for line in text.removeprefix("\ufeff").splitlines())
    rows = [(number, line) for number, line in enumerate(lines, start=1) if line]
    marks = {
        (column, row): _mark(character, f"line {number}, column {column + 1}")
        for row, (number, line) in enumerate(rows)
        for column, character in enumerate(line)
        if character == "\t" or not character.isspace()
    }
    if not marks:
        raise refuse("The board is empty.")
    squares = sum(mark.symbol != GRAVEL for mark in marks.values())
    if squares > MAX_SQUARES:
        raise refuse(f"A board has at most {MAX_SQUARES:,} squares of track; this one has {squares:,}.")
    _check_stagger(marks)
    return marks


def _mark(character: str, place: str) -> Mark:
    if character == "\t":
        raise refuse(f"There is a tab at {place}. Line the map up with spaces.")
    if character.lower() not in _SYMBOLS:
        raise refuse(f"{character!r} at {place} is not a map symbol. Start a title or a note with #.")
    return Mark(character.lower(), place)


def _check_stagger(marks: dict[Hex, Mark]) -> None:
    """The majority sets the pattern, so that the message names the row that slipped."""
    odd = [at for at in marks if sum(at) % 2]
    even = [at for at in marks if not sum(at) % 2]
    if strays := min(odd, even, key=len):
        raise refuse(
            f"The square at {marks[strays[0]].place} is out of step. "
            "Put one space between squares, and set every other row in by one."
        )
