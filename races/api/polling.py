"""A short cut for pages that ask every second whether something has changed."""

from threading import Lock

from cachetools import TTLCache
from django.conf import settings
from django.http import HttpRequest

_SECONDS = 30


class RecentReaders:
    """The callers who were lately allowed to read an address.

    Finding that out is most of a poll's cost. It is trusted only to say that there is no news, so whoever loses their
    access reads nothing more.
    """

    def __init__(self) -> None:
        self._readers: TTLCache[tuple[str | None, ...], bool] = TTLCache(maxsize=2000, ttl=_SECONDS)
        self._lock = Lock()

    def add(self, request: HttpRequest) -> None:
        with self._lock:
            self._readers[_reader(request)] = True

    def discard(self, request: HttpRequest) -> None:
        with self._lock:
            self._readers.pop(_reader(request), None)

    def __contains__(self, request: HttpRequest) -> bool:
        with self._lock:
            return _reader(request) in self._readers


def _reader(request: HttpRequest) -> tuple[str | None, ...]:
    return request.path, request.headers.get("Authorization"), request.COOKIES.get(settings.SESSION_COOKIE_NAME)
