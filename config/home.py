"""The data directory, which holds everything that an installation writes."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

SCRATCH_PREFIX = "pitwall-scratch-"


def open_home() -> Path:
    """`PITWALL_HOME`, or the user's data directory. A new one is readable by its owner alone."""
    home = Path(os.environ.get("PITWALL_HOME") or user_data_path("pitwall", appauthor=False)).expanduser().resolve()
    with suppress(OSError):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (home.is_dir() and os.access(home, os.W_OK)):
        raise ImproperlyConfigured(f"Pitwall cannot keep its data in {home}. Set PITWALL_HOME to a writable folder.")
    return home


def secret_key(home: Path) -> str:
    """The installation's own key, made on first use. Processes that start together get the same one."""
    path = home / "secret-key"
    with FileLock(home / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


@contextmanager
def scratch_home() -> Iterator[None]:
    """Turns this process, before its settings are read, away from the user's data and servers."""
    for name in ("DATABASE_URL", "REDIS_URL", "PITWALL_URL", "PITWALL_CACHE", "PITWALL_DEBUG"):
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, ignore_cleanup_errors=True) as home:
        os.environ["PITWALL_HOME"] = home
        yield
