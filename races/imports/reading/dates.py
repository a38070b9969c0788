"""Dates in the ways people write them. Whether day or month comes first is settled for a file as a whole."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta

from races.imports.reading.choices import DateOrder
from races.imports.reading.findings import Findings, Question
from races.imports.reading.values import number
from races.imports.reading.words import fold, month_number

_TIME = re.compile(r"[T ,]+\d{1,2}[:h]\d\d.*$")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)")
_DAY_AND_MONTH = re.compile(r"(\d{1,2})[-/.](\d{1,2})\.?")
_DAY_AND_WORDS = re.compile(r"\D*\d{1,2}\D*")
_SERIAL_ZERO = date(1899, 12, 30)
_SERIALS = (10_000, 80_000)  # 1927 to 2119: a spreadsheet's day count, not a year or a round


def read_dates(texts: Iterable[str], order: str, findings: Findings) -> dict[str, date | None]:
    """Each text's date, or None if it is none. An open question leaves the day first for now."""
    readings = {text: _readings(text) for text in dict.fromkeys(texts) if text}
    order = order or _settle(readings, findings)
    return {text: both[order == DateOrder.MONTH_FIRST] for text, both in readings.items()}


def is_date(text: str) -> bool:
    return any(_readings(text))


def lacks_year(text: str) -> bool:
    """`14-Mar`, `March 14th` or `14/03`: a date in a leap year, if in no other."""
    if match := _DAY_AND_MONTH.fullmatch(text):
        return is_date(f"{match[1]}/{match[2]}/2000")
    return bool(_DAY_AND_WORDS.fullmatch(text)) and is_date(f"{text} 2000")


def warn_of_no_year(text: str, line: int, findings: Findings) -> None:
    findings.warn(f'The date "{text[:80]}" has no year, and was left out. Write it as 2026-01-31.', line)


def _settle(readings: dict[str, tuple[date | None, date | None]], findings: Findings) -> str:
    day_first = sum(1 for first, second in readings.values() if first and not second)
    month_first = sum(1 for first, second in readings.values() if second and not first)
    if day_first != month_first:
        return DateOrder.DAY_FIRST if day_first > month_first else DateOrder.MONTH_FIRST
    for text, (first, second) in readings.items():
        # Nobody writes the month first with dots.
        if first and second and first != second and "." not in _TIME.sub("", text):
            question = f"Is the date {text} day first ({first:%d %B %Y}) or month first ({second:%d %B %Y})?"
            flag = "--dates day-first or --dates month-first"
            findings.ask(Question("dates", question, flag, tuple(DateOrder.choices())))
    return DateOrder.DAY_FIRST


def _readings(text: str) -> tuple[date | None, date | None]:
    """The date if the day comes first, and if the month does."""
    text = _TIME.sub("", unicodedata.normalize("NFKC", text[:80]))
    if match := _YEAR_LAST.fullmatch(re.sub(r"^[^\W\d]+[., ]+", "", text)):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        return _date(year, second, first), _date(year, first, second)
    if match := _YEAR_FIRST.fullmatch(text):
        day = _date(*(int(part) for part in match.groups() if part))
    elif (serial := number(text)) is not None:
        day = _SERIAL_ZERO + timedelta(int(serial)) if _SERIALS[0] <= serial <= _SERIALS[1] else None
    else:
        day = _with_month_name(fold(text.replace(".", " ")))
    return day, day


def _with_month_name(text: str) -> date | None:
    months = [month for word in re.findall(r"[a-z]+", text) if (month := month_number(word))]
    numbers = [int(digits) for digits in re.findall(r"[0-9]+", text)]
    if not months or len(numbers) != 2:
        return None
    day, year = reversed(numbers) if numbers[0] > 31 else numbers
    return _date(year, months[-1], day)  # the last, since a weekday such as "mar." may come before it


def _date(year: int, month: int, day: int) -> date | None:
    if year < 100:
        year += 2000 if year < 70 else 1900
    try:
        return date(year, month, day) if 1900 <= year < 3000 else None
    except (ValueError, OverflowError):
        return None
