"""How the installation is, and `/healthz`, which tells a monitor or a load balancer."""

import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config import presence
from league.models import League
from races.jobs.kinds import Queue

_LOW_BYTES, _LOW_SHARE = 500 * 1024 * 1024, 0.05  # a disk is low when it is under both
_TRIAL_BYTES = 64 * 1024  # about what saving a result writes

DiskState = Literal["ok", "low", "full"]


@dataclass(frozen=True)
class Health:
    database: bool
    broker: bool
    workers: dict[Queue, bool]
    disk: DiskState
    free_bytes: int

    @property
    def disk_ok(self) -> bool:
        return self.disk == "ok"

    @property
    def status(self) -> Literal["ok", "degraded", "down"]:
        """Down when a result cannot be saved. Without a broker or a worker it can, and jobs wait."""
        if not self.database or self.disk == "full":
            return "down"
        return "ok" if self.broker and all(self.workers.values()) and self.disk_ok else "degraded"


def check_health() -> Health:
    workers = {queue: presence.worker_listens(queue) for queue in Queue}
    return Health(_database_answers(), presence.broker_answers(), workers, *check_disk())


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    health = check_health()
    parts = {"database": health.database, "broker": health.broker}
    parts |= {"worker" if queue == Queue.JOBS else f"{queue}_worker": works for queue, works in health.workers.items()}
    report = {name: "ok" if works else "down" for name, works in parts.items()}
    status = 503 if health.status == "down" else 200
    return JsonResponse({"status": health.status, **report, "disk": health.disk}, status=status)


def _database_answers() -> bool:
    try:
        League.objects.exists()
    except Error:
        return False
    return True


def check_disk() -> tuple[DiskState, int]:
    """The disk of the embedded database, or else of the data directory. Only a real write can find a quota."""
    embedded = connection.vendor == "sqlite"
    folder = Path(connection.settings_dict["NAME"]).parent if embedded else settings.PITWALL_HOME
    try:
        usage = shutil.disk_usage(folder)
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(bytes(_TRIAL_BYTES))
    except OSError:
        return "full", 0
    return "low" if usage.free < min(_LOW_BYTES, usage.total * _LOW_SHARE) else "ok", usage.free
