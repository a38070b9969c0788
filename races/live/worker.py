"""What the live worker does: bots' moves, clocks that run out, and the flag."""

import logging
from contextlib import suppress
from datetime import timedelta

from django.db import DatabaseError
from django.utils import timezone

from races.live.clocks import let_waiting_moves_in
from races.live.delivery import due_races
from races.live.finishing import finish
from races.live.playing import FAULT, OvertakenError, taking_turns, write
from races.live.selectors import seats_of
from races.models import LiveRace, LiveState, LiveStep
from races.models.live import OPEN_STATES

KEEP_FOR = timedelta(days=30)

logger = logging.getLogger(__name__)


def advance_due_races() -> None:
    """One round of the races that are due. A race that is due again by then has sent its own message."""
    due = due_races()
    if LiveRace.objects.filter(pk__in=due, awaited__isnull=False).exists():
        let_waiting_moves_in()
    for pk in due:
        live = LiveRace.objects.select_related("season__league", "race__round").filter(pk=pk).first()
        if live and live.state == LiveState.RUNNING and live.due_at and live.due_at <= timezone.now():
            with suppress(OvertakenError):
                _advance_or_pause(live)


def _advance_or_pause(live: LiveRace) -> None:
    """A fault in one race must not be met again every second, nor hold up the others."""
    try:
        _advance(live)
    except (OvertakenError, DatabaseError):
        raise
    except Exception:
        logger.exception("Online race %s has been paused", live.pk)
        write(live, state=LiveState.PAUSED, due_at=None, trouble=FAULT)


def _advance(live: LiveRace) -> None:
    seats = seats_of(live)
    with taking_turns(live, seats) as turns:
        if turns.view.race.pending is None:
            finish(live, turns.view.race)
            return
        if live.awaited is not None:
            turns.run_out_the_clock(seats[live.awaited])
        turns.carry_on(with_bots=True)
        turns.save()


def forget_old_races() -> None:
    """Practices go whole. A championship race keeps its replay and its debrief, and needs its steps no longer."""
    old = LiveRace.objects.filter(changed_at__lt=timezone.now() - KEEP_FOR)
    old.filter(race=None).only("pk").delete()
    LiveStep.objects.filter(live__in=old.exclude(state__in=OPEN_STATES)).delete()
