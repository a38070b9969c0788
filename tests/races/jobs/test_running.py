import threading
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from league.models import League, Player
from races.jobs import Progress, TooManyJobsError, cancel, enqueue, progress_of, run_now
from races.jobs.kinds import Queue
from races.jobs.running import MAX_ATTEMPTS, run_job
from races.jobs.services import MAX_JOBS_PER_QUEUE
from races.jobs.sweep import forget_old_jobs, sweep
from races.models import Job, JobState
from rules.errors import RuleError
from rules.messages import Message
from tests.races.jobs.conftest import finish_at_once, fresh, write_something
from tests.support.messages import refused, says
from tests.support.servers import wait_for

NO_DRIVER = Message("trial.no_driver", "Row {row} has no driver.", row=3)
NOTE = Message("trial.round", "Round {number}", number=8)


def write_and_finish(run):
    with transaction.atomic():
        write_something(run)
        run.finish({"size": len(run.job.upload), **run.job.payload})


def refuse(run):
    with transaction.atomic():
        write_something(run)
        raise RuleError(NO_DRIVER)


def test_a_job_gets_its_payload_and_upload_and_keeps_its_result(league, kind, run_jobs):
    job = enqueue(kind(write_and_finish), league, {"round": 3}, upload=b"\x00\xff")
    run_jobs()
    assert (fresh(job).state, job.result, job.percent) == ("done", {"size": 2, "round": 3}, 100)


def test_a_job_delivered_twice_runs_once(league, kind):
    job = enqueue(kind(write_and_finish), league, {})
    run_job(job.pk)
    run_job(job.pk)
    assert Player.objects.count() == 1


def test_a_refusal_fails_the_job_with_its_message_and_writes_nothing(league, kind, run_jobs):
    job = enqueue(kind(refuse), league, {})
    run_jobs()
    assert (fresh(job).state, job.error, job.attempts) == ("failed", NO_DRIVER, 1)
    assert not Player.objects.exists()


def test_a_job_that_keeps_raising_is_given_up_without_showing_its_insides(league, kind, run_jobs):
    def crash(run):
        raise KeyError("secret")

    job = enqueue(kind(crash), league, {})
    run_jobs()
    assert (fresh(job).state, job.attempts) == ("failed", MAX_ATTEMPTS)
    assert says(job.error, "job.given_up", count=3)
    assert "secret" not in str(job.error)


def test_a_second_attempt_carries_on_from_the_checkpoint(league, kind, run_jobs):
    def three_steps(run):
        for step in range(run.job.result.get("steps", 0), 3):
            with transaction.atomic():
                write_something(run)
                if step == 1 and run.job.attempts == 1:
                    raise MemoryError
                run.checkpoint({"steps": step + 1})
        run.finish(run.job.result)

    job = enqueue(kind(three_steps), league, {})
    run_jobs()
    assert (fresh(job).state, job.attempts, Player.objects.count()) == ("done", 2, 3)


def test_a_run_that_was_given_up_for_dead_records_nothing(league, kind, settings):
    def overtaken(run):
        if run.job.attempts == 1:
            settings.PITWALL_JOB_TIMEOUT = -1
            sweep()
            run_job(run.job.pk)
        write_and_finish(run)

    job = enqueue(kind(overtaken), league, {})
    run_job(job.pk)
    assert (fresh(job).state, job.attempts, Player.objects.count()) == ("done", 2, 1)


def test_the_sweep_leaves_a_live_job_alone(league, kind, run_jobs):
    def swept(run):
        sweep()
        write_and_finish(run)

    job = enqueue(kind(swept), league, {})
    run_jobs()
    assert (fresh(job).state, job.attempts) == ("done", 1)


def test_a_job_cancelled_in_the_queue_never_runs(league, kind):
    job = enqueue(kind(write_and_finish), league, {})
    cancel(job)
    run_job(job.pk)
    assert (fresh(job).state, Player.objects.count()) == ("cancelled", 0)


def test_cancelling_a_finished_job_changes_nothing(league, kind):
    job = run_now(kind(finish_at_once), league, {})
    cancel(job)
    assert fresh(job).state == "done"


def test_progress_and_cancellation_get_past_an_open_write_transaction(transactional_db, league, kind):
    def endless(run):
        with transaction.atomic():
            write_something(run)
            wait_for(lambda: run.progress(1, 4, NOTE))

    job = enqueue(kind(endless), league, {})
    worker = threading.Thread(target=lambda: (run_job(job.pk), connection.close()))
    worker.start()
    wait_for(lambda: progress_of(fresh(job)) == Progress(25, NOTE))
    cancel(job)
    worker.join()
    assert (fresh(job).state, Player.objects.count()) == ("cancelled", 0)


