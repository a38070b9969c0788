"""A Celery broker that needs no server: a folder for each queue, and a file for each message.

Kombu's own filesystem transport shows a message before it is written, which kills the worker that reads it, and needs
pywin32 on Windows. Here a message appears, and is claimed, by a rename.
"""

import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from django.conf import settings
from kombu.transport import virtual
from kombu.utils.json import dumps, loads


def queue_folder(queue: str) -> Path:
    folder = Path(settings.PITWALL_HOME, "queues", queue)
    folder.parent.mkdir(mode=0o700, exist_ok=True)
    folder.mkdir(exist_ok=True)
    return folder


def _messages(queue: str) -> list[Path]:
    return sorted(Path(settings.PITWALL_HOME, "queues", queue).glob("*.json"))


class Channel(virtual.Channel):
    def _put(self, queue: str, message: dict[str, Any], **_: object) -> None:
        draft = queue_folder(queue) / f"{time.time_ns()}-{uuid.uuid4().hex}.draft"
        try:
            draft.write_text(dumps(message), encoding="utf-8")
            draft.rename(draft.with_suffix(".json"))
        finally:
            draft.unlink(missing_ok=True)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in _messages(queue):
            try:
                claimed = path.rename(path.with_suffix(".claimed"))
                content = claimed.read_bytes()
                claimed.unlink()
                return loads(content)
            except (OSError, ValueError):
                continue  # another worker was quicker, or a power cut emptied it and the sweep will send it again
        raise Empty

    def _size(self, queue: str) -> int:
        return len(_messages(queue))

    def _purge(self, queue: str) -> int:
        messages = _messages(queue)
        for path in messages:
            path.unlink(missing_ok=True)
        return len(messages)


class Transport(virtual.Transport):
    Channel = Channel
    polling_interval = 0.05
    driver_type = driver_name = "embedded"
