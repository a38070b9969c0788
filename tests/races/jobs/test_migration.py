import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from races.models import Job
from rules.messages import verbatim


@pytest.mark.slow
def test_the_sentences_that_jobs_stored_before_messages_still_read(transactional_db):
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    try:
        old = MigrationExecutor(connection).migrate([("races", "0004_forecast")]).apps.get_model("races", "Job")
        failed = old.objects.create(kind="import", state="failed", error='Line 2: "Ada"\nLine 3', note="Reading").pk
        done = old.objects.create(kind="import", state="done", result={"summary": "Imported 3 results."}).pk
    finally:
        MigrationExecutor(connection).migrate(latest)
    failed, done = Job.objects.get(pk=failed), Job.objects.get(pk=done)
    assert (failed.error, failed.note) == (verbatim('Line 2: "Ada"\nLine 3'), verbatim("Reading"))
    assert (done.error, done.note, done.summary) == (None, None, verbatim("Imported 3 results."))
