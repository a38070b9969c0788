"""The job behind the download button. Its zip is kept on its row, where a web process on any machine finds it."""

import tempfile
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import transaction

from races.jobs import Run
from races.models import Job
from races.publishing.site import build_site
from rules.messages import Plural


def run_publish(run: Run) -> None:
    league, packed = run.job.league, BytesIO()
    assert league
    with tempfile.TemporaryDirectory() as scratch, ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        site = Path(scratch, "site")
        names = build_site(league, site, even_if_private=run.job.payload["even_if_private"], on_progress=run.progress)
        for name in names:
            (site / name).chmod(0o644)  # a web server runs as another user
            archive.write(site / name, name)
    with transaction.atomic():
        Job.objects.filter(league=league, kind=run.job.kind).update(upload=b"")
        Job.objects.filter(pk=run.job.pk).update(upload=packed.getvalue())
        run.keeps_upload = True
        said = Plural(
            "publish.ready", "The site is ready: {count} file.", "The site is ready: {count} files.", count=len(names)
        )
        run.finish({"summary": said})
