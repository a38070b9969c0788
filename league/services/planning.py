"""Laying out and dating many rounds at once."""

import datetime
from calendar import monthrange
from collections.abc import Iterator
from itertools import count, cycle, islice

from league.models import Round, Season
from league.services.calendar import add_round, set_calendar_complete, update_round
from league.services.changes import Actor, change
from rules.championship.calendar import check_new_round
from rules.championship.terms import Game, Term
from rules.games import engine_for
from rules.messages import Message


class Rhythm(Term):
    WEEKLY = "weekly", Message("rhythm.weekly", "Every week")
    FORTNIGHTLY = "fortnightly", Message("rhythm.fortnightly", "Every two weeks")
    MONTHLY = "monthly", Message("rhythm.monthly", "Every month, on the same weekday")
    DAILY = "daily", Message("rhythm.daily", "Every day")
    ONE_DAY = "one_day", Message("rhythm.one_day", "All on that day")


_DAYS_APART = {Rhythm.WEEKLY: 7, Rhythm.FORTNIGHTLY: 14, Rhythm.DAILY: 1, Rhythm.ONE_DAY: 0}


def lay_out_calendar(season: Season, rounds: int | None = None, *, actor: Actor, circuits: bool = True) -> None:
    """Lays out a complete calendar: a full one, unless told how many `rounds`. The bundled circuits take turns."""
    with change(season, actor, Message("calendar.laid_out", "Laid out the calendar")):
        rounds = season.rules.max_races if rounds is None else rounds
        check_new_round([], rounds, season.rules)
        for circuit in islice(cycle(engine_for(Game(season.game)).tracks() if circuits else [""]), rounds):
            add_round(season, actor=actor, circuit=circuit)
        set_calendar_complete(season, True, actor=actor)


def spread_dates(
    season: Season, first: datetime.date, rhythm: Rhythm, time: datetime.time | None, *, actor: Actor, start: int = 1
) -> None:
    """Dates the rounds still to run, from round `start` on. With no `time`, each keeps its own."""
    with change(season, actor, Message("calendar.dated", "Set the dates of the calendar")):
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
