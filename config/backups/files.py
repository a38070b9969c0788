"""Opening the files that backups are read from and written to."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from rules.errors import RuleError
from rules.messages import Labelled, Message

DRAFT_PREFIX = ".pitwall-draft-"


def open_to_read(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        said = Message("file.cannot_be_opened", "Cannot read {path}: {reason}.", path=str(path), reason=_reason(error))
        raise RuleError(said) from error


def check_replaceable(path: Path, member: str) -> bytes:
    """Refuses a file that is there, unless it is empty or a zip with this member. Returns that zip's comment."""
    with refusing_unwritable(path):
        if not path.exists() or (path.is_file() and not path.stat().st_size):
            return b""
        if path.is_file():
            with suppress(BadZipFile), ZipFile(path) as archive:
                if member in archive.namelist():
                    return archive.comment
    raise RuleError(
        Message(
            "file.other_kind",
            "{path} is already there, and is another kind of file. Choose another name.",
            path=str(path),
        )
    )


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """An empty private file that becomes `path` if the block ends well, so that `path` is whole or as it was."""
    with refusing_unwritable(path), tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)  # it may hold private leagues and password hashes
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def refusing_unwritable(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        said = Message("file.unwritable", "Cannot write {path}: {reason}.", path=str(path), reason=_reason(error))
        raise RuleError(said) from error


def _reason(error: OSError) -> Labelled:
    """The system's own words, which are English, and for a page ours."""
    said = error.strerror or str(error)
    match error.errno:
        case errno.ENOSPC | errno.EDQUOT:
            return Labelled(said, Message("file.disk_full", "the disk is full"))
        case errno.EACCES | errno.EPERM | errno.EROFS:
            return Labelled(said, Message("file.not_permitted", "Pitwall has no permission"))
        case errno.ENOENT | errno.ENOTDIR:
            return Labelled(said, Message("file.not_found", "there is no such file or folder"))
    code = errno.errorcode.get(error.errno or 0, "?")
    return Labelled(said, Message("file.system_error", "the system reported an error ({code})", code=code))
