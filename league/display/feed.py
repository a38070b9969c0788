"""A season's calendar as iCalendar, in the league's language."""

import datetime
from collections.abc import Callable

from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from icalendar import Calendar, Event

from league.display import round_news
from league.models import Round, Season
from league.selectors.seasons import played_rounds
from league.wording import words

RACE_LENGTH = datetime.timedelta(hours=3)  # the record has no end time, and an event without one is easy to miss
_STATUS = {Round.State.SCHEDULED: "CONFIRMED", Round.State.POSTPONED: "TENTATIVE", Round.State.CANCELLED: "CANCELLED"}


def season_feed(season: Season, absolute: Callable[[str], str]) -> bytes:
    """An event for each dated round, but none that a closed season left unrun. `absolute` makes a path an address."""
    calendar = Calendar()
    calendar.add("prodid", "-//Pitwall//Season calendar//EN")
    calendar.add("version", "2.0")
    for key in ("name", "x-wr-calname"):
        calendar.add(key, f"{season.league.name} {season.name}")
    # A time in the first or last year that a date can hold may have no equal in UTC.
    dated = season.rounds.filter(date__year__range=(datetime.MINYEAR + 1, datetime.MAXYEAR - 1))
    if season.closed:
        dated = dated.filter(pk__in=[each.pk for each in played_rounds(season)])
    with translation.override(season.league.language):
        for round_ in dated.order_by("number"):
            calendar.add_component(_event(round_, absolute))
    return bytes(calendar.to_ical())


def _event(round_: Round, absolute: Callable[[str], str]) -> Event:
    league, state = round_.season.league, Round.State(round_.state)
    url = absolute(reverse("round", args=[league.slug, round_.season.slug, round_.number]))
    event = Event()
    event.add("uid", f"{league.slug}/{round_.season.slug}/{round_.number}@pitwall")  # the same under any host name
    event.add("url", url)
    event.add("dtstamp", timezone.now())
    event.add("sequence", league.revision)
    event.add("status", _STATUS[state])
    event.add("summary", _summary(round_))
    if round_.starts_at:
        event.add("dtstart", round_.starts_at.astimezone(datetime.UTC))
        event.add("duration", RACE_LENGTH)
    else:
        event.add("dtstart", round_.date)
    return event


def _summary(round_: Round) -> str:
    headline = words(round_news.headline(round_))
    if round_.state == Round.State.POSTPONED:
        return _("Postponed: %(round)s") % {"round": headline}
    if round_.state == Round.State.CANCELLED:
        return _("Cancelled: %(round)s") % {"round": headline}
    return headline
