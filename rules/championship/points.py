"""Exact points. Whole numbers stay `int`, which is the usual case and the fast one."""

import re
from decimal import Decimal
from fractions import Fraction

from rules.errors import MalformedError

Points = int | Fraction

DECIMALS = 3
_NUMBER = re.compile(rf"[+-]?(\d{{1,6}}([.,]\d{{1,{DECIMALS}}}0*)?|[.,]\d{{1,{DECIMALS}}})", re.ASCII)


def exact(value: Points | Decimal) -> Points:
    if isinstance(value, int):
        return value
    fraction = Fraction(value)
    return fraction.numerator if fraction.denominator == 1 else fraction


def parse_points(text: str) -> Points:
    text = text.strip().replace("−", "-")
    if not _NUMBER.fullmatch(text):
        raise MalformedError(f"“{text}” is not a number such as 10 or 4.5 (at most {DECIMALS} decimals).")
    return exact(Decimal(text.replace(",", ".")))


def as_decimal(points: Points) -> Decimal:
    """Exact for all that a race can pay. Only an average, such as a third, is rounded."""
    if points.denominator == 1:
        return Decimal(points.numerator)
    places = 2 * DECIMALS if 10 ** (2 * DECIMALS) % points.denominator == 0 else 2
    value = round(Decimal(points.numerator) / points.denominator, places)
    return Decimal(int(value)) if value == int(value) else value.normalize()


def format_points(points: Points) -> str:
    return str(points) if isinstance(points, int) else f"{as_decimal(points):f}"


def ordinal(number: int) -> str:
    suffix = "th" if 10 <= number % 100 <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"
