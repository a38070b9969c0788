"""Queueing forecasts."""

import logging
from datetime import timedelta

from django.db import DatabaseError
from django.db.models import Q
from django.utils import timezone

from league.models import Change, Season
from races.jobs import enqueue
from races.models import UNFINISHED, JobState

KIND = "forecast"
REST_AFTER_A_FAILURE = timedelta(minutes=5)
_MOVES_THE_CHANCES = {f"league.{name}" for name in ("accident", "adjustment", "entry", "result", "round", "season")}

logger = logging.getLogger(__name__)


def follow_change(change: Change, **signal: object) -> None:
    """Queues the forecasts that a change outdates. It runs after the commit, so it cannot hold up or fail a save."""
    if any(model in _MOVES_THE_CHANCES for model, *_ in change.rows):
        which = Q(pk=change.season_id) if change.season_id else Q(closed=False)
        for season in change.league.seasons.filter(which, rounds__races__source__gt="").distinct():
            _queue(season)


def catch_up(season: Season) -> None:
    """Queues a forecast for a reader who finds none: after a restore, say, or a correction to the season before."""
    gave_up = Q(state__in=(JobState.FAILED, JobState.CANCELLED), finished_at__gt=timezone.now() - REST_AFTER_A_FAILURE)
    if not season.league.jobs.filter(Q(state__in=UNFINISHED) | gave_up, kind=KIND, key=_key(season)).exists():
        try:
            _queue(season)
        except DatabaseError as error:  # the page is still worth showing, and will ask again
            logger.warning("No forecast was queued for %s: %s", season, error)


def _queue(season: Season) -> None:
    enqueue(KIND, season.league, {"season": season.pk}, key=_key(season))


def _key(season: Season) -> str:
    return f"season {season.pk}"
