"""The round that workers make to pick up what crashes and outages have dropped."""

from collections import Counter
from datetime import timedelta

from django.conf import settings
from django.db.models.functions import Length
from django.utils import timezone

from races.jobs.delivery import deliver
from races.jobs.heartbeat import heartbeat_of
from races.jobs.kinds import KINDS
from races.jobs.running import retry_or_fail, settle_parts
from races.models import Job, JobState

KEEP_UPLOADS_FOR = timedelta(days=2)
UPLOADS_KEPT = 10  # in each league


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


def forget_old_uploads() -> None:
    """A finished job keeps its file only for as long as someone may still be answering questions about it."""
    holding = Job.objects.exclude(finished_at=None).alias(size=Length("upload")).filter(size__gt=0)
    kept: Counter[int | None] = Counter()
    for pk, league, finished_at in list(holding.order_by("-pk").values_list("pk", "league", "finished_at")):
        kept[league] += 1
        if kept[league] > UPLOADS_KEPT or (finished_at and finished_at < timezone.now() - KEEP_UPLOADS_FOR):
            Job.objects.filter(pk=pk).update(upload=b"")
