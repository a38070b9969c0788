"""The round that workers make to pick up what crashes and outages have dropped."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from races.jobs.delivery import deliver
from races.jobs.heartbeat import heartbeat_of
from races.jobs.kinds import KINDS
from races.jobs.running import retry_or_fail, settle_parts
from races.models import Job, JobState


def sweep() -> None:
    """Safe for any number of workers at once. With nothing amiss it only reads."""
    long_ago = timezone.now() - timedelta(seconds=settings.PITWALL_JOB_TIMEOUT)
    jobs = Job.objects.defer("upload", "payload", "result").order_by("pk")

    for job in jobs.filter(state=JobState.RUNNING):
        if heartbeat_of(job).heard_at() < long_ago:
            retry_or_fail(job)
            heartbeat_of(job).clear()

    for job in jobs.filter(state=JobState.WAITING):
        settle_parts(job.pk)

    # There is no telling a lost message from a long queue, and a second message does no harm.
    overdue = jobs.filter(state=JobState.QUEUED, heard_at__lt=long_ago)
    if unanswered := list(overdue):
        overdue.update(heard_at=timezone.now())
        deliver(unanswered)


def forget_old_jobs() -> None:
    for name, kind in KINDS.items():
        if kind.keep_days is not None:
            old = Job.objects.filter(kind=name, finished_at__lt=timezone.now() - timedelta(days=kind.keep_days))
            old.only("pk").delete()
