"""Telling the workers that a job is ready."""

import logging
from collections import Counter
from collections.abc import Sequence

from celery import current_app
from django.db import transaction
from kombu.exceptions import OperationalError

from races.jobs.kinds import KINDS
from races.models import Job

TASK = "pitwall.run_queued_jobs"

_MOST_WORKERS_WOKEN = 16  # a worker that is woken goes on until its queue is empty

logger = logging.getLogger(__name__)


def deliver(jobs: Sequence[Job]) -> None:
    """Sends once the transaction has committed. A broker that is down loses nothing: the sweep sends again."""

    def send() -> None:
        try:
            for queue, count in Counter(KINDS[job.kind].queue.value for job in jobs).items():
                for _ in range(min(count, _MOST_WORKERS_WOKEN)):
                    current_app.send_task(TASK, (queue,), queue=queue, retry=False)
        except (OperationalError, OSError) as error:
            logger.warning("Jobs will wait until the broker is back: %s", error)

    transaction.on_commit(send, robust=True)
