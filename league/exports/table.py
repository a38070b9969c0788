import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from league.models import Named
from rules.messages import Message

Cell = str | int | Decimal | datetime.date | None
Say = Callable[[Message], str]  # `str` for English
HEADER_FILL, HEADER_INK = "#15181e", "#ffffff"
_NARROWEST, _WIDEST, _ROWS_MEASURED = 6, 40, 500


@dataclass(frozen=True)
class ExportTable:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    frozen_columns: int = 0
    hidden: bool = False

    def widths(self) -> list[int]:
        """In characters, with room for a filter button."""
        sample = [self.columns, *self.rows[:_ROWS_MEASURED]]
        longest = (max(len(str(cell or "")) for cell in column) for column in zip(*sample, strict=True))
        return [min(_WIDEST, max(_NARROWEST, length + 3)) for length in longest]


def name(named: Named | None) -> str | None:
    return named.name if named else None


def yes_no(value: object) -> str:
    return "yes" if value else "no"


def json_number(value: Decimal) -> int | float:
    """JSON prints a float in its shortest form, which gives points back digit for digit."""
    return int(value) if value == int(value) else float(value)
