"""One Celery worker process: it runs one job at a time, and sweeps between whiles."""

import itertools
import logging
import os
import signal
import threading
import time
import warnings

from celery.exceptions import SecurityWarning, WorkerTerminate
from celery.signals import worker_ready
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection

from config import presence
from config.celery import app
from races.jobs.kinds import Queue
from races.jobs.sweep import forget_old_jobs, sweep

_SWEEPS_BETWEEN_CLEAR_OUTS = 1000

logger = logging.getLogger(__name__)


def work(queue: Queue) -> None:
    if queue == Queue.LAB and hasattr(os, "nice"):
        os.nice(10)  # experiments use the time that pages and imports leave
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # they import every page
    warnings.filterwarnings("ignore", category=SecurityWarning)  # about root and pickle, and messages are JSON
    worker_ready.connect(_take_over_sigterm)
    threading.Thread(target=_announce, args=(queue,), daemon=True).start()
    threading.Thread(target=_keep_sweeping, daemon=True).start()
    # The solo pool never forks, which neither SQLite nor Windows would take well. More workers are more processes.
    app.worker_main(
        [
            *("--quiet", "worker", "--pool=solo", f"--queues={queue}", f"--hostname={queue}-{os.getpid()}@%h"),
            *("--without-gossip", "--without-mingle", "--without-heartbeat"),
        ]
    )


def _take_over_sigterm(**_: object) -> None:
    """Celery would wait for the job in hand, however long. Ours can be handed back at any point."""

    def stop(*_: object) -> None:
        raise WorkerTerminate(0)

    signal.signal(signal.SIGTERM, stop)


def _announce(queue: Queue) -> None:
    while True:
        presence.announce(queue)
        time.sleep(settings.PITWALL_JOB_TIMEOUT / 5)


def _keep_sweeping() -> None:
    for count in itertools.count():
        try:
            sweep()
            if count % _SWEEPS_BETWEEN_CLEAR_OUTS == 0:
                forget_old_jobs()
                SessionStore.clear_expired()
        except Exception as error:
            logger.warning("The sweep for lost jobs will be tried again: %s", error)
            connection.close()
        time.sleep(settings.PITWALL_JOB_TIMEOUT / 5)
