"""The web server, as real processes, against slow and unusual clients."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from benchmarks._faults import is_still_open, stalled_uploads
from benchmarks._postgres import count_connections
from config.web import MAX_REQUEST_BYTES
from league.models import Access, League, Result
from league.rate_limits import CostlyRequest
from league.services.tokens import issue_token
from tests.support.club import Club
from tests.support.servers import wait_for

STANDINGS, LEAGUE = "/leagues/club/2026/", "/api/v1/leagues/club/"


@pytest.fixture
def club(installation):
    return Club()


@pytest.fixture
def as_owner(club):
    token = issue_token(club.league, club.member(Access.OWNER), "test")
    return {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}


def exchange(site, request):
    with socket.create_connection(("127.0.0.1", site.port), timeout=60) as line:
        line.sendall(request.encode())
        return line.makefile("rb").read()


def test_the_standings_answer_while_200_uploads_are_stalled(installation, club):
    installation.serve("web", "--processes", 1)
    with stalled_uploads(installation.port, 200) as phones:
        assert [installation.request("GET", STANDINGS)[0] for _ in range(3)] == [200] * 3
        assert all(map(is_still_open, phones))


def test_bodies_are_read_whole_or_refused_and_head_gets_none(installation, club, as_owner):
    installation.serve("web", "--processes", 1)
    in_chunks = iter([b'{"is_public"', b": false}"])
    assert installation.request("PATCH", LEAGUE, in_chunks, as_owner)[0] == 200
    assert not League.objects.get().is_public

    too_large = f"POST /login/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: {MAX_REQUEST_BYTES + 1}\r\n\r\n"
    assert exchange(installation, too_large).startswith(b"HTTP/1.1 413")
    head = exchange(installation, "HEAD /login/ HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 200")
    assert head.endswith(b"\r\n\r\n")


def test_an_acknowledged_result_survives_kill_9_and_the_port_stays_open(installation, club, as_owner):
    web = installation.serve("web", "--processes", 1)
    result = json.dumps({"cars": [{"driver_id": club["Ada"].pk, "place": 1}]})
    assert installation.request("PUT", f"{LEAGUE}seasons/2026/rounds/1/tables/1/", result, as_owner)[0] == 200
    [server] = web.children()
    server.kill()
    wait_for(lambda: web.children() != [server])
    assert installation.request("GET", STANDINGS)[0] == 200
    assert Result.objects.get().driver == club["Ada"]


def test_a_web_process_holds_at_most_four_connections_to_postgresql(new_installation):
    site = new_installation(postgres=True)
    site.serve("web", "--processes", 1)
    for _ in range(3):
        with ThreadPoolExecutor(24) as visitors:
            assert {status for status, _ in visitors.map(site.request, ["GET"] * 24, ["/"] * 24)} == {200}
        assert count_connections(site.env["DATABASE_URL"]) <= 4


def test_a_flood_from_one_address_is_limited_and_tracking_tags_add_nothing_to_redis(installation, club, redis_server):
    installation.env |= {"REDIS_URL": redis_server.url, "PITWALL_URL": "https://localhost"}
    installation.serve("web", "--processes", 2)

    def get(path, address):
        return installation.request("GET", path, None, {"X-Forwarded-For": address, "X-Forwarded-Proto": "https"})[0]

    assert {get(f"{STANDINGS}?fbclid={number}", "192.0.2.1") for number in range(100)} == {200}
    with redis.Redis.from_url(redis_server.url) as client:
        assert len(client.keys("*:league:*")) == 1
    answers = [get("/api/v1/schema/", "192.0.2.1") for _ in range(CostlyRequest.SCHEMA.per_minute)]
    assert answers == [200] * CostlyRequest.SCHEMA.per_minute
    wait_for(lambda: get("/api/v1/schema/", "192.0.2.1") == 429)
    assert get(STANDINGS, "192.0.2.1") == get("/api/v1/schema/", "192.0.2.2") == 200
