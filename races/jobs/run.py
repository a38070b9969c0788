"""One attempt at a job, as its handler sees it."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from races.jobs.heartbeat import Progress, heartbeat_of
from races.jobs.results import storable
from races.models import Job, JobState
from rules.messages import Message

_SECONDS_BETWEEN_CANCEL_CHECKS = 0.1


class Stop(BaseException):
    """Unwinds a handler, and its transaction. It is no Exception, so that no handler catches it by accident."""


class Cancelled(Stop):
    pass


class ClaimLost(Stop):
    """The run was given up for dead, and the job now belongs to another."""


class WaitingForParts(Stop):
    def __init__(self, parts: list[Job]) -> None:
        self.parts = parts


class Run:
    """One attempt at a job, as its handler sees it.

    A handler may be started again after a crash. Whatever it commits must commit with `checkpoint` or `finish`.
    """

    def __init__(self, job: Job, on_progress: Callable[[Progress], None] | None = None) -> None:
        self.job = job
        self.latest = Progress(job.percent, job.note)
        self._heartbeat = heartbeat_of(job)
        self._on_progress = on_progress
        self._next_cancel_check = 0.0
        self.keeps_upload = False  # set it before the job ends, if a page may send the file again

    def progress(self, done: int, total: int, note: Message | None = None) -> None:
        """Cheap, and seen at once even from inside a transaction. A cancelled job stops here."""
        before, self.latest = self.latest, Progress(min(100, 100 * done // max(total, 1)), note)
        if self._on_progress and self.latest != before:
            self._on_progress(self.latest)
        if time.monotonic() >= self._next_cancel_check:
            self._next_cancel_check = time.monotonic() + _SECONDS_BETWEEN_CANCEL_CHECKS
            self._stop_if_cancelled()

    def checkpoint(self, result: Mapping[str, Any]) -> None:
        """Call it last in the transaction of one step. A later attempt finds `result` in `job.result`."""
        self._record(result=storable(result), percent=self.latest.percent, note=self.latest.note)

    def finish(self, result: Mapping[str, Any]) -> None:
        """Call it last in the transaction of the job's writes: they and the job's end commit together, or not at all.

        The job's page shows the result's `summary`, a message, and links to its `url`.
        """
        with transaction.atomic():
            self._record(
                result=storable(result),
                state=JobState.DONE,
                claim=None,
                percent=100,
                note=None,
                finished_at=timezone.now(),
            )
            self.job.parts.all().delete()
            if not self.keeps_upload:
                Job.objects.filter(pk=self.job.pk).update(upload=b"")

    def gather(self, kind: str, payloads: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
        """The results of one job for each payload, in their order, run by as many workers as there are.

        No worker waits for them: the handler stops here, and starts again from the top once they are all done.
        """
        job = self.job
        results = list(job.parts.order_by("pk").values_list("result", flat=True))
        if payloads and not results:
            raise WaitingForParts(
                [Job(kind=kind, payload=dict(each), parent=job, league=job.league, user=job.user) for each in payloads]
            )
        return results

    def _stop_if_cancelled(self) -> None:
        if self._heartbeat.cancel_requested():
            raise Cancelled

    def _record(self, **fields: object) -> None:
        self._stop_if_cancelled()
        if not Job.objects.filter(pk=self.job.pk, claim=self.job.claim).update(**fields):
            raise ClaimLost
        self.job.refresh_from_db(fields=["result"])
