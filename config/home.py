"""The data directory, which holds everything that an installation writes."""

import errno
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.db.backends.base.base import BaseDatabaseWrapper
from filelock import FileLock
from platformdirs import user_data_path

SCRATCH_PREFIX = "pitwall-scratch-"
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)  # how a write fails on a full disk

_PRIVATE_FOLDERS = ("backups", "copies", "queues", "running")


def open_home() -> Path:
    """`PITWALL_HOME`, or the user's data directory. A new one is readable by its owner alone.

    One that was there already may be shared, so it is left as it is, and what Pitwall keeps in it is made private.
    """
    home = Path(os.environ.get("PITWALL_HOME") or user_data_path("pitwall", appauthor=False)).expanduser().resolve()
    with suppress(OSError):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (home.is_dir() and os.access(home, os.W_OK)):
        raise ImproperlyConfigured(f"Pitwall cannot keep its data in {home}. Set PITWALL_HOME to a writable folder.")
    _make_private(*(home / name for name in (*_PRIVATE_FOLDERS, "secret-key")))
    return home


def make_database_private(connection: BaseDatabaseWrapper, **_: object) -> None:
    """For the `connection_created` signal. SQLite gives the files that it makes later the database's own mode."""
    if connection.vendor == "sqlite":
        _make_private(*(Path(f"{connection.settings_dict['NAME']}{end}") for end in ("", "-wal", "-shm")))


def _make_private(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):  # it is not there, or is another user's
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)


def secret_key(home: Path) -> str:
    """The installation's own key, made on first use. Processes that start together get the same one."""
    path = home / "secret-key"
    with FileLock(home / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            draft = path.with_suffix(".draft")  # a full disk must not leave half a key
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(50))
            draft.replace(path)
        return path.read_text().strip()


@contextmanager
def scratch_home() -> Iterator[None]:
    """Turns this process, before its settings are read, away from the user's data and servers."""
    for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "PITWALL_URL", "PITWALL_CACHE", "PITWALL_DEBUG"):
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, ignore_cleanup_errors=True) as home:
        os.environ["PITWALL_HOME"] = home
        yield