def test_queued_jobs_with_one_key_are_one_job(league, kind, run_jobs):
    name = kind(finish_at_once)
    first = enqueue(name, league, {}, key="1994")
    assert enqueue(name, league, {}, key="1994") == first
    assert enqueue(name, league, {}, key="1995") != first
    run_jobs()
    assert enqueue(name, league, {}, key="1994") != first


def test_a_league_has_a_limited_share_of_each_queue(league, kind, admin_user):
    name = kind(finish_at_once)
    jobs = [enqueue(name, league, {}, user=admin_user) for _ in range(MAX_JOBS_PER_QUEUE)]
    with refused("job.too_many", TooManyJobsError):
        enqueue(name, league, {}, user=admin_user)

    assert enqueue(name, league, {}, key="automatic")
    assert enqueue(kind(write_and_finish, Queue.LAB), league, {}, user=admin_user)
    assert enqueue(name, League.objects.create(slug="other"), {}, user=admin_user)
    cancel(jobs[0])
    assert enqueue(name, league, {}, user=admin_user)


def test_a_command_gets_the_handlers_own_refusal(league, kind):
    with refused("trial.no_driver"):
        run_now(kind(refuse), league, {})
    assert Job.objects.get().state == "failed"


def test_a_command_hears_of_progress(league, kind):
    def halfway(run):
        run.progress(8, 16, NOTE)
        run.finish({})

    heard = []
    run_now(kind(halfway), league, {}, on_progress=heard.append)
    assert heard == [Progress(50, NOTE)]


def test_ctrl_c_cancels_a_commands_job_so_that_no_worker_takes_it_up(league, kind):
    def interrupted(run):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_now(kind(interrupted), league, {})
    assert Job.objects.get().state == "cancelled"


def test_old_jobs_are_forgotten_unless_their_kind_keeps_them(league, kind):
    run_now(kind(finish_at_once), league, {})
    kept = run_now(kind(write_and_finish, keep_days=None), league, {})
    Job.objects.update(finished_at=timezone.now() - timedelta(days=31))
    recent = run_now("finish_at_once", league, {})
    forget_old_jobs()
    assert set(Job.objects.all()) == {kept, recent}


class TestJobsInParts:
    @pytest.fixture
    def squares(self, kind):
        def square(run):
            if run.job.payload["n"] < 0:
                raise RuleError(NO_DRIVER)
            run.finish({"square": run.job.payload["n"] ** 2})

        def squares(run):
            parts = run.gather("square", [{"n": n} for n in run.job.payload["numbers"]])
            run.finish({"squares": [part["square"] for part in parts]})

        kind(square)
        return kind(squares)

    def start(self, squares, league, numbers):
        job = enqueue(squares, league, {"numbers": numbers})
        run_job(job.pk)
        return fresh(job), list(job.parts.order_by("pk"))

    def test_results_come_in_order_whichever_part_ends_first(self, squares, league, run_jobs):
        job, parts = self.start(squares, league, [1, 2, 3, 4])
        run_job(parts[-1].pk)
        assert progress_of(fresh(job)).percent == 25
        assert says(progress_of(job).note, "job.parts_done", done=1, count=4)
        run_jobs()
        assert fresh(job).result == {"squares": [1, 4, 9, 16]}
        assert list(Job.objects.all()) == [job]

    def test_a_failed_part_fails_the_whole(self, squares, league, run_jobs):
        job, _ = self.start(squares, league, [1, -1, 3])
        run_jobs()
        assert (fresh(job).state, job.error, job.parts.count()) == ("failed", NO_DRIVER, 0)

    def test_cancelling_withdraws_the_parts(self, squares, league):
        job, _ = self.start(squares, league, [1, 2])
        cancel(job)
        assert (fresh(job).state, job.parts.count()) == ("cancelled", 0)

    def test_the_sweep_wakes_a_job_whose_last_part_died_on_the_line(self, squares, league):
        job, _ = self.start(squares, league, [1])
        job.parts.update(state=JobState.DONE, finished_at=timezone.now())
        sweep()
        assert fresh(job).state == "queued"

    def test_a_command_does_the_parts_itself(self, squares, league):
        assert run_now(squares, league, {"numbers": [2, 3]}).result == {"squares": [4, 9]}
