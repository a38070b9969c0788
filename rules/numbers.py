"""Exact numbers in writing."""

from decimal import Decimal
from fractions import Fraction

DECIMALS = 3


def as_decimal(points: int | Fraction) -> Decimal:
    """Exact for all that a race can pay. Only an average, such as a third, is rounded."""
    if points.denominator == 1:
        return Decimal(points.numerator)
    places = 2 * DECIMALS if 10 ** (2 * DECIMALS) % points.denominator == 0 else 2
    value = round(Decimal(points.numerator) / points.denominator, places)
    return Decimal(int(value)) if value == int(value) else value.normalize()


def format_points(points: int | Fraction) -> str:
    return str(points) if isinstance(points, int) else f"{as_decimal(points):f}"


def ordinal(number: int) -> str:
    suffix = "th" if 10 <= number % 100 <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"
