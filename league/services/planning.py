"""Dates for many rounds at once."""

import datetime
from calendar import monthrange
from collections.abc import Iterator
from itertools import count

from league.models import Round, Season
from league.services.calendar import update_round
from league.services.changes import Actor, change
from rules.championship.terms import Term
from rules.messages import Message


class Rhythm(Term):
    WEEKLY = "weekly", Message("rhythm.weekly", "Every week")
    FORTNIGHTLY = "fortnightly", Message("rhythm.fortnightly", "Every two weeks")
    MONTHLY = "monthly", Message("rhythm.monthly", "Every month, on the same weekday")
    DAILY = "daily", Message("rhythm.daily", "Every day")
    ONE_DAY = "one_day", Message("rhythm.one_day", "All on that day")


_DAYS_APART = {Rhythm.WEEKLY: 7, Rhythm.FORTNIGHTLY: 14, Rhythm.DAILY: 1, Rhythm.ONE_DAY: 0}


def spread_dates(
    season: Season, first: datetime.date, rhythm: Rhythm, time: datetime.time | None, *, actor: Actor, start: int = 1
) -> None:
    """Dates the rounds still to run, from round `start` on. With no `time`, each keeps its own."""
    with change(season, actor, "Set the dates of the calendar"):
        rounds = season.rounds.filter(number__gte=start, results=None, state=Round.State.SCHEDULED).order_by("number")
        for round_, date in zip(rounds, _dates(first, rhythm), strict=False):
            update_round(round_, actor=actor, date=date, time=round_.time if time is None else time)


def _dates(first: datetime.date, rhythm: Rhythm) -> Iterator[datetime.date]:
    for turn in count():
        if rhythm is Rhythm.MONTHLY:
            yield _months_later(first, turn)
        else:
            yield first + datetime.timedelta(turn * _DAYS_APART[rhythm])


def _months_later(first: datetime.date, months: int) -> datetime.date:
    """The second Tuesday stays the second Tuesday, and a fifth becomes the last."""
    year, month = divmod(first.year * 12 + first.month - 1 + months, 12)
    starts_on, length = monthrange(year, month + 1)
    days = range(1 + (first.weekday() - starts_on) % 7, length + 1, 7)
    return datetime.date(year, month + 1, days[min((first.day - 1) // 7, len(days) - 1)])
