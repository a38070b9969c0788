"""Dates in the ways people write them."""

import re
import unicodedata
from datetime import date, timedelta

from league.sheets.words import MONTHS, WEEKDAY, fold

BothWays = tuple[date | None, date | None]  # if the day comes first, and if the month does

_TIME = re.compile(r"[T ,]+\d{1,2}[:h]\d\d.*$")
_WEEKDAY = re.compile(rf"^{WEEKDAY}|^[^\W\d]{{2,3}}[., ]+", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)")
_SERIAL = re.compile(r"([1-7]\d{4})([.,]\d+)?")  # a spreadsheet's count of days, from 1927 to 2119


def dates_in(text: str) -> BothWays:
    text = _TIME.sub("", unicodedata.normalize("NFKC", text[:80]))
    if match := _YEAR_LAST.fullmatch(_WEEKDAY.sub("", text)):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        day, other = _date(year, second, first), _date(year, first, second)
        return (day, day) if day and match[2] == "." else (day, other)  # nobody writes the month first with dots
    if match := _YEAR_FIRST.fullmatch(text):
        day = _date(*(int(part) for part in match.groups() if part))
    elif match := _SERIAL.fullmatch(text):
        day = date(1899, 12, 30) + timedelta(int(match[1]))
    else:
        day = _with_month_name(fold(text.replace(".", " ")))
    return day, day


def days_in(text: str) -> BothWays:
    """A date with no year, such as `14-Mar`, `March 14th` or `14/03`, as that day in a leap year."""
    if match := re.fullmatch(r"(\d{1,2})([-/.])(\d{1,2})\.?", text):
        return dates_in(match[2].join((match[1], match[3], "2000")))
    return dates_in(f"{text} 2000") if re.fullmatch(r"\D*\d{1,2}\D*", text) else (None, None)


def _with_month_name(text: str) -> date | None:
    numbers = [int(digits) for digits in re.findall(r"[0-9]+", text)]
    if len(numbers) != 2:
        return None
    months = [
        month
        for word in re.findall(r"[a-z]{3,}", text)
        for month, names in enumerate(MONTHS, 1)
        if f" {word}" in f" {names}"
    ]
    day, year = reversed(numbers) if numbers[0] > 31 else numbers
    return _date(year, months[-1], day) if months else None  # the last, since a weekday such as "mar." may come first


def _date(year: int, month: int, day: int) -> date | None:
    if year < 100:
        year += 2000 if year < 70 else 1900
    try:
        return date(year, month, day) if 1900 <= year < 3000 else None
    except (ValueError, OverflowError):
        return None
