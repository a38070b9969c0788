"""An embedded database too damaged to restore into: it is moved out of the way, and kept."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from django.db import DatabaseError, connection

from config.backups.files import refusing_unwritable
from config.backups.safety_copy import new_copy_path
from rules.errors import RuleError
from rules.messages import Message

_PARTS = ("", "-wal", "-shm", "-journal")


def check_integrity() -> None:
    """Reads all of the embedded database, since damage can lie where no query has yet looked."""
    with connection.cursor() as cursor:
        (finding,) = cursor.execute("PRAGMA integrity_check(1)").fetchone()
    if finding != "ok":
        raise DatabaseError(" ".join(finding.split()))


@contextmanager
def set_aside() -> Iterator[Path]:
    """Leaves no embedded database, and gives where it went. If the block fails, it is put back."""
    database = Path(connection.settings_dict["NAME"]).resolve()
    connection.close()
    gc.collect()  # Django leaves open a connection whose first statement failed
    if _is_open_elsewhere(database):  # they would go on writing to the file that was moved
        raise RuleError(
            Message(
                "restore.still_running", "The database is damaged, and Pitwall still has it open. Stop Pitwall first."
            )
        )
    kept = new_copy_path("damaged.sqlite3")
    if kept.parent.stat().st_dev != database.stat().st_dev:  # moving within one disk needs no room
        kept = database.with_name(kept.name)
    _move(database, kept)
    try:
        yield kept
    except BaseException:
        connection.close()
        _move(kept, database)
        raise


def _is_open_elsewhere(database: Path) -> bool:
    processes = psutil.process_iter(["open_files"], ad_value=[])
    return any(Path(file.path) == database for process in processes for file in process.info["open_files"])


def _move(source: Path, target: Path) -> None:
    with refusing_unwritable(target):
        for part in _PARTS:
            Path(f"{target}{part}").unlink(missing_ok=True)
            if Path(f"{source}{part}").exists():
                Path(f"{source}{part}").rename(f"{target}{part}")
