"""Housekeeping, done by whichever worker of the jobs queue gets to it first."""

import logging
import shutil
import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.utils.module_loading import import_string
from filelock import FileLock

# Functions without arguments. Each is called about once a minute, and sees for itself whether anything is due.
PERIODIC = (
    "races.jobs.sweep.forget_old_jobs",
    "races.jobs.sweep.forget_old_uploads",
    "races.notices.sending.send_notices",
    "races.live.worker.forget_old_races",
    "config.periodic.forget_old_sessions",
    "config.periodic.remove_leftovers",
    "config.backups.automatic.back_up_if_due",
)

_SECONDS_BETWEEN_ROUNDS = 60
_LEFTOVER_SECONDS = 24 * 60 * 60

logger = logging.getLogger(__name__)


def keep_running() -> None:
    """One worker of a data directory holds the lock until it ends, and then another takes over."""
    while True:
        with suppress(OSError), FileLock(settings.PITWALL_HOME / "periodic.lock", timeout=0):  # Timeout is an OSError
            while True:
                run_periodic()
                connection.close()
                time.sleep(_SECONDS_BETWEEN_ROUNDS)
        time.sleep(_SECONDS_BETWEEN_ROUNDS)


def run_periodic() -> None:
    for name in PERIODIC:
        try:
            import_string(name)()
        except Exception as error:
            logger.warning("%s will be tried again: %s", name, error)


def forget_old_sessions() -> None:
    SessionStore.clear_expired()


def remove_leftovers() -> None:
    """The small files of workers that were killed. Those of a living one change every few seconds."""
    home = Path(settings.PITWALL_HOME)
    for path in [*home.glob("running/*"), *home.glob("queues/probe-*")]:
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _LEFTOVER_SECONDS:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
