"""What the organiser tells an import beyond the file: by flags, in the preview, or through the API."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any

from league.sheets.roles import ColumnRole
from league.sheets.words import MEANINGS
from races.imports.reading.mapping import LineRole
from rules.championship.terms import Term
from rules.errors import MalformedError
from rules.messages import Listed, Message

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "spaces": " ", "none": "\x1f"}
EVERY_SHEET = "*"


class Cells(Term):
    PLACES = "places", Message("cells.places", "Finishing places")
    POINTS = "points", Message("cells.points", "Points")
    RUNNING = "running", Message("cells.running", "Running totals")


class DateOrder(Term):
    DAY_FIRST = "day-first", Message("dateorder.day-first", "Day first")
    MONTH_FIRST = "month-first", Message("dateorder.month-first", "Month first")


@dataclass(frozen=True, slots=True)
class Choices:
    """Every field is optional. The keys of `columns` are headers or column letters, and those of `lines` numbers.

    `answers` settle the questions of the merge, by their keys. With `overwrite`, the file wins the rest of them.
    """

    round: int | None = None
    sheet: str = ""
    encoding: str = ""
    separator: str = ""
    cells: str = ""
    dates: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    lines: dict[str, str] = field(default_factory=dict)
    statuses: dict[str, str] = field(default_factory=dict)
    drivers: dict[str, str] = field(default_factory=dict)
    teams: dict[str, str] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    overwrite: bool = False
    no_players: bool = False  # otherwise a new driver for whom the file names no player gets one of the same name

    def __post_init__(self) -> None:
        if self.round is not None and (type(self.round) is not int or self.round < 1):
            message = Message("choices.round", "A round is a whole number from 1, not {given}.", given=str(self.round))
            raise MalformedError(message, "round")
        for name in ("overwrite", "no_players"):
            if not isinstance(getattr(self, name), bool):
                raise MalformedError(Message("choices.flag", "The choice {name} is true or false.", name=name), name)
        for name in ("sheet", "encoding", "separator", "cells", "dates"):
            if not _is_text(getattr(self, name)):
                raise MalformedError(Message("choices.text", "The choice {name} is text.", name=name), name)
        for name in ("columns", "lines", "statuses", "drivers", "teams", "settings", "answers"):
            pairs = getattr(self, name)
            if not isinstance(pairs, dict) or not all(map(_is_text, (*pairs, *pairs.values()))):
                raise MalformedError(Message("choices.pairs", "The choice {name} maps text to text.", name=name), name)
        _check("separator", [self.separator], list(SEPARATORS))
        _check("cells", [self.cells], list(Cells))
        _check("dates", [self.dates], list(DateOrder))
        _check("columns", list(self.columns.values()), list(ColumnRole), required=True)
        _check("lines", list(self.lines.values()), list(LineRole), required=True)
        if not all(re.fullmatch("[0-9]{1,9}", line) for line in self.lines):
            raise MalformedError(Message("choices.line", "A line is given by its number."), "lines")
        _check("statuses", list(self.statuses.values()), list(MEANINGS), required=True)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Choices":
        known = [each.name for each in fields(cls)]
        _check("choices", list(data), known, required=True)
        return cls(**data)

    def to_data(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value}

    def answered(self, key: str, answer: str) -> "Choices":
        """These choices, with one more answer.

        `key` is a field, such as `dates`, or an entry of one, such as `statuses:crash`.
        """
        name, _, entry = key.partition(":")
        changed: dict[str, Any] = {name: {**getattr(self, name), entry: answer} if entry else answer}
        return replace(self, **changed)


def _is_text(value: object) -> bool:
    """Of a kind that every database can store."""
    return isinstance(value, str) and not re.search("[\0\ud800-\udfff]", value)


def _check(name: str, given: list[str], allowed: list[str], *, required: bool = False) -> None:
    for value in given:
        if value not in allowed and (value or required):
            message = Message(
                "choices.unknown",
                "“{value}” is not known for {name}. Use one of: {allowed}.",
                value=value,
                name=name,
                allowed=Listed(map(str, allowed), ","),
            )
            raise MalformedError(message, name)
