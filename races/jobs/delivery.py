"""Telling the workers that a job is ready."""

import logging
from collections.abc import Sequence

from celery import current_app
from django.db import transaction
from kombu.exceptions import OperationalError

from races.jobs.kinds import KINDS
from races.models import Job

TASK = "pitwall.run_job"

logger = logging.getLogger(__name__)


def deliver(jobs: Sequence[Job]) -> None:
    """Sends once the transaction has committed. A broker that is down loses nothing: the sweep sends again."""

    def send() -> None:
        try:
            for job in jobs:
                current_app.send_task(TASK, (job.pk,), queue=KINDS[job.kind].queue.value, retry=False)
        except OperationalError as error:
            logger.warning("Jobs will wait until the broker is back: %s", error)

    transaction.on_commit(send, robust=True)
