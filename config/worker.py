"""One Celery worker process: it runs one job at a time, and proves between whiles that it still hears the broker."""

import logging
import os
import signal
import threading
import time
import uuid
import warnings

import kombu
from celery import bootsteps
from celery.exceptions import SecurityWarning, WorkerTerminate
from django.conf import settings
from django.db import connection
from kombu.exceptions import OperationalError

from config import lifeline, periodic, presence
from config.celery import app
from races import tasks
from races.jobs.kinds import Queue
from races.jobs.sweep import sweep
from races.live.delivery import keep_watching_clocks

_LONGEST_JOB_SECONDS = 60 * 60
_PROBE_QUEUE_SECONDS = 10 * 60  # for which Redis keeps the queue of a worker that is gone

logger = logging.getLogger(__name__)


def work(queue: Queue) -> None:
    if queue == Queue.LAB and hasattr(os, "nice"):
        os.nice(10)  # experiments use the time that pages and imports leave
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # they import every page
    warnings.filterwarnings("ignore", category=SecurityWarning)  # about root and pickle, and messages are JSON
    probes = kombu.Queue(name := f"probe-{uuid.uuid4().hex}", kombu.Exchange(name), name, expires=_PROBE_QUEUE_SECONDS)
    app.conf.task_queues = [kombu.Queue(queue.value, kombu.Exchange(queue.value), queue.value), probes]
    app.steps["worker"].add(_TakeOverSigterm)
    threading.Thread(target=_keep_probing, args=(queue, name), daemon=True).start()
    threading.Thread(target=_keep_sweeping, daemon=True).start()
    if queue == Queue.JOBS:
        threading.Thread(target=periodic.keep_running, daemon=True).start()
    if queue == Queue.LIVE:
        threading.Thread(target=keep_watching_clocks, daemon=True).start()
    # The solo pool never forks, which neither SQLite nor Windows would take well. More workers are more processes.
    app.worker_main(
        [
            *("--quiet", "worker", "--pool=solo", f"--hostname={queue}-{os.getpid()}@%h"),
            *("--without-gossip", "--without-mingle", "--without-heartbeat"),
        ]
    )


class _TakeOverSigterm(bootsteps.StartStopStep):
    """Celery would wait for the job in hand, however long. Ours can be handed back at any point."""

    def start(self, parent: object) -> None:
        def stop(*_: object) -> None:
            raise WorkerTerminate(0)

        signal.signal(signal.SIGTERM, stop)


@app.task(name="pitwall.probe")
def _report_working(queue: str) -> None:
    presence.announce(Queue(queue))
    lifeline.show_life()


def _keep_probing(queue: Queue, probes: str) -> None:
    """Sends this worker messages of its own. If they go unanswered it shows no life, and its parent replaces it.

    After Redis restarts, Celery may never consume again although the process looks well, and only a new one cures that.
    """
    while True:
        busy_for = tasks.seconds_on_this_job()
        if busy_for is None:
            try:
                app.send_task("pitwall.probe", (queue.value,), queue=probes, retry=False)
            except (OperationalError, OSError):
                lifeline.show_life()  # the broker is down, and a new worker would do no better
        elif busy_for < _LONGEST_JOB_SECONDS:
            _report_working(queue)
        time.sleep(settings.PITWALL_JOB_TIMEOUT / 5)


def _keep_sweeping() -> None:
    while True:
        try:
            sweep()
        except Exception as error:
            logger.warning("The sweep for lost jobs will be tried again: %s", error)
            connection.close()
        time.sleep(settings.PITWALL_JOB_TIMEOUT / 5)
