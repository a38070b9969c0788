"""What a job looks like from outside, and to whom."""

from django.db.models import Count, Q

from races.jobs.pulse import Progress, pulse_of
from races.models import Job, JobState


def progress_of(job: Job) -> Progress:
    if job.state == JobState.RUNNING:
        return pulse_of(job).progress()
    if job.state == JobState.WAITING:
        parts = job.parts.aggregate(all=Count("pk"), done=Count("pk", filter=Q(state=JobState.DONE)))
        return Progress(100 * parts["done"] // max(parts["all"], 1), f"{parts['done']} of {parts['all']} parts done")
    return Progress(job.percent, job.note)
