"""Exact points. Whole numbers stay `int`, which is the usual case and the fast one."""

import re
from decimal import Decimal
from fractions import Fraction

from rules.errors import MalformedError
from rules.messages import Message
from rules.numbers import DECIMALS

Points = int | Fraction

_NUMBER = re.compile(rf"[+-]?(\d{{1,6}}([.,]\d{{1,{DECIMALS}}}0*)?|[.,]\d{{1,{DECIMALS}}})", re.ASCII)


def exact(value: Points | Decimal) -> Points:
    if isinstance(value, int):
        return value
    fraction = Fraction(value)
    return fraction.numerator if fraction.denominator == 1 else fraction


def parse_points(text: str) -> Points:
    text = text.strip().replace("−", "-")
    if not _NUMBER.fullmatch(text):
        raise MalformedError(
            Message(
                "points.not_a_number",
                "“{text}” is not a number such as 10 or 4.5 (at most {decimals} decimals).",
                text=text,
                decimals=DECIMALS,
            )
        )
    return exact(Decimal(text.replace(",", ".")))
