"""Running a job: claiming it, keeping it alive, and settling how it ended."""

import logging
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from league.models import League
from races.jobs.delivery import deliver
from races.jobs.heartbeat import Progress, heartbeat_of
from races.jobs.kinds import KINDS
from races.jobs.run import Cancelled, ClaimLost, Run, WaitingForParts
from races.jobs.services import end
from races.models import Job, JobState
from rules.errors import RuleError
from rules.messages import Message, Plural

MAX_ATTEMPTS = 3

_SECONDS_BETWEEN_REPORTS = 0.25

logger = logging.getLogger(__name__)


def run_job(job_id: int) -> None:
    """Claims a job and runs it. It does nothing unless the job is queued, so two workers may both try."""
    job = _claim(job_id)
    if job is None:
        return
    run = Run(job)
    try:
        _attempt(run)
    except RuleError as refusal:
        end(_held(job), JobState.FAILED, refusal.message, keep_upload=run.keeps_upload)
    except SystemExit:  # the worker was told to stop, which is no fault of the job's
        _queue_again(job, attempts=job.attempts - 1)
        raise
    except Exception:
        logger.exception("Job %s crashed", job)
        retry_or_fail(job)
    if job.parent_id:
        settle_parts(job.parent_id)


def run_now(
    kind: str,
    league: League | None,
    payload: Mapping[str, Any],
    *,
    upload: bytes = b"",
    on_progress: Callable[[Progress], None] | None = None,
) -> Job:
    """Runs a job in this process, as a worker would, and returns it done. What the handler raises is raised here."""
    job = Job.objects.create(kind=kind, league=league, payload=dict(payload), upload=upload, **_claimed(1))
    try:
        _attempt(Run(job, on_progress))
        job.refresh_from_db()
        while not job.is_finished:
            _help_with(job)
            job.refresh_from_db()
    except KeyboardInterrupt:
        end(Job.objects.filter(pk=job.pk, finished_at=None), JobState.CANCELLED)
        raise
    except Exception as error:
        crashed = Message("job.crashed", "The job crashed. The command that ran it said why.")
        end(_held(job), JobState.FAILED, error.message if isinstance(error, RuleError) else crashed)
        raise
    if job.state != JobState.DONE:
        raise RuleError(job.error or Message("job.cancelled", "The job was cancelled."))
    return job


def retry_or_fail(job: Job) -> None:
    """Settles a run that crashed or fell silent."""
    if heartbeat_of(job).cancel_requested():
        end(_held(job), JobState.CANCELLED)
    elif job.attempts >= MAX_ATTEMPTS:
        message = Plural(
            "job.given_up",
            "The job crashed {count} time and was given up. The worker's log may say why.",
            "The job crashed {count} times and was given up. The worker's log may say why.",
            count=MAX_ATTEMPTS,
        )
        end(_held(job), JobState.FAILED, message)
    else:
        _queue_again(job, job.attempts)


def settle_parts(job_id: int) -> None:
    """Queues a waiting job again once its parts are all done, or fails it with the first that failed."""
    waiting = Job.objects.filter(pk=job_id, state=JobState.WAITING)
    left = Job.objects.filter(parent=job_id).exclude(state=JobState.DONE)
    if stopped := left.exclude(finished_at=None).first():
        end(waiting, JobState(stopped.state), stopped.error)
    elif not left.exists() and waiting.update(state=JobState.QUEUED, percent=100, heard_at=timezone.now()):
        deliver([Job.objects.get(pk=job_id)])


def _claimed(attempts: object) -> dict[str, Any]:
    return {"state": JobState.RUNNING, "claim": uuid.uuid4(), "attempts": attempts, "heard_at": timezone.now()}


def _claim(job_id: int) -> Job | None:
    claimed = _claimed(F("attempts") + 1)
    Job.objects.filter(pk=job_id, state=JobState.QUEUED).update(**claimed)
    return Job.objects.filter(pk=job_id, claim=claimed["claim"]).first()


def _held(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, claim=job.claim)


def _queue_again(job: Job, attempts: int) -> None:
    if _held(job).update(state=JobState.QUEUED, claim=None, attempts=attempts, heard_at=timezone.now()):
        deliver([job])


def _attempt(run: Run) -> None:
    job = run.job
    with _heartbeat(run):
        handler: Callable[[Run], None] = import_string(KINDS[job.kind].handler)
        try:
            handler(run)
        except Cancelled:
            end(_held(job), JobState.CANCELLED)
        except WaitingForParts as waiting:
            _wait_for(job, waiting.parts)
        except ClaimLost:
            logger.info("Job %s is no longer this run's to finish", job)
        else:
            if _held(job).exists():
                raise RuntimeError(f"{KINDS[job.kind].handler} returned without calling finish()")


@transaction.atomic
def _wait_for(job: Job, parts: list[Job]) -> None:
    if heartbeat_of(job).cancel_requested():
        end(_held(job), JobState.CANCELLED)
    elif _held(job).update(state=JobState.WAITING, claim=None, attempts=0):
        deliver(Job.objects.bulk_create(parts))


def _help_with(job: Job) -> None:
    """Does the next piece of a job in parts. Any workers that are running take their share."""
    part = job.parts.filter(state=JobState.QUEUED).order_by("pk").first()
    if part or job.state == JobState.QUEUED:
        run_job((part or job).pk)
    else:
        time.sleep(_SECONDS_BETWEEN_REPORTS)


@contextmanager
def _heartbeat(run: Run) -> Iterator[None]:
    """Reports from a thread, which has its own connection and does not depend on the handler to speak up."""
    heartbeat, over = heartbeat_of(run.job), threading.Event()
    longest_silence = settings.PITWALL_JOB_TIMEOUT / 5

    def beat() -> None:
        reported, reported_at = run.latest, time.monotonic()
        while not over.wait(_SECONDS_BETWEEN_REPORTS):
            if run.latest != reported or time.monotonic() - reported_at > longest_silence:
                reported, reported_at = run.latest, time.monotonic()
                with suppress(Error, OSError):  # the next beat makes up for a missed one
                    heartbeat.beat(reported)
        connection.close()

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()
        heartbeat.clear()
