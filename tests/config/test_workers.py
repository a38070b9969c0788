"""Real workers that stop consuming, and the brokers that cause it."""

import subprocess

import pytest
import redis

from benchmarks._faults import RedisServer
from races.imports.request import ImportRequest
from races.imports.services import start_import
from races.jobs.kinds import Queue
from races.lab.services import start_experiment
from races.models import Job, JobState
from rules.championship.terms import OptionalRule
from tests.races.jobs.conftest import fresh
from tests.support.club import Club
from tests.support.servers import CHECKOUT, free_port, is_alive, wait_for

SHEET = b"round,driver,team,position\n1,Ada,Red,1\n1,Cy,Blue,2\n"


@pytest.fixture
def club(installation):
    return Club()


@pytest.mark.parametrize("fault", ["deaf", "frozen"])
def test_a_worker_that_stops_consuming_is_reported_and_replaced(installation, club, fault):
    installation.env["PYTHONPATH"] = str(CHECKOUT / "tests/support/deafness")
    installation.serve("web", "--processes", 1)
    workers = installation.start("worker", "--queue", "jobs")
    wait_for(lambda: installation.health()["worker"] == "ok")
    [stuck] = workers.children()
    if fault == "deaf":
        (installation.home / f"deaf-{stuck.pid}").touch()
    else:
        stuck.suspend()

    wait_for(lambda: installation.health()["worker"] == "down")
    job = start_import(club.league, ImportRequest(club.league.slug, "2026"), SHEET, user=None)
    wait_for(lambda: fresh(job).state == JobState.DONE)
    assert not is_alive(stuck)
    wait_for(lambda: installation.health()["worker"] == "ok")


def test_restarting_redis_under_a_busy_worker_leaves_no_job_waiting(installation, club, redis_server):
    installation.env["REDIS_URL"] = redis_server.url
    installation.start("worker", "--queue", "jobs", stderr=subprocess.DEVNULL)
    long_sheet = SHEET + b"".join(b"2,Driver %d,Team %d,%d\n" % (n, n, n) for n in range(1, 100))
    busy = start_import(club.league, ImportRequest(club.league.slug, "long"), long_sheet, user=None)
    wait_for(lambda: fresh(busy).state != JobState.QUEUED)
    redis_server.kill()
    wait_for(lambda: fresh(busy).is_finished)
    redis_server.start()
    later = start_import(club.league, ImportRequest(club.league.slug, "2026"), SHEET, user=None)
    wait_for(lambda: fresh(later).state == JobState.DONE)


def test_a_real_worker_reaches_another_leagues_job_after_one_of_ten(installation, club):
    other = Club("other")
    for number in range(10):
        start_import(club.league, ImportRequest(club.league.slug, f"season-{number}", dry_run=True), SHEET, user=None)
    theirs = start_import(other.league, ImportRequest(other.league.slug, "2026", dry_run=True), SHEET, user=None)
    installation.start("worker", "--queue", "jobs")
    wait_for(lambda: fresh(theirs).is_finished)
    assert Job.objects.filter(kind="import-preview", finished_at__lt=theirs.finished_at).count() == 1


def test_a_worker_that_is_told_to_stop_hands_its_job_back(installation, club):
    job = start_experiment(club.season, "Monza", OptionalRule.HIGH_WING, 20, actor=None)
    workers = installation.start("worker", "--queue", "lab")
    part = wait_for(job.parts.filter(state=JobState.RUNNING).first)
    workers.terminate()
    assert workers.wait() == 0
    assert (fresh(part).state, part.attempts) == (JobState.QUEUED, 0)


@pytest.fixture
def redis_with_tls(tmp_path):
    """Its port, and its certificate, which is for localhost and which no authority has signed."""
    certificate, key, port = tmp_path / "certificate.pem", tmp_path / "key.pem", free_port()
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    files = ("--tls-cert-file", str(certificate), "--tls-key-file", str(key))
    server = RedisServer(tmp_path, "--tls-port", str(port), "--tls-auth-clients", "no", *files)
    server.start()
    yield server, port, certificate
    server.kill()


@pytest.mark.parametrize(
    ("host", "trusted", "reached"), [("localhost", False, False), ("127.0.0.1", True, False), ("localhost", True, True)]
)
def test_rediss_sends_nothing_to_a_server_that_cannot_prove_itself(
    installation, club, redis_with_tls, host, trusted, reached
):
    server, port, certificate = redis_with_tls
    installation.env["REDIS_URL"] = f"rediss://{host}:{port}/0" + f"?ssl_ca_certs={certificate}" * trusted
    script = (
        "from django.core.cache import cache; from league.models import League; from races.jobs import enqueue;"
        "cache.set('page', 1); enqueue('forecast', League.objects.get(), {})"
    )
    installation.run("shell", "--no-imports", "-c", script)
    with redis.Redis.from_url(server.url) as client:
        assert (bool(client.llen(Queue.JOBS)), bool(client.keys("*:page"))) == (reached, reached)
