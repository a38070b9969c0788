"""The one Celery task. What a job does is decided by its row."""

from celery import shared_task

from races.jobs.delivery import TASK
from races.jobs.running import run_job


@shared_task(name=TASK)
def run(job_id: int) -> None:
    run_job(job_id)
