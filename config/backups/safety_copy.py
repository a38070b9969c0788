"""Copies of the database, taken before anything rewrites it wholesale."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from config.backups.database import is_embedded
from config.backups.files import draft_of, refusing_unwritable
from config.backups.saving import is_empty, save_backup


def copies_folder() -> Path:
    return Path(settings.PITWALL_HOME, "copies")


def new_copy_path(ending: str) -> Path:
    with refusing_unwritable(copies_folder()):
        copies_folder().mkdir(mode=0o700, exist_ok=True)
    return copies_folder() / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}-{ending}"


@contextmanager
def copy_before_restoring() -> Iterator[Path | None]:
    """A backup of what is about to be replaced, if there is anything."""
    copy = None if is_empty() else new_copy_path("before-restore.zip")
    if copy:
        save_backup(copy)
    with _kept_on_success(copy):
        yield copy


@contextmanager
def copy_before_migrating() -> Iterator[Path | None]:
    """What the release before can open: the embedded database's own file, or a backup of PostgreSQL."""
    copy = None
    if is_embedded():
        copy = new_copy_path("before-migration.sqlite3")
        with draft_of(copy) as draft, connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(draft)])
    elif not is_empty():
        copy = new_copy_path("before-migration.zip")
        save_backup(copy)
    with _kept_on_success(copy):
        yield copy


@contextmanager
def _kept_on_success(copy: Path | None) -> Iterator[None]:
    """What fails is rolled back and needs no copy. A service that tried again and again would fill the disk."""
    try:
        yield
    except Exception:
        if copy:
            copy.unlink(missing_ok=True)
        raise
