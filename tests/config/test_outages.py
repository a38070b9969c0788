"""A full disk and a lost database, under real processes."""

import json
import resource
import subprocess

import psycopg
import pytest

from tests.support.servers import postgres_url

RACE = "/api/v1/leagues/club/seasons/2026/rounds/1/tables/1/"
A_CLUB = """
from league.management.base import prepare_database; prepare_database()
from league.models import Access; from league.services.tokens import issue_token; from tests.support.club import Club
club = Club(); print(issue_token(club.league, club.member(Access.OWNER), "test"), club["Ada"].pk)
"""
# A process that may write no byte to any file sees what it would on a full disk, and no other test is disturbed.
FULL, ROOMY = (0, resource.RLIM_INFINITY), (resource.RLIM_INFINITY, resource.RLIM_INFINITY)


def test_on_a_full_disk_the_site_says_so_and_recovers_when_there_is_room(new_installation):
    installation = new_installation()
    token, driver = installation.run("shell", "--no-imports", "-c", A_CLUB).stdout.split()
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    result = json.dumps({"cars": [{"driver_id": int(driver), "place": 1}]})
    [server] = installation.serve("web", "--processes", 1, stderr=subprocess.PIPE).children()

    server.rlimit(resource.RLIMIT_FSIZE, FULL)
    status, report = installation.request("GET", "/healthz")
    assert (status, json.loads(report)["status"], json.loads(report)["disk"]) == (503, "down", "full")
    status, answer = installation.request("PUT", RACE, result, headers)
    assert (status, json.loads(answer)["error"]["code"]) == (503, "disk_full")
    assert json.loads(installation.request("GET", RACE)[1])["cars"] == []

    server.rlimit(resource.RLIMIT_FSIZE, ROOMY)
    assert installation.request("PUT", RACE, result, headers)[0] == 200
    assert installation.health()["disk"] == "ok"


@pytest.mark.parametrize("room", [0, 20, 64 * 1024])
def test_a_first_run_on_a_full_disk_says_so_and_a_later_one_works(new_installation, room):
    site = new_installation()

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    site.env["PYTHONDONTWRITEBYTECODE"] = "1"
    first = site.start("up", "--port", site.port, preexec_fn=fill_the_disk, stderr=subprocess.PIPE)
    said = first.stderr.read()
    assert (first.wait(), "Traceback" in said, "disk" in said) == (1, False, True), said
    site.run("reset_link")
    assert len((site.home / "secret-key").read_text()) > 50


def test_with_the_database_down_the_api_answers_in_json_and_the_site_recovers(new_installation):
    site = new_installation(postgres=True)
    site.serve("web", "--processes", 1)
    name = site.env["DATABASE_URL"].rpartition("/")[2]
    with psycopg.connect(postgres_url(), autocommit=True) as server:
        server.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        server.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name])
        for path in ("/api/v1/leagues/", RACE):
            status, answer = site.request("GET", path)
            assert (status, json.loads(answer)["error"]["code"]) == (503, "unavailable")
        for path in ("/", "/no-such-page/"):
            status, page = site.request("GET", path, None, {"Cookie": f"sessionid={'a' * 32}"})
            assert (status, "<h1>" in page) == (503, True)
        assert site.health()["database"] == "down"
        for command in (["up", "--port", 0], ["migrate"]):
            assert site.run(*command, check=False).returncode == 1
        server.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert [site.request("GET", "/api/v1/leagues/")[0] for _ in range(8)] == [200] * 8


def test_a_crash_in_the_api_is_answered_in_json(client, db, monkeypatch):
    monkeypatch.setattr("league.api.views.leagues.Leagues.get", lambda *_: 1 / 0)
    client.raise_request_exception = False
    answer = client.get("/api/v1/leagues/")
    assert (answer.status_code, answer.json()["error"]["code"]) == (500, "server_error")
    assert client.get("/api/v1/leagues/", headers={"Host": "elsewhere"}).json()["error"]["code"] == "bad_request"
