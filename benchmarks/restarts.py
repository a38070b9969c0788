"""Redis killed and started again, time after time, under workers that are running races."""

import json
import shutil
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import ExitStack
from random import Random

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError

from benchmarks._faults import RedisServer, pitwall
from benchmarks._load import Server, serving
from config.management.arguments import positive
from league.models import Access
from league.services.leagues import create_league, set_role
from league.services.samples import enter_sample_field
from league.services.seasons import create_season
from league.services.tokens import issue_token
from races.models import UNFINISHED, Job, JobState

WORKERS = 2
_LONGEST_OUTAGE = 4
_PATIENCE_SECONDS = 180


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--restarts", type=positive, default=20, help="how many (default: 20)")


def run(options: Namespace) -> dict[str, object]:
    if not shutil.which("redis-server"):
        raise CommandError("This benchmark needs Redis. On Debian or Ubuntu: sudo apt install redis-server")
    token, redis, outages = _league_with_token(), RedisServer(settings.PITWALL_HOME), Random(1)
    jobs, waits, seen, under_a_job = Job.objects.filter(kind="exhibition"), [], set(), 0
    redis.start()
    with ExitStack() as stack:
        stack.callback(redis.kill)
        site = stack.enter_context(serving(REDIS_URL=redis.url))
        workers = stack.enter_context(
            pitwall("worker", "--queue", "jobs", "--processes", str(WORKERS), REDIS_URL=redis.url)
        )
        for restart in range(options.restarts):
            print(f"Restart {restart + 1} of {options.restarts}", file=sys.stderr)
            _start_races(site, token, 2 * WORKERS)
            under_a_job += _wait_for(jobs.filter(state=JobState.RUNNING).exists)
            redis.kill()
            time.sleep(outages.uniform(0, _LONGEST_OUTAGE))
            redis.start()
            back_at = time.monotonic()
            for more in (1, 0):  # the last comes to workers that have gone idle, so only the broker can bring it
                _wait_for(lambda: not jobs.filter(state__in=UNFINISHED).exists())
                _start_races(site, token, more)
            waits.append(time.monotonic() - back_at)
            seen |= {child.pid for child in workers.children()}
    return {
        "restarts": options.restarts,
        "restarts_under_a_job": under_a_job,
        "jobs_done": jobs.filter(state=JobState.DONE).count(),
        "jobs_left_waiting": jobs.filter(state__in=UNFINISHED).count(),
        "jobs_failed": jobs.filter(state=JobState.FAILED).count(),
        "workers_replaced": len(seen) - WORKERS,
        "longest_catch_up_seconds": round(max(waits), 1),
    }


def _league_with_token() -> str:
    league, owner = create_league("bench", "Bench", actor=None), User.objects.create_user("owner")
    enter_sample_field(create_season(league, "bench", actor=None), actor=None)
    set_role(league, owner, Access.OWNER, actor=None)
    return issue_token(league, owner, "Benchmark")


def _start_races(site: Server, token: str, count: int) -> None:
    for _ in range(count):
        race = json.dumps({"track": "Monza", "seed": Job.objects.count()})
        path = "/api/v1/leagues/bench/seasons/bench/exhibitions/"
        status, answer = site.request("POST", path, race, Authorization=f"Bearer {token}")
        if status != 202:
            raise CommandError(f"A race was refused: {answer.decode()}")


def _wait_for(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return met
