"""What passes between a running job and the outside: progress and signs of life one way, a cancellation the other.

None of it may wait for the job's own transaction. On PostgreSQL it goes through the job's row. SQLite has one
writer at a time, but also only one machine, so there it goes through small files in the data directory.
"""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Protocol

from django.conf import settings
from django.db import connection
from django.utils import timezone

from races.models import Job
from rules.messages import Message, from_json, to_json


@dataclass(frozen=True)
class Progress:
    percent: int = 0
    note: Message | None = None


class Heartbeat(Protocol):
    def beat(self, progress: Progress) -> None: ...
    def progress(self) -> Progress: ...
    def heard_at(self) -> datetime: ...
    def request_cancel(self) -> None: ...
    def cancel_requested(self) -> bool: ...
    def clear(self) -> None: ...


def heartbeat_of(job: Job) -> Heartbeat:
    """The heartbeat of the run that held the job when it was read."""
    return _FileHeartbeat(job) if connection.vendor == "sqlite" else _RowHeartbeat(job)


class _RowHeartbeat:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._row = Job.objects.filter(pk=job.pk, claim=job.claim)

    def beat(self, progress: Progress) -> None:
        self._row.update(heard_at=timezone.now(), percent=progress.percent, note=progress.note)

    def progress(self) -> Progress:
        return Progress(self._job.percent, self._job.note)

    def heard_at(self) -> datetime:
        return self._job.heard_at

    def request_cancel(self) -> None:
        self._row.update(cancel_requested=True)

    def cancel_requested(self) -> bool:
        return self._row.filter(cancel_requested=True).exists()

    def clear(self) -> None:
        """The row leaves nothing behind."""


class _FileHeartbeat:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._beat = Path(settings.PITWALL_HOME, "running", f"{job.claim}.json")
        self._cancel = self._beat.with_suffix(".cancel")
        self._beat.parent.mkdir(mode=0o700, exist_ok=True)

    def beat(self, progress: Progress) -> None:
        draft = self._beat.with_suffix(".draft")
        draft.write_text(json.dumps({"percent": progress.percent, "note": progress.note and to_json(progress.note)}))
        draft.replace(self._beat)

    def progress(self) -> Progress:
        with suppress(OSError, ValueError):  # no beat yet, or one that a power cut left empty
            beat = json.loads(self._beat.read_text())
            return Progress(beat["percent"], from_json(beat["note"]) if beat["note"] else None)
        return Progress(self._job.percent, self._job.note)

    def heard_at(self) -> datetime:
        with suppress(OSError):
            return datetime.fromtimestamp(self._beat.stat().st_mtime, UTC)
        return self._job.heard_at

    def request_cancel(self) -> None:
        self._cancel.touch()

    def cancel_requested(self) -> bool:
        return self._cancel.exists()

    def clear(self) -> None:
        self._beat.unlink(missing_ok=True)
        self._cancel.unlink(missing_ok=True)
