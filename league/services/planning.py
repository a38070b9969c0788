"""Laying out and dating many rounds at once."""

import datetime
from calendar import monthrange
from collections.abc import Iterator
from itertools import count, cycle, islice

from league.errors import ConflictError
from league.models import Round, Season
from league.selectors.seasons import same_game, seasons_in_order
from league.services.calendar import add_round, set_calendar_complete, update_round
from league.services.changes import Actor, change
from league.track_names import track_name_in
from rules.championship.calendar import check_new_round
from rules.championship.terms import Game, Term
from rules.games import engine_for
from rules.messages import Message


class Rhythm(Term):
    WEEKLY = "weekly", Message("rhythm.weekly", "Every so many weeks")
    MONTHLY = "monthly", Message("rhythm.monthly", "Every month, on the same weekday")
    DAILY = "daily", Message("rhythm.daily", "Every day")
    ONE_DAY = "one_day", Message("rhythm.one_day", "All on that day")


class Circuits(Term):
    LAST_SEASON = "last_season", Message("circuits.last_season", "The same as last season")
    BUNDLED = "bundled", Message("circuits.bundled", "Pitwall's own")
    NONE = "none", Message("circuits.none", "Leave them blank")


def lay_out_calendar(
    season: Season, rounds: int | None = None, *, actor: Actor, circuits: Circuits = Circuits.LAST_SEASON
) -> None:
    """Lays out a complete calendar, in which the circuits take turns: the bundled ones if last season named none.

    Unless told how many `rounds`, it is as long as the season that it repeats, or else as the rules allow.
    """
    with change(season, actor, Message("calendar.laid_out", "Laid out the calendar")):
        repeated = last_calendar(season) if circuits is Circuits.LAST_SEASON else []
        if rounds is None:
            rounds = min(len(repeated) or season.rules.max_races, season.rules.max_races)
        check_new_round([], rounds, season.rules)
        tracks = [""] if circuits is Circuits.NONE else engine_for(Game(season.game)).tracks()
        bundled = [("", track_name_in(season.league.language, track)) for track in tracks]
        for name, circuit in islice(cycle(repeated or bundled), rounds):
            add_round(season, actor=actor, name=name, circuit=circuit)
        set_calendar_complete(season, True, actor=actor)


def repeat_last_calendar(season: Season, *, actor: Actor) -> None:
    with change(season, actor):
        if season.rounds.exists():
            raise ConflictError(Message("calendar.not_empty", "The calendar already has rounds."))
        lay_out_calendar(season, actor=actor)


def last_calendar(season: Season) -> list[tuple[str, str]]:
    """The name and circuit of each round of the game's last season, or nothing if it named none.

    A name is kept only where it stands for the circuit, as in an imported season.
    """
    years = same_game(seasons_in_order(season.league), season.game)
    last = years[: years.index(season)][-1:]
    rounds = Round.objects.filter(season__in=last).exclude(state=Round.State.CANCELLED).order_by("number")
    calendar = [("" if circuit else name, circuit) for name, circuit in rounds.values_list("name", "circuit")]
    return calendar if any(map(any, calendar)) else []


def spread_dates(
    season: Season,
    first: datetime.date,
    rhythm: Rhythm,
    time: datetime.time | None,
    *,
    actor: Actor,
    start: int = 1,
    weeks: int = 1,
) -> None:
    """Dates the rounds still to run, from round `start` on. With no `time`, each keeps its own."""
    with change(season, actor, Message("calendar.dated", "Set the dates of the calendar")):
        rounds = season.rounds.filter(number__gte=start, results=None, state=Round.State.SCHEDULED).order_by("number")
        for round_, date in zip(rounds, _dates(first, rhythm, weeks), strict=False):
            update_round(round_, actor=actor, date=date, time=round_.time if time is None else time)


def _dates(first: datetime.date, rhythm: Rhythm, weeks: int) -> Iterator[datetime.date]:
    days_apart = {Rhythm.WEEKLY: 7 * weeks, Rhythm.DAILY: 1, Rhythm.ONE_DAY: 0}
    for turn in count():
        if rhythm is Rhythm.MONTHLY:
            yield _months_later(first, turn)
        else:
            yield first + datetime.timedelta(turn * days_apart[rhythm])


def _months_later(first: datetime.date, months: int) -> datetime.date:
    """The second Tuesday stays the second Tuesday, and a fifth becomes the last."""
    year, month = divmod(first.year * 12 + first.month - 1 + months, 12)
    starts_on, length = monthrange(year, month + 1)
    days = range(1 + (first.weekday() - starts_on) % 7, length + 1, 7)
    return datetime.date(year, month + 1, days[min((first.day - 1) // 7, len(days) - 1)])
