from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=4096)
def address(route: str, *args: str | int) -> str:
    """`reverse`, remembered: every page repeats the same navigation, and reversing a route is slow."""
    return reverse(route, args=args)
