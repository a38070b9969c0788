"""`/healthz`, for a monitor or a load balancer."""

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config import presence
from league.models import League
from races.jobs.kinds import Queue


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Only a lost database makes it a 503: without a broker or a worker the site still serves, and jobs wait."""
    parts = {
        "database": _database_answers(),
        "broker": presence.broker_answers(),
        "worker": presence.worker_listens(Queue.JOBS),
        "lab_worker": presence.worker_listens(Queue.LAB),
    }
    status = "ok" if all(parts.values()) else "degraded" if parts["database"] else "down"
    report = {"status": status} | {name: "ok" if works else "down" for name, works in parts.items()}
    return JsonResponse(report, status=200 if parts["database"] else 503)


def _database_answers() -> bool:
    try:
        League.objects.exists()
    except Error:
        return False
    return True
