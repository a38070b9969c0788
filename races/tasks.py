"""The Celery tasks. What is next, and what it does, is decided by the rows."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from celery import shared_task
from django.db import OperationalError, close_old_connections

from races.jobs.delivery import TASK
from races.jobs.kinds import Queue
from races.jobs.running import run_job
from races.jobs.turns import next_job
from races.live import delivery as live_delivery

logger = logging.getLogger(__name__)

_job_started_at: float | None = None


@shared_task(name=TASK)
def run_queued_jobs(queue: str) -> None:
    try:
        while job_id := next_job(Queue(queue)):
            with _busy():
                run_job(job_id)
            close_old_connections()
    except OperationalError as error:  # the sweep picks the job up again
        logger.warning("Jobs will wait until the database is back: %s", error)


@shared_task(name=live_delivery.TASK)
def advance_live_races() -> None:
    from races.live.worker import advance_due_races  # only the live worker needs the engines

    close_old_connections()
    try:
        with _busy():
            advance_due_races()
    except OperationalError as error:  # the races are still due a second later
        logger.warning("Bots and clocks will wait until the database is free: %s", error)


@contextmanager
def _busy() -> Iterator[None]:
    """A worker answers no probe meanwhile, and must not be taken for stuck."""
    global _job_started_at
    _job_started_at = time.monotonic()
    try:
        yield
    finally:
        _job_started_at = None


def seconds_on_this_job() -> float | None:
    """How long this worker has been on the job in hand, if it has one."""
    started_at = _job_started_at
    return None if started_at is None else time.monotonic() - started_at
