"""Real workers, brokers and web processes, and what happens when they die."""

import json
from http.client import HTTPException

import pytest
from django.core.management import call_command

from league.models import Access, Change, Result, Season
from league.services.tokens import issue_token
from races.imports.request import ImportRequest
from races.imports.services import start_import
from races.jobs.delivery import deliver
from races.jobs.running import MAX_ATTEMPTS
from races.models import Job
from races.simulation.services import start_simulation
from tests.races.jobs.conftest import fresh
from tests.support.club import Club
from tests.support.servers import CHECKOUT, kill_9, wait_for

SHEET = b"round,driver,team,position\n1,Ada,Red,1\n1,Cy,Blue,2\n2,Cy,Blue,1\n2,Bo,Red,2\n"
POINTS = {"Cy": 16, "Ada": 10, "Bo": 6, "Red": 16, "Blue": 16}
WORKER = ("worker", "--queue", "jobs")


@pytest.fixture
def club(installation):
    return Club()


def queue_import(club):
    return start_import(club.league, ImportRequest("club", "2026"), SHEET, user=None)


def queue_import_from_a_process_of(site):
    script = (
        "from league.models import League; from races.imports.services import start_import;"
        "from races.imports.request import ImportRequest;"
        f"print(start_import(League.objects.get(), ImportRequest('club', '2026'), {SHEET!r}, user=None).pk)"
    )
    return Job.objects.get(pk=site.run("shell", "--no-imports", "-c", script).stdout)


def ended(job):
    wait_for(lambda: fresh(job).is_finished)
    return job.state, job.attempts


def doom(site, at_change):
    """Processes started from now on get `kill -9` with that change written but not committed. Returns the deaths."""
    site.env |= {"PYTHONPATH": str(CHECKOUT / "tests/support/dying"), "DIE_AT_CHANGE": str(at_change)}
    deaths = site.home / "deaths"
    deaths.touch()
    return lambda: len(deaths.read_text().split())


def crash_and_restart(site, at_change, after_crash):
    deaths = doom(site, at_change)
    worker = site.start(*WORKER)
    wait_for(deaths)
    kill_9(worker)
    after_crash()
    del site.env["PYTHONPATH"]
    site.start(*WORKER)


def enter_result(site, club, number):
    token = issue_token(club.league, club.member(Access.ORGANISER), "test")
    cars = [{"driver_id": club[name].pk, "place": place} for place, name in enumerate(["Gus", "Hal"], 1)]
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    path = f"/api/v1/leagues/club/seasons/2026/rounds/{number}/tables/1/"
    return site.request("PUT", path, json.dumps({"cars": cars}), headers)[0]


@pytest.mark.parametrize("broker", ["embedded", "redis"])
def test_a_real_worker_runs_an_import(installation, club, broker, request):
    installation.env["PITWALL_JOB_TIMEOUT"] = "9999"  # so that only the broker can bring the job, not the sweep
    if broker == "redis":
        installation.env["REDIS_URL"] = request.getfixturevalue("redis_server").url
    installation.start(*WORKER)
    assert ended(queue_import_from_a_process_of(installation)) == ("done", 1)
    assert club.points() == POINTS


def test_a_job_delivered_twice_to_two_workers_records_one_result(installation, club):
    installation.env["PITWALL_JOB_TIMEOUT"] = "9999"
    job = queue_import(club)
    deliver([job])
    changes = Change.objects.count()
    installation.start(*WORKER, "--processes", 2)
    wait_for(lambda: fresh(job).is_finished and not list(installation.home.glob("queues/jobs/*.json")))
    assert ended(job) == ("done", 1)
    assert (club.points(), Change.objects.count()) == (POINTS, changes + 1)


def test_an_import_whose_worker_is_killed_finishes_once_after_a_restart(installation, club):
    job, changes = queue_import(club), Change.objects.count()

    def nothing_is_half_written():
        assert (fresh(job).state, Result.objects.count(), Change.objects.count()) == ("running", 0, changes)

    crash_and_restart(installation, 1, nothing_is_half_written)
    assert ended(job) == ("done", 2)
    assert (club.points(), Change.objects.count()) == (POINTS, changes + 1)


def test_a_simulated_season_whose_worker_is_killed_ends_as_if_it_had_not_been(installation):
    def results(league):
        rows = Result.objects.filter(round__season__league__slug=league).order_by("round__number", "driver__name")
        return list(rows.values_list("round__number", "driver__name", "grid", "place", "status"))

    for league in ("crashed", "control"):
        call_command("new_season", league=league, season="1", game="cockpit-f3", rounds=3, sample_field=True)
    call_command("simulate", league="control", season="1", rest=True, seed=7)
    job = start_simulation(Season.objects.get(league__slug="crashed"), seed=7, actor=None)

    def only_whole_rounds_are_kept():
        assert results("crashed") == [row for row in results("control") if row[0] == 1]

    crash_and_restart(installation, 2, only_whole_rounds_are_kept)
    assert ended(job) == ("done", 2)
    assert results("crashed") == results("control")
    recorded = Change.objects.filter(league__slug="crashed", summary__id="history.round_simulated")
    assert len(job.result["races"]) == recorded.count() == 3


def test_a_job_that_keeps_killing_its_worker_ends_as_failed(installation, club):
    deaths = doom(installation, 1)
    job = queue_import(club)
    installation.start(*WORKER)
    assert ended(job) == ("failed", MAX_ATTEMPTS)
    assert (deaths(), Result.objects.count()) == (MAX_ATTEMPTS, 0)


def test_with_redis_down_the_site_works_and_jobs_wait_for_it(installation, club, redis_server):
    installation.env["REDIS_URL"] = redis_server.url
    installation.serve("web", "--processes", 1)
    installation.start(*WORKER)
    wait_for(lambda: installation.health()["worker"] == "ok")
    before = installation.request("GET", "/leagues/club/2026/")

    redis_server.kill()
    assert installation.health()["broker"] == "down"
    assert installation.request("GET", "/leagues/club/2026/") == before
    assert enter_result(installation, club, 3) == 200
    after = installation.request("GET", "/leagues/club/2026/")
    assert (before[0], after[0], after != before) == (200, 200, True)
    job = queue_import_from_a_process_of(installation)
    assert job.state == "queued"

    redis_server.start()
    assert ended(job) == ("done", 1)
    assert club.points() == POINTS | {"Gus": 10, "Hal": 6, "Gold": 16}


def test_a_killed_web_process_leaves_no_half_result_and_is_replaced(installation, club):
    deaths = doom(installation, 1)
    installation.serve("web", "--processes", 1)
    with pytest.raises((OSError, HTTPException)):
        enter_result(installation, club, 1)
    assert (deaths(), Result.objects.count(), club.race(1).source) == (1, 0, "")
    wait_for(installation.health)
