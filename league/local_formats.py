"""Numbers and dates as the reader's language writes them. What a program reads never goes through here."""

import re
from datetime import UTC, date, datetime
from fractions import Fraction
from functools import cache
from typing import Literal

from babel import Locale
from babel.dates import format_date, format_skeleton
from django.utils.formats import get_format
from django.utils.translation import get_language, pgettext, pgettext_lazy, to_locale

from rules.numbers import format_points

DateStyle = Literal["day", "day_and_year", "long_day", "date", "long_date", "short_date"]

# The fields that each style shows. Babel knows their order and spelling in each language.
_SKELETONS = {
    "day": "MMMEd",  # Sun 14 Mar
    "day_and_year": "yMMMEd",  # Sun, 14 Mar 2027
    "long_day": "MMMMd",  # Sunday 14 March: few languages have a skeleton with the weekday in full, so it is added
    "date": "yMMMd",  # 14 Mar 2027
    "long_date": "yMMMMd",  # 14 March 2027
    "short_date": "MMMd",  # 14 Mar
}

# By the Unicode CLDR's ordinal categories. French uses "one" (for 1 alone) and "other", and Portuguese only "other".
_ORDINALS = {
    "place": {
        "one": pgettext_lazy("a place, CLDR ordinal one", "{number}st"),
        "two": pgettext_lazy("a place, CLDR ordinal two", "{number}nd"),
        "few": pgettext_lazy("a place, CLDR ordinal few", "{number}rd"),
        "other": pgettext_lazy("a place, CLDR ordinal other", "{number}th"),
    },
    "gear": {
        "one": pgettext_lazy("a gear, CLDR ordinal one", "{number}st"),
        "two": pgettext_lazy("a gear, CLDR ordinal two", "{number}nd"),
        "few": pgettext_lazy("a gear, CLDR ordinal few", "{number}rd"),
        "other": pgettext_lazy("a gear, CLDR ordinal other", "{number}th"),
    },
}


def local_points(points: int | Fraction) -> str:
    """Exact points with the language's decimal sign: 4.5, or 4,5."""
    return (
        str(points) if isinstance(points, int) else format_points(points).replace(".", get_format("DECIMAL_SEPARATOR"))
    )


def local_percent(figure: int | str) -> str:
    """45%, or 45 %. Give a decimal already written in the reader's way."""
    return pgettext("a percentage", "{number}%").replace("{number}", str(figure))


def local_ordinal(number: int, of: Literal["place", "gear"] = "place") -> str:
    """1st, 1er or 1º."""
    forms = _ORDINALS[of]
    return forms.get(_locale(get_language()).ordinal_form(number), forms["other"]).replace("{number}", str(number))


def local_date(day: date, style: DateStyle = "date") -> str:
    """A date in words. A `datetime` is followed by its time of day, on the clock that it carries."""
    locale, midnight = _locale(get_language()), datetime(day.year, day.month, day.day, tzinfo=UTC)
    written = format_skeleton(_SKELETONS[style], midnight, locale=locale)
    if day.day == 1:
        # Translators: as in "1 March". French has 1er.
        written = re.sub(r"\b1\b", pgettext("the first day of a month", "1"), written, count=1)
    if style == "long_day":
        parts = {"weekday": format_date(midnight, "EEEE", locale), "date": written}
        written = pgettext("Sunday 14 March", "%(weekday)s %(date)s") % parts
    if not isinstance(day, datetime):
        return written
    return pgettext("a date and its time of day", "%(date)s, %(time)s") % {"date": written, "time": f"{day:%H:%M}"}


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(to_locale(language))
