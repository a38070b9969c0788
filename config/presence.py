"""Whether the broker answers and workers are taking from it. A worker leaves word there each time it proves so."""

import os
import time
from contextlib import suppress

from django.conf import settings
from redis import RedisError

from config.cache import redis_at
from config.embedded_broker import queue_folder
from races.jobs.kinds import Queue


def broker_answers() -> bool:
    with suppress(RedisError, OSError):
        return (
            bool(redis_at(settings.REDIS_URL).ping())
            if settings.REDIS_URL
            else os.access(queue_folder(Queue.JOBS), os.W_OK)
        )
    return False


def announce(queue: Queue) -> None:
    with suppress(RedisError, OSError):
        if settings.REDIS_URL:
            redis_at(settings.REDIS_URL).set(f"pitwall:worker:{queue}", 1, px=int(settings.PITWALL_JOB_TIMEOUT * 1000))
        else:
            (queue_folder(queue) / "worker").touch()


def worker_listens(queue: Queue) -> bool:
    with suppress(RedisError, OSError):
        if settings.REDIS_URL:
            return bool(redis_at(settings.REDIS_URL).exists(f"pitwall:worker:{queue}"))
        silence = time.time() - (queue_folder(queue) / "worker").stat().st_mtime
        return bool(silence < settings.PITWALL_JOB_TIMEOUT)
    return False
