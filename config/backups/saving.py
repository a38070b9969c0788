"""Writing a backup, while the site goes on running."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from config import __version__
from config.backups.archive import FORMAT, MANIFEST, Manifest, Table, encode_row, member, saved_models, stored_fields
from rules.errors import RuleError


def save_backup(path: Path) -> None:
    """The file appears whole or not at all, so a failure never costs the backup that it would have replaced."""
    try:
        if path.exists() and not _is_replaceable(path):
            raise RuleError(f"{path} is already there, and is not a backup. Choose another name.")
        with tempfile.TemporaryDirectory(prefix=".pitwall-backup-", dir=path.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)  # it holds private leagues and password hashes
            with draft.open("wb") as file:
                with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                    _write(archive)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise RuleError(f"Cannot write {path}: {error.strerror}.") from error


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    with suppress(BadZipFile), ZipFile(path) as archive:
        return MANIFEST in archive.namelist() and member("django_content_type") in archive.namelist()
    return path.stat().st_size == 0


def _write(archive: ZipFile) -> None:
    with _snapshot():
        loader = MigrationLoader(connection)
        applied = [node for node in loader.graph.nodes if node in loader.applied_migrations]
        latest = dict(sorted(applied))
        models = saved_models(loader.project_state(list(latest.items())).apps)
        tables = {name: _write_table(archive, model) for name, model in sorted(models.items())}
    manifest = Manifest(FORMAT, __version__, timezone.now().isoformat(), latest, tables)
    archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=1))


def _write_table(archive: ZipFile, model: type[Model]) -> Table:
    fields = stored_fields(model)
    rows = model._base_manager.order_by("pk").values_list(*(field.attname for field in fields.values()))
    count = 0
    with archive.open(member(model._meta.db_table), "w", force_zip64=True) as lines:
        for row in rows.iterator(chunk_size=100):
            lines.write(encode_row(row))
            count += 1
    return Table(list(fields), count)


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every table as it stood at one moment. `atomic` would lock SQLite's writers out, and let PostgreSQL's show."""
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
