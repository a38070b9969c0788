"""Drivers' clocks. On SQLite a move waits for any long write, such as an import, and that must not cost it its turn."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from races.models import LiveRace, LiveState

LEFT_AFTER_A_WAIT = timedelta(seconds=10)  # less than the shortest clock, and enough for a page to send a move again
_LONG_WAIT = 0.5  # seconds
_SECONDS_TO_TAKE_THE_LOCK = 0.2  # a writer that is waiting tries it ten times a second


def deadline(live: LiveRace) -> datetime | None:
    """When a person who is asked now runs out of time."""
    return timezone.now() + timedelta(seconds=live.seconds_per_move) if live.seconds_per_move else None


@contextmanager
def race_transaction() -> Iterator[None]:
    """A transaction on an online race. If it had to wait, so did every move, and clocks near their end are put back."""
    asked_at = time.monotonic()
    with transaction.atomic():
        was_held_up = time.monotonic() - asked_at > _LONG_WAIT
        yield
        if was_held_up:
            soonest = timezone.now() + LEFT_AFTER_A_WAIT
            ending = LiveRace.objects.filter(state=LiveState.RUNNING, awaited__isnull=False, due_at__lt=soonest)
            ending.update(due_at=soonest, version=F("version") + 1)


def let_waiting_moves_in() -> None:
    """Returns once the moves that were waiting for the database have had their chance to be saved."""
    with race_transaction():
        pass
    time.sleep(_SECONDS_TO_TAKE_THE_LOCK)
