"""Background work that finishes exactly once, whatever happens to the worker or the broker."""

from races.jobs.heartbeat import Progress
from races.jobs.run import Run
from races.jobs.running import run_now
from races.jobs.selectors import progress_of
from races.jobs.services import TooManyJobsError, cancel, enqueue, upload_of

__all__ = [
    "Progress",
    "Run",
    "TooManyJobsError",
    "cancel",
    "enqueue",
    "progress_of",
    "run_now",
    "upload_of",
]
