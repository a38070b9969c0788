"""One rule-lab experiment on one worker and then on two, each timed from a cold start."""

import time
from argparse import ArgumentParser, Namespace

from django.core.management import CommandError

from config.management.arguments import positive
from config.processes import running, worker_command
from league.models import Season
from league.services.leagues import create_league
from league.services.seasons import create_season
from races.jobs.kinds import Queue
from races.lab.services import start_experiment
from races.models import JobState
from rules.championship.terms import OptionalRule


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--races", type=positive, default=1000)


def run(options: Namespace) -> dict[str, object]:
    season = create_season(create_league("bench", "Bench", actor=None), "bench", actor=None)
    (one, first_answer), (two, second_answer) = (_time(season, options.races, workers) for workers in (1, 2))
    return {
        "races": options.races,
        "one_worker_seconds": one,
        "two_workers_seconds": two,
        "speed_up": one / two,
        "same_answer": first_answer == second_answer,
    }


def _time(season: Season, races: int, workers: int) -> tuple[float, object]:
    job = start_experiment(season, "Monza", OptionalRule.HIGH_WING, races, actor=None)
    started = time.monotonic()
    with running(worker_command(Queue.LAB, workers)) as processes:
        while not job.is_finished and all(child.poll() is None for child in processes.children):
            time.sleep(0.2)
            job.refresh_from_db()
        seconds = time.monotonic() - started
    if job.state != JobState.DONE:
        raise CommandError(str(job.error or "A worker ended before the experiment did."))
    return seconds, job.result
