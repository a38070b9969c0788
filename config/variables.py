"""Reading the environment, so that a mistyped variable is named before anything starts."""

from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

env = environ.Env()


def address(name: str, schemes: tuple[str, ...], parse: Callable[[str], object] = lambda u: urlsplit(u).port) -> str:
    """Empty if it is not set. No message repeats the address, which may hold a password."""
    url: str = env.str(name, "")
    if not url:
        return url
    if not url.startswith(schemes):
        raise ImproperlyConfigured(f"{name} must begin with {' or '.join(schemes)}")
    try:
        parse(url)
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} has no valid host and port. In a password, write / as %2F, # as %23 and ? as %3F."
        ) from None
    return url


def seconds(name: str, default: float) -> float:
    with suppress(ValueError):
        if (value := float(env.float(name, default))) > 0:
            return value
    raise ImproperlyConfigured(f"{name} must be a number of seconds, above 0.")
