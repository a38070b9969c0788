import pytest

from races.jobs.running import run_job
from races.models import Job, JobState


def run_queued_jobs():
    """Does, in this process, what workers would: runs queued jobs until there are none."""
    while job := Job.objects.filter(state=JobState.QUEUED).order_by("pk").first():
        run_job(job.pk)


@pytest.fixture
def run_jobs(db):
    return run_queued_jobs
