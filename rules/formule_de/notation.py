"""How each kind of figure is typed. A reader raises `MalformedError` saying what it expects."""

import re
from collections.abc import Callable

from rules.championship.accidents import D20
from rules.errors import MalformedError
from rules.figure_words import labelled
from rules.messages import Listed, Message

LONGEST_ROLL = 36
DASH = "[-–—−]"
_BAND = re.compile(rf"\s*(\d{{1,2}})(?:\s*{DASH}\s*(\d{{1,2}}))?\s*:\s*\+?(\d{{1,2}})\s*")
ON_OR_OFF = ("on", "off")
_SWITCH = {"on": True, "yes": True, "true": True, "1": True, "off": False, "no": False, "false": False, "0": False}

Faces = tuple[int, ...]  # indexed by the roll, so entry 0 is unused


def number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        text = re.sub(DASH, "-", text.strip())
        if not re.fullmatch(r"[-+]?\d{1,3}", text) or not low <= int(text) <= high:
            raise MalformedError(
                Message("figure.whole_number", "Give a whole number from {low} to {high}.", low=low, high=high)
            )
        return int(text)

    return read


def numbers(count: int, low: int, high: int) -> Callable[[str], tuple[int, ...]]:
    def read(text: str) -> tuple[int, ...]:
        parts = re.split("[,;/]", text)
        if len(parts) != count:
            raise MalformedError(
                Message("figure.numbers", "Give {amount} numbers with commas between them.", amount=count)
            )
        return tuple(map(number(low, high), parts))

    return read


def switch(text: str) -> bool:
    if (word := text.strip().lower()) not in _SWITCH:
        raise MalformedError(Message("figure.one_of", "Give {words}.", words=Listed(map(labelled, ON_OR_OFF), "or")))
    return _SWITCH[word]


def faces(low: int, high: int) -> Callable[[str], Faces]:
    """Reads bands of a d20, such as `1-10: 1, 11-20: 2`."""

    def read(text: str) -> Faces:
        table = [0]
        for band in re.split("[,;]", text):
            if not (match := _BAND.fullmatch(band)):
                raise MalformedError(
                    Message("figure.bands", "Give bands of rolls and their spaces, such as 1-10: 1, 11-20: 2.")
                )
            first, last = int(match[1]), int(match[2] or match[1])
            if first != len(table) or not first <= last <= D20:
                raise MalformedError(
                    Message(
                        "figure.band_out_of_order",
                        "The bands must cover 1 to 20 once, in order; {band} does not fit.",
                        band=band.strip(),
                    )
                )
            table += [number(low, high)(match[3])] * (last - first + 1)
        if len(table) <= D20:
            raise MalformedError(
                Message("figure.bands_stop", "The bands stop at {last}, and must reach 20.", last=len(table) - 1)
            )
        return tuple(table)

    return read
