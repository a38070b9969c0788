"""What keeps one league from crowding out the others: turns on each queue, and no hoarding of uploads."""

from datetime import timedelta

from django.utils import timezone

from races.imports.request import ImportRequest
from races.imports.services import start_import
from races.jobs import cancel, enqueue, upload_of
from races.jobs.kinds import Queue
from races.jobs.running import run_job
from races.jobs.sweep import UPLOADS_KEPT, forget_old_uploads
from races.jobs.turns import next_job
from races.models import Job, JobState
from tests.races.jobs.conftest import finish_at_once, fresh
from tests.support.club import Club
from tests.support.messages import refused


def test_leagues_take_turns_even_with_jobs_in_parts(league, kind):
    ran = []

    def part(run):
        ran.append(run.job.league.slug)
        run.finish({})

    def experiment(run):
        run.finish({"parts": run.gather("part", [{}] * 3)})

    kind(part, Queue.LAB)
    for _ in range(10):
        enqueue(kind(experiment, Queue.LAB), league, {})
    for _ in range(11):
        run_job(next_job(Queue.LAB))
    enqueue("experiment", Club("late", field={}).league, {})
    while job := next_job(Queue.LAB):
        run_job(job)
    assert ran[:5] == ["club", "club", "late", "club", "late"]
    assert ran[:7].count("late") == 3
    assert not Job.objects.filter(kind="experiment").exclude(state=JobState.DONE).exists()


def test_a_free_worker_goes_to_the_league_that_has_none(league, kind):
    name, other = kind(finish_at_once), Club("other", field={}).league
    Job.objects.all().delete()
    long_one, _ = enqueue(name, league, {}), enqueue(name, league, {})
    Job.objects.filter(pk=long_one.pk).update(state=JobState.RUNNING)
    run_job(enqueue(name, other, {}).pk)
    theirs = enqueue(name, other, {})
    assert next_job(Queue.JOBS) == theirs.pk


def test_a_refused_file_is_not_kept(league, run_jobs):
    job = start_import(league, ImportRequest(league.slug, "2026"), b"%PDF-1.7\n" + bytes(range(256)), user=None)
    run_jobs()
    with refused("job.upload_gone"):
        upload_of(fresh(job))


def test_a_job_that_is_done_or_cancelled_drops_its_upload(league, kind, run_jobs):
    jobs = [enqueue(kind(finish_at_once), league, {}, upload=b"sheet") for _ in range(2)]
    cancel(jobs[0])
    run_jobs()
    assert [bytes(fresh(job).upload) for job in jobs] == [b"", b""]


def test_an_upload_that_may_be_sent_again_is_kept_only_for_a_while_and_only_the_latest(league, kind, run_jobs):
    def ask(run):
        run.keeps_upload = True
        run.finish({})

    jobs = [enqueue(kind(ask), league, {}, upload=b"sheet") for _ in range(UPLOADS_KEPT + 1)]
    run_jobs()
    jobs.append(enqueue("ask", league, {}, upload=b"still queued"))
    Job.objects.filter(pk=jobs[1].pk).update(finished_at=timezone.now() - timedelta(days=3))
    forget_old_uploads()
    assert [bool(fresh(job).upload) for job in jobs] == [False, False, *[True] * UPLOADS_KEPT]
