"""How each kind of setting is typed, and written back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from rules.championship.points import Points, parse_points
from rules.championship.terms import Term
from rules.errors import MalformedError
from rules.messages import Listed, Message, Parameter, quoted_value
from rules.numbers import format_points

MAX_PLACES = 200
_NOTHING = ("", "none", "all", "off", "no")


class Notation(Protocol):
    def read(self, text: str) -> object: ...

    def write(self, value: Any) -> str: ...


@dataclass(frozen=True)
class Whole:
    low: int
    high: int

    def read(self, text: str) -> int:
        if not (re.fullmatch(r"\d{1,9}", text, re.ASCII) and self.low <= int(text) <= self.high):
            raise MalformedError(
                Message(
                    "notation.not_whole",
                    "“{text}” is not a whole number from {low} to {high}.",
                    text=text,
                    low=self.low,
                    high=self.high,
                )
            )
        return int(text)

    def write(self, value: int) -> str:
        return str(value)


@dataclass(frozen=True)
class WholeOrBlank:
    whole: Whole

    def read(self, text: str) -> int | None:
        return None if text.lower() in _NOTHING else self.whole.read(text)

    def write(self, value: int | None) -> str:
        return "" if value is None else str(value)


class Switch:
    def read(self, text: str) -> bool:
        if text.lower() in ("yes", "on", "true", "1"):
            return True
        if text.lower() in ("no", "off", "false", "0"):
            return False
        raise MalformedError(Message("notation.not_yes_or_no", "“{text}” is neither yes nor no.", text=text))

    def write(self, value: bool) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True)
class OneOf:
    terms: type[Term]

    def read(self, text: str) -> Term:
        try:
            return self.terms(re.sub(r"[\s-]+", "_", text.strip().lower()))
        except ValueError:
            raise MalformedError(
                Message(
                    "notation.not_one_of",
                    "“{text}” is not one of: {values}.",
                    text=text,
                    values=Listed((quoted_value(term.value, term.message) for term in self.terms), ","),
                )
            ) from None

    def write(self, value: Term) -> str:
        return value.value


@dataclass(frozen=True)
class ListOf:
    terms: type[Term]

    def read(self, text: str) -> tuple[Term, ...]:
        if text.lower() in _NOTHING:
            return ()
        chosen = tuple(OneOf(self.terms).read(word) for word in re.findall(r"[^\s,;]+", text))
        if len(set(chosen)) < len(chosen):
            raise MalformedError(Message("notation.listed_twice", "“{text}” lists something twice.", text=text))
        return chosen

    def write(self, value: tuple[Term, ...]) -> str:
        return ",".join(value)


class Amount:
    def read(self, text: str) -> Points:
        amount = parse_points(text)
        if amount < 0:
            raise MalformedError(Message("notation.below_zero", "“{text}” is below zero.", text=text))
        return amount

    def write(self, value: Points) -> str:
        return format_points(value)

    def say(self, value: Points) -> Parameter:
        return value


class PointsTable:
    """The notation for points by place.

    `10,6,4`, `10-6-4` or `10 6 4`. A comma is a decimal mark only where something else separates the places.
    """

    def read(self, text: str) -> tuple[Points, ...]:
        if re.search(r"(^|[,;\s])-\d", text):
            raise MalformedError(
                Message("notation.negative_place", "“{text}” pays less than nothing for a place.", text=text)
            )
        text = re.sub(r",\s+", " ", text)
        words = re.findall(r"[^\s;/–-]+", text)
        if len(words) == 1 or any(word.count(",") > 1 for word in words):
            words = re.findall(r"[^\s;/–,-]+", text)
        if not 1 <= len(words) <= MAX_PLACES:
            raise MalformedError(
                Message(
                    "notation.places", "List the points for 1 to {most} places, such as 10,6,4,3,2,1.", most=MAX_PLACES
                )
            )
        return tuple(Amount().read(word) for word in words)

    def write(self, value: tuple[Points, ...]) -> str:
        return ",".join(map(format_points, value))

    def say(self, value: tuple[Points, ...]) -> Parameter:
        """The table for a reader, whose decimal sign may be a comma: 10-4,5-3."""
        return Listed(value, "-")


@dataclass(frozen=True)
class ByNumber:
    """The notation for a value under each number: `5: 10,6,3,1; 6: 11,7,4,2`."""

    each: Amount | PointsTable
    example: str

    def read(self, text: str) -> dict[int, object]:
        if text.lower() in _NOTHING:
            return {}
        before, *parts = re.split(r"(?:^|[;,\s])\s*(\d+)\s*[:=]", text)
        if before or not parts:
            raise MalformedError(
                Message(
                    "notation.not_in_form", "“{text}” is not in the form {example}.", text=text, example=self.example
                )
            )
        numbers = [Whole(1, MAX_PLACES).read(number) for number in parts[::2]]
        if len(set(numbers)) < len(numbers):
            raise MalformedError(Message("notation.number_twice", "“{text}” lists a number twice.", text=text))
        values = [self.each.read(value.strip(" \t\r\n;,")) for value in parts[1::2]]
        return dict(zip(numbers, values, strict=True))

    def write(self, value: Mapping[int, Any]) -> str:
        return "; ".join(f"{number}:{self.each.write(value[number])}" for number in sorted(value))

    def say(self, value: Mapping[int, Any]) -> Parameter:
        return Listed(
            (
                Message("notation.by_number", "{number}:{value}", number=number, value=self.each.say(value[number]))
                for number in sorted(value)
            ),
            ";",
        )
