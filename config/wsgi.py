"""The site, for any WSGI server."""

import gc
import os
from functools import lru_cache

import django
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest
from django.urls import ResolverMatch, get_resolver, resolve

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

_resolve = lru_cache(maxsize=4096)(resolve)


class Site(WSGIHandler):
    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        """Remembers where each path leads. Trying every route in turn costs as much as serving a cached page."""
        request.resolver_match = _resolve(request.path_info)
        return request.resolver_match


application = Site()

# Import every page before the first request, and then spare the garbage collector from ever looking through it again.
get_resolver().reverse_dict  # noqa: B018
gc.freeze()
gc.set_threshold(20_000)  # most of what a page allocates is gone before it ends
