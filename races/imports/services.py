"""Starting an import. The pages, the API and the command all come through here."""

import hashlib
import json
from collections.abc import Callable

from django.contrib.auth.models import User

from league.models import League
from races.imports.reading.choices import Choices
from races.imports.reading.loading import check_size
from races.imports.report import Report
from races.imports.request import ImportRequest
from races.jobs import Progress, enqueue, run_now
from races.models import Job

IMPORT, PREVIEW = "import", "import-preview"


def start_import(league: League, request: ImportRequest, data: bytes, *, user: User | None) -> Job:
    check_size(len(data))
    payload = request.to_data()
    key = hashlib.sha256(json.dumps(payload, sort_keys=True).encode() + data).hexdigest()
    return enqueue(PREVIEW if request.dry_run else IMPORT, league, payload, user=user, upload=data, key=key)


def import_now(
    league: str,
    season: str,
    data: bytes,
    *,
    file_name: str = "",
    choices: Choices | None = None,
    dry_run: bool = False,
    on_progress: Callable[[Progress], None] | None = None,
) -> Report:
    """Runs the same job in this process. A refused import raises `RefusedError`; a dry run only reports."""
    check_size(len(data))
    request = ImportRequest(league, season, file_name, choices or Choices(), dry_run)
    found = League.objects.filter(slug=request.league).first()
    job = run_now(PREVIEW if dry_run else IMPORT, found, request.to_data(), upload=data, on_progress=on_progress)
    return Report.from_data(job.result["report"])
