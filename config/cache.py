"""The cache: in each process, or in a Redis that the site can do without. Either holds a fixed number of bytes.

Django's own backends count entries, or nothing, and the Redis is the broker's too, so it must not be left to fill.
"""

import logging
import math
import pickle
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from cachetools import TLRUCache
from django.conf import settings
from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from redis import Redis, RedisError

T = TypeVar("T")

PROCESS_BYTES = 32 * 1024 * 1024
REDIS_BYTES = 48 * 1024 * 1024

_ENTRY_OVERHEAD = 500  # bytes, about what a key and its bookkeeping take
_LARGEST_SHARE = 8  # an entry is not worth more than an eighth of the rest
_SECONDS_LEFT_ALONE = 5

# Stores an entry, and drops the oldest until the sizes add up to the limit. The ledger outlives a restart of the site,
# so what an earlier start left counts too, and goes first.
_LEDGER = ("pitwall:cache:order", "pitwall:cache:sizes", "pitwall:cache:bytes")
_STORE = """
local order, sizes, total, key = unpack(KEYS)
local value, milliseconds, size, now, limit = unpack(ARGV)
redis.call('SET', key, value, 'PX', milliseconds)
local held = redis.call('INCRBY', total, size - (redis.call('HGET', sizes, key) or 0))
redis.call('HSET', sizes, key, size)
redis.call('ZADD', order, now, key)
while held > tonumber(limit) do
    local oldest = redis.call('ZPOPMIN', order)[1]
    if not oldest then return redis.call('DEL', sizes, total) end
    held = redis.call('DECRBY', total, redis.call('HGET', sizes, oldest) or 0)
    redis.call('HDEL', sizes, oldest)
    redis.call('DEL', oldest)
end
"""

logger = logging.getLogger(__name__)

# Django makes a backend for each thread, so what they share lives here. An entry is its bytes and its seconds to live.
_lock = threading.Lock()
_entries: TLRUCache[str, tuple[bytes, float]] = TLRUCache(
    PROCESS_BYTES, lambda _, entry, now: now + entry[1], getsizeof=lambda entry: len(entry[0]) + _ENTRY_OVERHEAD
)


@cache
def redis_at(url: str) -> Redis:
    return Redis.from_url(url, **settings.REDIS_TIMEOUTS)


class ProcessCache(BaseCache):
    """Drops what was read longest ago. Nothing is kept for more than a day."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.location = location

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        stored = self._read(self.make_key(key, version))
        return default if stored is None else pickle.loads(stored)

    def set(self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> None:
        seconds = self.default_timeout if timeout is DEFAULT_TIMEOUT else timeout
        seconds = min(math.inf if seconds is None else seconds, 24 * 60 * 60)
        stored = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        if seconds > 0 and len(stored) < PROCESS_BYTES / _LARGEST_SHARE:
            self._write(self.make_key(key, version), stored, seconds)
        else:
            self.delete(key, version)

    def add(self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        """Not atomic, so it is no lock."""
        if is_new := not self.has_key(key, version):
            self.set(key, value, timeout, version)
        return is_new

    def delete(self, key: str, version: int | None = None) -> bool:
        with _lock:
            return _entries.pop(self.make_key(key, version), None) is not None

    def clear(self) -> None:
        with _lock:
            _entries.clear()

    def _read(self, key: str) -> bytes | None:
        with _lock:
            entry = _entries.get(key)
        return entry[0] if entry else None

    def _write(self, key: str, stored: bytes, seconds: float) -> None:
        with _lock:
            _entries[key] = stored, seconds


class OptionalRedisCache(ProcessCache):
    """While Redis is down, each process caches and counts requests for itself.

    That is safe because entries are keyed on a league's stamp, and so are never invalidated by a write.
    """

    next_try = 0.0  # a Redis that hangs costs one timeout every few seconds, not one a request

    def delete(self, key: str, version: int | None = None) -> bool:
        here = super().delete(key, version)
        return self._in_redis(lambda redis: bool(redis.delete(self.make_key(key, version))), lambda: here)

    def clear(self) -> None:
        super().clear()
        self._in_redis(lambda redis: redis.delete(*redis.hkeys(_LEDGER[1]), *_LEDGER), lambda: 0)

    def _read(self, key: str) -> Any:
        return self._in_redis(lambda redis: redis.get(key), lambda: ProcessCache._read(self, key))

    def _write(self, key: str, stored: bytes, seconds: float) -> None:
        arguments = stored, math.ceil(seconds * 1000), len(stored) + _ENTRY_OVERHEAD, time.time(), REDIS_BYTES
        self._in_redis(
            lambda redis: redis.eval(_STORE, len(_LEDGER) + 1, *_LEDGER, key, *arguments),
            lambda: ProcessCache._write(self, key, stored, seconds),
        )

    def _in_redis(self, action: Callable[[Redis], T], otherwise: Callable[[], T]) -> T:
        if time.monotonic() >= OptionalRedisCache.next_try:
            try:
                return action(redis_at(self.location))
            except RedisError as error:
                OptionalRedisCache.next_try = time.monotonic() + _SECONDS_LEFT_ALONE
                logger.warning("Working without Redis as a cache: %s", error)
        return otherwise()
