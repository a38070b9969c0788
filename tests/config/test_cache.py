import os

import pytest
import redis

from config import cache as backends
from config.cache import OptionalRedisCache, ProcessCache

PAGE = 1024 * 1024


@pytest.fixture
def shared(redis_server, monkeypatch):
    monkeypatch.setattr(OptionalRedisCache, "next_try", 0)
    return OptionalRedisCache(redis_server.url, {})


def test_a_process_keeps_only_so_many_bytes_and_what_is_read_stays():
    cache = ProcessCache("", {})
    for number in range(50):
        cache.set(f"page-{number}", bytes(PAGE))
        assert cache.get("page-0")
    assert 20 < sum(cache.has_key(f"page-{number}") for number in range(50)) <= backends.PROCESS_BYTES / PAGE
    cache.set("huge", bytes(2 * backends.PROCESS_BYTES))
    assert (cache.get("huge"), cache.has_key("page-49")) == (None, True)


def test_redis_keeps_only_so_many_bytes_across_restarts_of_the_site_and_loses_no_job(shared, redis_server):
    with redis.Redis.from_url(redis_server.url) as client:
        client.rpush("jobs", "a message")
        for start in ("first", "second"):
            shared.key_prefix = start
            for number in range(60):
                shared.set(f"page-{number}", os.urandom(PAGE))
                shared.set("counter", number)
        held = sum(map(client.strlen, client.keys("*:page-*")))
        assert 0.9 * backends.REDIS_BYTES < held <= backends.REDIS_BYTES
        assert (shared.get("counter"), shared.has_key("page-59"), client.keys("first:*")) == (59, True, [])
        shared.clear()
        assert client.keys() == [b"jobs"]


def test_without_redis_each_process_caches_for_itself(shared, redis_server):
    redis_server.kill()
    shared.set("page", "tables")
    assert shared.get("page") == "tables"
