"""The one rule of the merge, for a single value."""

from enum import Enum, StrEnum, auto
from typing import Final

# A baseline that nobody kept. It equals no value, so any difference between the file and the record is a conflict.
UNKNOWN: Final = object()


class Side(StrEnum):
    """An answer to a conflict."""

    PITWALL = "pitwall"
    FILE = "file"
    REPLACE = "replace"  # the file, even over what was changed in Pitwall alone


class Changed(Enum):
    NOWHERE = auto()  # or alike in both
    IN_FILE = auto()
    IN_PITWALL = auto()
    IN_BOTH = auto()

    def goes_to_file(self, winner: Side | None) -> bool:
        if self is Changed.IN_PITWALL:
            return winner is Side.REPLACE
        return self is Changed.IN_FILE or (self is Changed.IN_BOTH and winner in (Side.FILE, Side.REPLACE))


def compare(baseline: object, stored: object, in_file: object) -> Changed:
    if in_file == stored:
        return Changed.NOWHERE
    if in_file == baseline:
        return Changed.IN_PITWALL
    return Changed.IN_FILE if stored == baseline else Changed.IN_BOTH
