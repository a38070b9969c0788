"""Starting and stopping jobs."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from league.models import Access, League
from races.jobs.delivery import deliver
from races.jobs.heartbeat import heartbeat_of
from races.jobs.kinds import KINDS, kinds_on
from races.jobs.selectors import can_cancel
from races.models import UNFINISHED, Job, JobState
from rules.errors import RuleError
from rules.messages import Message, Plural

MAX_JOBS_PER_QUEUE = 10


class TooManyJobsError(RuleError):
    """The league has its share of the queue."""


@transaction.atomic
def enqueue(
    kind: str,
    league: League,
    payload: Mapping[str, Any],
    *,
    user: User | None = None,
    upload: bytes = b"",
    key: str = "",
) -> Job:
    """Queues a job. If one with the same `key` has yet to start, that one is returned in its place.

    Only jobs that a user asks for count towards the league's limit, so give the others a key.
    """
    League.objects.select_for_update(no_key=True).get(pk=league.pk)  # one at a time counts the league's jobs
    unfinished = league.jobs.filter(state__in=UNFINISHED, parent=None)
    if key and (same := unfinished.filter(kind=kind, key=key, state=JobState.QUEUED).first()):
        return same
    same_queue = kinds_on(KINDS[kind].queue)
    if user and unfinished.filter(kind__in=same_queue).exclude(user=None).count() >= MAX_JOBS_PER_QUEUE:
        raise TooManyJobsError(
            Plural(
                "job.too_many",
                "This league already has {count} job waiting. Let it finish, or cancel it, and try again.",
                "This league already has {count} jobs waiting. Let one finish, or cancel one, and try again.",
                count=MAX_JOBS_PER_QUEUE,
            )
        )
    job = Job.objects.create(kind=kind, league=league, payload=dict(payload), user=user, upload=upload, key=key)
    deliver([job])
    return job


def upload_of(job: Job) -> bytes:
    """The file that a finished job has kept, to be sent again."""
    if not job.upload:
        raise RuleError(Message("job.upload_gone", "The file is no longer kept here. Upload it again."))
    return bytes(job.upload)


def cancel_as(job: Job, user: User | AnonymousUser, access: Access) -> None:
    if not can_cancel(job, user, access):
        raise PermissionDenied(gettext("Only an organiser, or whoever started a job, can cancel it."))
    cancel(job)


def cancel(job: Job) -> None:
    """A running job stops at its next report of progress, keeping only the steps that it has committed."""
    while True:  # until it is caught in one state
        job.refresh_from_db(fields=["state", "claim"])
        row = Job.objects.filter(pk=job.pk, state=job.state, claim=job.claim)
        if job.is_finished:
            return
        if job.state != JobState.RUNNING:
            end(row, JobState.CANCELLED)
            continue
        heartbeat_of(job).request_cancel()
        if row.exists():
            return


@transaction.atomic
def end(jobs: QuerySet[Job], state: JobState, error: Message | None = None, *, keep_upload: bool = False) -> None:
    """Ends these jobs short of done, and drops their parts and uploads."""
    ids = list(jobs.values_list("pk", flat=True))
    upload = {} if keep_upload else {"upload": b""}
    if jobs.update(state=state, error=error, claim=None, finished_at=timezone.now(), **upload):
        Job.objects.filter(parent__in=ids).delete()
