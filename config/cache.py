"""Redis as a cache that the site can do without."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.dummy import DummyCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

_SECONDS_LEFT_ALONE = 5

logger = logging.getLogger(__name__)


def _forgiving(method: Callable[..., Any], miss: Callable[..., Any]) -> Any:
    def call(self: "OptionalRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= OptionalRedisCache.next_try:
            try:
                return method(self, *args, **kwargs)
            except RedisError as error:
                OptionalRedisCache.next_try = time.monotonic() + _SECONDS_LEFT_ALONE
                logger.warning("Working without the cache: %s", error)
        return miss(*args, **kwargs)

    return call


class OptionalRedisCache(RedisCache):
    """While Redis is down every read misses and every write is dropped, as if there were no cache.

    That is safe because entries are keyed on a league's revision, and so are never invalidated by a write.
    """

    next_try = 0.0  # a Redis that hangs costs one timeout every few seconds, not one a request


_NO_CACHE = DummyCache("", {})
for _name in ("add", "get", "set", "touch", "delete", "has_key", "get_many", "set_many", "delete_many", "clear"):
    setattr(OptionalRedisCache, _name, _forgiving(getattr(RedisCache, _name), getattr(_NO_CACHE, _name)))
