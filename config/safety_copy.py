"""Copies of the embedded database, taken before anything rewrites it wholesale."""

import sys
from collections.abc import Sequence
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone


def copy_embedded_database(occasion: str) -> None:
    """Does nothing on PostgreSQL, whose copies are its administrator's business."""
    if connection.vendor != "sqlite":
        return
    copy = Path(settings.PITWALL_HOME, "copies", f"{timezone.now():%Y-%m-%d-%H%M%S-%f}-before-{occasion}.sqlite3")
    copy.parent.mkdir(exist_ok=True)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(copy)])
    print(f"The database was first copied to {copy}", file=sys.stderr)


def copy_before_migrating(plan: Sequence[object], **_: object) -> None:
    if plan and MigrationRecorder(connection).applied_migrations():
        copy_embedded_database("migration")
