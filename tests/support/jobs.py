import pytest


@pytest.fixture
def run_jobs(db):
    """Call it to do, in this process, what workers would: run queued jobs until there are none."""
    from races.jobs.running import run_job
    from races.models import Job, JobState

    def run_jobs():
        while job := Job.objects.filter(state=JobState.QUEUED).order_by("pk").first():
            run_job(job.pk)

    return run_jobs
