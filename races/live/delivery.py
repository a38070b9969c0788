"""Telling the live worker that a race needs it. The rows are the truth, so a lost message only delays."""

import logging
import time

from celery import current_app
from django.db import connection, transaction
from django.utils import timezone
from kombu.exceptions import OperationalError

from races.jobs.kinds import Queue
from races.models import LiveRace, LiveState

TASK = "pitwall.advance_live_races"

logger = logging.getLogger(__name__)


def wake_worker() -> None:
    def send() -> None:
        try:
            current_app.send_task(TASK, queue=Queue.LIVE.value, retry=False)
        except (OperationalError, OSError) as error:
            logger.warning("Bots will wait until the broker is back: %s", error)

    transaction.on_commit(send, robust=True)


def keep_watching_clocks() -> None:
    """Wakes the live worker for a clock that has run out, or for a bot's turn whose message was lost."""
    while True:
        try:
            if due_races():
                wake_worker()
        except Exception as error:
            logger.warning("The clocks of online races will be looked at again: %s", error)
            connection.close()
        time.sleep(1)


def due_races() -> list[int]:
    """The races in which a bot is to move or a clock has run out, longest waiting first."""
    due = LiveRace.objects.filter(state=LiveState.RUNNING, due_at__lte=timezone.now())
    return list(due.order_by("due_at").values_list("pk", flat=True))
