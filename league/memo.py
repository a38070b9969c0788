"""What this process has derived from the record, kept for the next reader until a write renews its stamp.

Every thread is handed the same object, so nobody may change one. Django's cache would hand out copies, but to unpickle
thirty seasons takes longer than the page that needs them.
"""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, NamedTuple, TypeVar, cast

from cachetools import LRUCache
from django.conf import settings

T = TypeVar("T")

# In results, at under half a kilobyte each. A value counts all those that it follows from, as it may keep them alive.
CAPACITY = 250_000
_LEAST_SIZE = 50


class _Kept(NamedTuple):
    stamp: Hashable
    size: int
    value: Any


_kept: LRUCache[Hashable, _Kept] = LRUCache(CAPACITY, getsizeof=lambda kept: kept.size)
_lock = Lock()


def is_on() -> bool:
    return bool(settings.PITWALL_CACHE)


def recall(name: Hashable, stamp: Hashable | None) -> Any:
    """The value kept under this name and stamp, or None."""
    with _lock:
        kept = _kept.get(name)
    return kept.value if kept and kept.stamp == stamp else None


def keep(name: Hashable, stamp: Hashable | None, value: object, size: int) -> None:
    """Keeps a value in place of the name's last one. Nothing is kept without a stamp, or with the cache off."""
    if stamp is not None and is_on() and size <= CAPACITY:
        with _lock:
            _kept[name] = _Kept(stamp, max(size, _LEAST_SIZE), value)


def memoised(
    name: Hashable, stamp: Callable[[], Hashable | None], derive: Callable[[], T], size: Callable[[T], int]
) -> T:
    """The result of `derive`, which is kept only if no write has landed between its first query and its last."""
    before = stamp() if is_on() else None
    if (value := recall(name, before)) is None:
        value = derive()
        if before is not None and stamp() == before:
            keep(name, before, value, size(value))
    return cast("T", value)


def forget_all() -> None:
    with _lock:
        _kept.clear()
