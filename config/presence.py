"""Whether the broker answers and workers are taking from it. A worker leaves word there each time it proves so."""

import os
import time
from contextlib import suppress
from functools import cache

from django.conf import settings
from redis import Redis, RedisError

from config.embedded_broker import queue_folder
from races.jobs.kinds import Queue


@cache
def _redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS)


def broker_answers() -> bool:
    with suppress(RedisError, OSError):
        return bool(_redis().ping()) if settings.REDIS_URL else os.access(queue_folder(Queue.JOBS), os.W_OK)
    return False


def announce(queue: Queue) -> None:
    with suppress(RedisError, OSError):
        if settings.REDIS_URL:
            _redis().set(f"pitwall:worker:{queue}", 1, px=int(settings.PITWALL_JOB_TIMEOUT * 1000))
        else:
            (queue_folder(queue) / "worker").touch()


def worker_listens(queue: Queue) -> bool:
    with suppress(RedisError, OSError):
        if settings.REDIS_URL:
            return bool(_redis().exists(f"pitwall:worker:{queue}"))
        silence = time.time() - (queue_folder(queue) / "worker").stat().st_mtime
        return bool(silence < settings.PITWALL_JOB_TIMEOUT)
    return False
