"""A board's text: one symbol for each hexagon, with every other row set in by one space."""

from typing import NamedTuple

from rules.errors import MalformedError
from rules.messages import Message

TRACK, OIL, GRAVEL, PIT, FINISH, PIT_FINISH, QUALIFYING = ".", "o", "~", "p", "|", "!", "q"
GRID = "abcdef"
WEATHER_POINTS = "123456"
_SYMBOLS = frozenset(TRACK + OIL + GRAVEL + PIT + FINISH + PIT_FINISH + QUALIFYING + GRID + WEATHER_POINTS)

MAX_CHARACTERS = 20_000
MAX_SQUARES = 1_500
_PLACE = Message("board.place", "line {line}, column {column}")

Hex = tuple[int, int]  # column and row; hexagons side by side are two columns apart
SIDES: tuple[Hex, ...] = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))  # by heading, clockwise from east


class Mark(NamedTuple):
    symbol: str
    place: Message  # where it stands in the text, for messages


def refuse(message: Message) -> MalformedError:
    return MalformedError(message, "track")


def around(at: Hex) -> list[Hex]:
    return [(at[0] + across, at[1] + down) for across, down in SIDES]


def read_map(text: str) -> dict[Hex, Mark]:
    """The hexagons in reading order. Blank lines, and anything after a #, are left out."""
    if len(text) > MAX_CHARACTERS:
        raise refuse(
            Message(
                "board.too_long",
                "A board is at most {most} characters; this one has {length}.",
                most=MAX_CHARACTERS,
                length=len(text),
            )
        )
    lines = (line.partition("#")[0].rstrip() for line in text.removeprefix("\ufeff").splitlines())
    rows = [(number, line) for number, line in enumerate(lines, start=1) if line]
    marks = {
        (column, row): _mark(character, _PLACE.given(line=number, column=column + 1))
        for row, (number, line) in enumerate(rows)
        for column, character in enumerate(line)
        if character == "\t" or not character.isspace()
    }
    if not marks:
        raise refuse(Message("board.empty", "The board is empty."))
    squares = sum(mark.symbol != GRAVEL for mark in marks.values())
    if squares > MAX_SQUARES:
        raise refuse(
            Message(
                "board.too_many_squares",
                "A board has at most {most} squares of track; this one has {squares}.",
                most=MAX_SQUARES,
                squares=squares,
            )
        )
    _check_stagger(marks)
    return marks


def _mark(character: str, place: Message) -> Mark:
    if character == "\t":
        raise refuse(Message("board.tab", "There is a tab at {place}. Line the map up with spaces.", place=place))
    if character.lower() not in _SYMBOLS:
        raise refuse(
            Message(
                "board.unknown_symbol",
                "{symbol} at {place} is not a map symbol. Start a title or a note with #.",
                symbol=repr(character),
                place=place,
            )
        )
    return Mark(character.lower(), place)


def _check_stagger(marks: dict[Hex, Mark]) -> None:
    """Refuses a square that is out of step with the majority, so that the message names the row that slipped."""
    odd = [at for at in marks if sum(at) % 2]
    even = [at for at in marks if not sum(at) % 2]
    if strays := min(odd, even, key=len):
        raise refuse(
            Message(
                "board.out_of_step",
                "The square at {place} is out of step. Put one space between squares, and set every other row in by "
                "one.",
                place=marks[strays[0]].place,
            )
        )
